// A scene without a battle or scripts, over a mod that has the opaque white images "square" (16 by 16),
// "bar-px" and "UI/Battle/spr_dustcloud_1".
#pragma once

#include "base/containers.h"
#include "scene/scene.h"
#include "support/test.h"

typedef struct Studio {
    Context *context;
    Files *files;
    Assets *assets;
    Scene *scene;
    Node *top; // the layer
    DrawList list;
    int hurts;
} Studio;

Studio studio_open(void);
void studio_close(Studio *studio);
// Runs whole frames.
void studio_run(Studio *studio, int frames);
// Fills `list`, and returns how many items it has.
int studio_draw(Studio *studio);
uint64_t studio_digest(const Studio *studio);

Sprite *add_square(Node *parent, Vec2 offset);
Bullet *add_bullet(Studio *studio, Vec2 position);
