#include "session/dodge/danger_map.h"

#include "base/memory.h"

#include <math.h>

enum { CHUNK = 16 };       // cells that the compiler handles at once; each row has that many to spare
enum { OUTLINE_WORK = 3 }; // for each cell

typedef struct Span {
    int first, end;
} Span;

DangerMap danger_map_create(Rect area, Vec2 anchor) {
    Vec2 origin = {anchor.x - ceilf((anchor.x - area.x) / DANGER_CELL) * DANGER_CELL,
                   anchor.y - ceilf((anchor.y - area.y) / DANGER_CELL) * DANGER_CELL};
    DangerMap map = {origin, (int)(area.width / DANGER_CELL) + 3, (int)(area.height / DANGER_CELL) + 3,
                     .pitch = 0};
    map.pitch = map.columns + CHUNK;
    for (Motion motion = 0; motion < MOTION_COUNT; motion++)
        map.levels[motion] = mem_zeroed((size_t)map.rows, (size_t)map.pitch);
    map.column_levels = mem_zeroed((size_t)map.pitch, 1);
    return map;
}

void danger_map_free(DangerMap *map) {
    for (Motion motion = 0; motion < MOTION_COUNT; motion++) mem_free(map->levels[motion]);
    mem_free(map->column_levels);
}

void danger_map_clear(DangerMap *map) {
    for (Motion motion = 0; motion < MOTION_COUNT; motion++)
        memset(map->levels[motion], 0, (size_t)map->rows * (size_t)map->pitch);
}

// The cells on one axis that lie within SAFE_DISTANCE of a hazard, whose centre is given from the map's
// origin.
static Span cells_near(float centre, float reach, int count) {
    float low = (centre - reach - SAFE_DISTANCE) / DANGER_CELL,
          high = (centre + reach + SAFE_DISTANCE) / DANGER_CELL;
    return (Span){(int)clamp_float(low + 1, 0, (float)count), (int)clamp_float(high + 1, 0, (float)count)};
}

static uint8_t level_of(float clearance, int level_of_hit) {
    return (uint8_t)(clearance < 0 ? level_of_hit
                                   : SAFE_DISTANCE - (int)clamp_float(clearance, 0, SAFE_DISTANCE));
}

static void raise_chunk(uint8_t *restrict cells, const uint8_t *restrict columns, uint8_t row) {
    for (int i = 0; i < CHUNK; i++) {
        uint8_t level = columns[i] < row ? columns[i] : row;
        cells[i] = cells[i] > level ? cells[i] : level;
    }
}

// A box's level is the lower of its column's and its row's.
static void add_box(DangerMap *map, const Hazard *hazard, Span across, Span along, Motion motion,
                    int level_of_hit) {
    Vec2 centre = vec2_sub(hazard->centre, map->origin);
    for (int x = across.first; x < across.end; x++)
        map->column_levels[x] =
            level_of(fabsf((float)x * DANGER_CELL - centre.x) - hazard->reach.x, level_of_hit);
    memset(map->column_levels + across.end, 0, CHUNK);
    for (int y = along.first; y < along.end; y++) {
        uint8_t row = level_of(fabsf((float)y * DANGER_CELL - centre.y) - hazard->reach.y, level_of_hit);
        for (int x = across.first; x < across.end; x += CHUNK)
            raise_chunk(&map->levels[motion][y * map->pitch + x], &map->column_levels[x], row);
    }
}

static void add_outline(DangerMap *map, const Hazard *hazard, Span across, Span along,
                        const int levels_of_hit[]) {
    for (int y = along.first; y < along.end; y++)
        for (int x = across.first; x < across.end; x++) {
            Vec2 place = vec2_add(map->origin, (Vec2){(float)x * DANGER_CELL, (float)y * DANGER_CELL});
            float clearance = hazard_clearance(hazard, place);
            for (Motion motion = 0; motion < MOTION_COUNT && clearance < SAFE_DISTANCE; motion++) {
                uint8_t *cell = &map->levels[motion][y * map->pitch + x];
                if (levels_of_hit[motion])
                    *cell = (uint8_t)max_int(*cell, level_of(clearance, levels_of_hit[motion]));
            }
            // The next few cells cannot be near either.
            if (clearance > SAFE_DISTANCE)
                x += (int)clamp_float((clearance - SAFE_DISTANCE) / DANGER_CELL, 0, CHUNK);
        }
}

int danger_map_add(DangerMap *map, const Hazard *hazard) {
    static const int by_threat[] = {
        [THREAT_POSSIBLE] = DANGER_POSSIBLE_HIT, [THREAT_CERTAIN] = DANGER_CERTAIN_HIT};
    const int levels_of_hit[MOTION_COUNT] = {by_threat[hazard_threat(hazard, MOTION_STILL)],
                                             by_threat[hazard_threat(hazard, MOTION_MOVING)]};
    if (!levels_of_hit[MOTION_STILL] && !levels_of_hit[MOTION_MOVING]) return 0;
    Span across = cells_near(hazard->centre.x - map->origin.x, hazard->reach.x, map->columns);
    Span along = cells_near(hazard->centre.y - map->origin.y, hazard->reach.y, map->rows);
    int cells = max_int(across.end - across.first, 0) * max_int(along.end - along.first, 0);
    if (hazard->outline) {
        add_outline(map, hazard, across, along, levels_of_hit);
        return cells * OUTLINE_WORK;
    }
    for (Motion motion = 0; motion < MOTION_COUNT; motion++)
        if (levels_of_hit[motion]) add_box(map, hazard, across, along, motion, levels_of_hit[motion]);
    return cells / (CHUNK / 2);
}
