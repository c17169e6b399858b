// The heart that the player steers: its sprite, hitbox, movement and invulnerability.
#pragma once

#include "battle/battle.h"
#include "scene/sprite.h"

typedef struct Soul {
    Sprite *sprite;
    float speed;            // pixels a second, on each axis
    float invulnerable_for; // seconds
    bool is_steerable;
    bool is_slowed;       // by holding Cancel
    bool is_moving;       // by the keys or the arena; scripts' moves do not count
    bool moves_per_frame; // rather than by the clock
} Soul;

void soul_build(Battle *battle);
// Fixes the hitbox's size from the image shown now, and goes to the first button.
void soul_start(Battle *battle);
// Follows the keys, counts invulnerability down, and tells the scene where the hitbox is.
void soul_step(Battle *battle);

// On the screen, unless a script has given the sprite another parent.
static inline Vec2 soul_position(const Soul *soul) {
    return node_offset(&soul->sprite->node);
}

void soul_place(Battle *battle, Vec2 position, bool ignores_walls);
// Moves within the walls, and counts as movement.
void soul_push(Battle *battle, Vec2 shift);

// Also forgets that Cancel is held.
void soul_set_steerable(Soul *soul, bool steerable);

// Leaves its alpha and its children alone.
static inline void soul_set_visible(Soul *soul, bool visible) {
    soul->sprite->is_blank = !visible;
}
