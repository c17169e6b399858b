// The box that holds the menus, and the soul during a wave. It glides toward a target size and place.
#pragma once

#include "battle/battle.h"
#include "scene/sprite.h"

enum { ARENA_BORDER = 5 };

#define ARENA_HOME ((Vec2){320, 90})
#define ARENA_MENU_SIZE ((Vec2){565, 130})
#define ARENA_WAVE_SIZE ((Vec2){155, 130}) // unless the encounter sets `arenasize`

typedef struct Arena {
    Vec2 size, target_size;         // inside the border
    Vec2 position, target_position; // of the border's bottom centre
    bool carries_soul;
    bool shows_after_wave;
    Sprite *border, *interior;
    Node *enemy_stand; // on the top edge, and behind the interior
} Arena;

void arena_build(Battle *battle);
void arena_step(Battle *battle);

// These set a target. arena_snap_size and arena_snap_position reach it at once.
void arena_resize(Arena *arena, Vec2 size);
void arena_move_to(Arena *arena, Vec2 position, bool carries_soul);
void arena_snap_size(Battle *battle);
void arena_snap_position(Battle *battle);
void arena_snap(Battle *battle);

// Starts resizing to the encounter's `arenasize`.
void arena_resize_for_wave(Battle *battle);
// Jumps home, and starts growing to hold the menus.
void arena_return_to_menu(Battle *battle);
// Affects the border and interior, not what they hold.
void arena_set_visible(Arena *arena, bool visible);

static inline Vec2 arena_centre(const Arena *arena) {
    return (Vec2){arena->position.x, arena->position.y + ARENA_BORDER + arena->size.y / 2};
}

static inline bool arena_is_resizing(const Arena *arena) {
    return arena->size.x != arena->target_size.x || arena->size.y != arena->target_size.y;
}

// CYF overlooks vertical movement here.
static inline bool arena_is_moving(const Arena *arena) {
    return arena->position.x != arena->target_position.x;
}

static inline bool arena_is_changing(const Arena *arena) {
    return arena_is_resizing(arena) || arena_is_moving(arena);
}
