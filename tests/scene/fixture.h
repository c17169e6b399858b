// A scene without a battle or scripts, over a mod that has the opaque white images "square" (16 by 16),
// "bar-px" and "UI/Battle/spr_dustcloud_1".
#pragma once

#include "base/containers.h"
#include "scene/scene.h"
#include "support/test.h"

typedef struct Fixture {
    Context *context;
    Files *files;
    Assets *assets;
    Scene *scene;
    Node *top; // the layer
    DrawList list;
    int hurts;
} Fixture;

Fixture fixture_open(void);
void fixture_close(Fixture *fixture);
// Runs whole frames.
void fixture_run(Fixture *fixture, int frames);
// Fills `list`, and returns how many items it has.
int fixture_draw(Fixture *fixture);
uint64_t fixture_digest(const Fixture *fixture);

Sprite *add_square(Node *parent, Vec2 offset);
Bullet *add_bullet(Fixture *fixture, Vec2 position);
