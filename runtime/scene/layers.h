// Named places in the drawing order. Sprite layers and projectile layers have separate, case-sensitive names.
#pragma once

#include "scene/sprite.h"

// The battle's own places among the layers, back to front.
typedef enum Slot {
    SLOT_BACKGROUND, // "Background", above the layer Bottom
    SLOT_STATS,      // "Stats", above BelowUI
    SLOT_BUTTONS,    // "UIRect"
    SLOT_ARENA,      // "arena_container", above BelowArena
    SLOT_PLAYER,     // "player", above BelowPlayer
    SLOT_COUNT,
} Slot;

// A slot starts as a group that covers the screen with its pivot at (0, 0). Either add children to it, or put
// another node, such as the soul, in its place and under its name.
NEVER_NULL Node *layers_slot(const Scene *scene, Slot slot);
void layers_fill_slot(Scene *scene, Slot slot, Node *node);

// NULL if there is none. The default projectile layer is "".
Node *layers_find(Scene *scene, const char *name);
Node *layers_find_projectile(Scene *scene, const char *name);
// As layers_find, but fails with the nearest existing name.
Node *layers_require(Scene *scene, const char *name, Error *error);

// `position` is a layer, "BasisNewest", "VeryHighest" or "VeryLowest".
// False if it is unknown or the name is taken.
bool layers_create(Scene *scene, const char *name, const char *position, bool below);
// With an unknown position, the layer's bullets collide but are not drawn.
void layers_create_projectile(Scene *scene, const char *name, const char *position, bool below);

// The name of the sprite layer that a node is directly on, or NULL. These last until the scratch is rewound.
const char *layers_name_of(const Node *node);
// What a sprite's and a bullet's `layer` read, which for a parented one is a piece of its parent's name.
const char *layers_sprite_reading(const Sprite *sprite);
const char *layers_bullet_reading(const Sprite *sprite);
