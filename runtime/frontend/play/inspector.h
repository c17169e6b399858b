// Shows what is behind the picture: hitboxes, and the properties of a sprite that has been clicked.
#pragma once

#include "frontend/play/excerpt.h"
#include "scene/scene.h"

// Start from `Inspector inspector = {0};`. It holds a handle, and so stays true for a battle that is rebuilt.
typedef struct Inspector {
    Handle chosen; // unset while nothing is
    bool is_sprite;
    char *call_site; // that `source` was read for
    Excerpt source;
} Inspector;

// Chooses the frontmost thing at a point of the picture, or the one behind it if that is chosen already. It
// takes items off the picture as it goes.
void inspector_pick(Inspector *inspector, const Scene *scene, DrawList *picture, Vec2 point);
void inspector_clear(Inspector *inspector);
// NULL if nothing is chosen, or that is gone.
Node *inspector_node(const Inspector *inspector, const Scene *scene);
void inspector_draw(Inspector *inspector, Canvas *canvas, const Scene *scene, const DrawList *picture,
                    Files *files);

void hitboxes_draw(Canvas *canvas, const Scene *scene);
