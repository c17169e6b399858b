// Projectiles. Each is a new object to scripts, but as in CYF its sprite is reused: sprites come from a
// first-in first-out free list.
#pragma once

#include "base/scripts.h"
#include "scene/sprite.h"

enum {
    BULLET_ALIVE = 1 << 0,
    // Alive, and `offset` is its place on the screen. While this is set, that field may simply be read and
    // written: nothing else needs to know of a move.
    BULLET_DIRECT = 1 << 1,
    BULLET_STALE_SIZE = 1 << 2,   // the next test works out `box.width` and `box.height` again
    BULLET_STALE_CORNER = 1 << 3, // likewise `to_corner`
    BULLET_PERSISTENT = 1 << 4,
    BULLET_CHOSE_MODE = 1 << 5, // it has a collision mode of its own, which is the next flag
    BULLET_PIXEL_PERFECT = 1 << 6,
    BULLET_STAYS_ACTIVE = 1 << 7, // removed by bullets_recycle_all, which leaves `isactive` true
};

// One cache line, which is all that moving and testing an unparented bullet touches.
struct Bullet {
    Vec2 offset; // its sprite's; once removed, its last place on the screen
    uint32_t flags;
    ScriptId script;        // that made it
    Rect box;               // as last tested
    Vec2 to_corner;         // from its place on the screen to the corner of its box
    Vec2 last_arena_centre; // when it was removed
    Handle handle, sprite;
};

// `layer` is a projectile layer, else a sprite layer, else ignored. The pointer is good until the frame ends.
Bullet *bullet_create(Scene *scene, const char *image, Vec2 position, const char *layer, ScriptId script,
                      Error *error);
void bullet_remove(Scene *scene, Bullet *bullet);
// Never NULL while the bullet is alive.
Sprite *bullet_sprite(const Scene *scene, const Bullet *bullet);

static inline bool bullet_is_alive(const Bullet *bullet) {
    return bullet->flags & BULLET_ALIVE;
}

// On the screen, and from the arena's centre. A removed bullet keeps its last values.
Vec2 bullet_position(const Scene *scene, const Bullet *bullet);
Vec2 bullet_arena_position(const Scene *scene, const Bullet *bullet);
// Moving a removed bullet does nothing, and fails only under --strict.
bool bullet_move_to(Scene *scene, Bullet *bullet, Vec2 position, Error *error);

// For the end of a wave: removes every bullet that is not persistent.
void bullets_remove_transient(Scene *scene);
// For QUIRK_TIMER_CLEARS_BULLETS: persistent ones go too, and `isactive` stays true for all.
void bullets_recycle_all(Scene *scene);
// Visits the live bullets: `for (uint32_t at = 0; (bullet = bullets_next(scene, &at));)`.
Bullet *bullets_next(const Scene *scene, uint32_t *cursor);
