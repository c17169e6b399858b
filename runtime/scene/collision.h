// Bullets against the soul, whose place the battle keeps in the scene's `soul_box` and `soul_position`.
#pragma once

#include "scene/bullet.h"

// Brings every bullet's box up to date and reports each hit: to the bullet's OnHit, else to that of the
// script that made it, else to `hurt`. Handlers may create and remove anything.
void collision_run(Scene *scene, void (*hurt)(void *battle), void *battle);
// Tests the box as collision_run left it, so it misses any move made since.
bool collision_touches_soul(const Scene *scene, const Bullet *bullet);
// The box that the next collision_run will test, unless something moves first.
Rect collision_next_box(const Scene *scene, const Bullet *bullet);

bool collision_is_pixel_perfect(const Scene *scene, const Bullet *bullet);
// SetPPCollision: the mode of the bullets that have not chosen one.
void collision_set_default_mode(Scene *scene, bool pixel_perfect);
void collision_choose_mode(Bullet *bullet, bool pixel_perfect);
void collision_forget_mode(const Scene *scene, Bullet *bullet);
