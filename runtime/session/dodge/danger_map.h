// How near each place in the arena is to a bullet that may hurt, in one frame.
#pragma once

#include "session/dodge/hazard.h"

// From 0 at SAFE_DISTANCE, a level rises by one with each pixel nearer. These two are for touching.
enum { DANGER_POSSIBLE_HIT = SAFE_DISTANCE + 1, DANGER_CERTAIN_HIT, DANGER_LEVELS };

enum { DANGER_CELL = 2 }; // pixels, which is how far the soul usually goes in a frame

typedef struct DangerMap {
    Vec2 origin; // the place for which the first cell is worked out
    int columns, rows, pitch;
    uint8_t *levels[MOTION_COUNT];
    uint8_t *column_levels; // of the hazard being added
} DangerMap;

// It covers the area, and one of its cells lies exactly on `anchor`.
DangerMap danger_map_create(Rect area, Vec2 anchor);
void danger_map_free(DangerMap *map);
void danger_map_clear(DangerMap *map);
// Gives the work done, in about the time of a look-up.
int danger_map_add(DangerMap *map, const Hazard *hazard);

// The place must lie in the area.
static inline int danger_at(const DangerMap *map, Vec2 place, Motion motion) {
    int column = (int)((place.x - map->origin.x) / DANGER_CELL + 0.5F);
    int row = (int)((place.y - map->origin.y) / DANGER_CELL + 0.5F);
    return map->levels[motion][row * map->pitch + column];
}
