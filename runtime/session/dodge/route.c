// Dynamic programming over time. After each step it keeps, for each square of the arena and each direction,
// the cheapest path that ends there.
#include "session/dodge/route.h"

#include "session/dodge/danger_map.h"

#include <math.h>

enum {
    FURTHEST = 220,      // pixels from the start, on each axis
    MOST_SQUARES = 2500, // beyond which they are made larger
    LONGEST_PUSH = 12,   // pixels in a frame; more is a jump to a fixed place
    NO_PATH = -1,
};

#define KEY_CHANGE_COST 60.0F
#define DIAGONAL_COST 0.02F // each frame

typedef struct Path {
    Vec2 place;
    float cost;
    int direction;
    int link; // to its latest step
} Path;

typedef struct Link {
    int previous, direction;
} Link;

typedef struct Planner {
    const RouteRequest *request;
    Rect area;
    DangerMap map;
    float danger_costs[DANGER_LEVELS];
    float square; // its side
    int columns, rows;
    Path *paths; // stb_ds arrays, like the next
    Link *links;
    int *slots; // for each square and direction, an index into `paths`
    int64_t work;
} Planner;

static Rect area_to_cover(const RouteRequest *request, Vec2 start) {
    Rect area = {start.x, start.y, 0, 0},
         most = {start.x - FURTHEST, start.y - FURTHEST, 2 * FURTHEST, 2 * FURTHEST};
    for (int i = request->first; i < request->end; i++) area = rect_around(area, request->records[i].walls);
    Vec2 low = within_rect((Vec2){area.x, area.y}, most);
    Vec2 high = within_rect((Vec2){area.x + area.width, area.y + area.height}, most);
    return rect_around((Rect){low.x, low.y, 0, 0}, (Rect){high.x, high.y, 0, 0});
}

static Planner begin_planning(const RouteRequest *request, Vec2 start) {
    Planner planner = {request, area_to_cover(request, start), .work = 0};
    Rect area = planner.area;
    planner.map = danger_map_create(area, start);
    // It rises steeply, so that one near miss costs more than many distant ones.
    for (int level = 0; level <= SAFE_DISTANCE; level++)
        planner.danger_costs[level] = (float)(level * level * level * level * level) / 1500;
    planner.danger_costs[DANGER_POSSIBLE_HIT] = 5000;
    planner.danger_costs[DANGER_CERTAIN_HIT] = 20000;
    float stride = clamp_float(fabsf(request->records[request->first].stride), 1, DANGER_CELL * 2);
    planner.square = fmaxf(stride * (float)request->step, sqrtf(area.width * area.height / MOST_SQUARES));
    planner.columns = (int)(area.width / planner.square) + 1;
    planner.rows = (int)(area.height / planner.square) + 1;
    planner.slots = mem_zeroed((size_t)planner.columns * planner.rows * DIRECTION_COUNT, sizeof(int));
    return planner;
}

static void draw_map(Planner *planner, int at) {
    const RouteRequest *request = planner->request;
    danger_map_clear(&planner->map);
    if (at - request->first < request->records[request->first].invulnerable_for - 1) return;
    FOR_EACH (hazard, request->records[at].hazards) planner->work += danger_map_add(&planner->map, hazard);
    FOR_EACH (mark, request->marks) {
        if (at < mark->first || at >= mark->end) continue;
        Hazard hazard = mark->hazard;
        hazard.centre = vec2_add(hazard.centre, vec2_scale(mark->velocity, (float)(at - mark->first)));
        planner->work += danger_map_add(&planner->map, &hazard);
    }
}

// Whatever moved the soul besides the keys, such as wind or the arena, is taken to do the same again.
static void push_paths(Planner *planner, const FrameRecord *record) {
    Vec2 push = vec2_sub(record->end, record->tested);
    if (!record->is_steerable || (push.x == 0 && push.y == 0)) return;
    bool is_jump = !(fabsf(push.x) + fabsf(push.y) <= LONGEST_PUSH);
    FOR_EACH (path, planner->paths)
        path->place = within_rect(is_jump ? record->end : vec2_add(path->place, push), planner->area);
}

static void advance_paths(Planner *planner, int at) {
    const FrameRecord *record = &planner->request->records[at];
    Rect walls = record->walls;
    Vec2 low = within_rect((Vec2){walls.x, walls.y}, planner->area), shifts[DIRECTION_COUNT];
    Vec2 high = within_rect((Vec2){walls.x + walls.width, walls.y + walls.height}, planner->area);
    for (int i = 0; i < DIRECTION_COUNT; i++)
        shifts[i] = vec2_scale(direction_of(directions[i]), record->stride);
    draw_map(planner, at);
    for (Path *path = planner->paths, *end = path + arrlen(path); path < end; path++) {
        Vec2 wanted = vec2_add(path->place, shifts[path->direction]);
        Vec2 place = {clamp_float(wanted.x, low.x, high.x), clamp_float(wanted.y, low.y, high.y)};
        Motion motion = (place.x != path->place.x) | (place.y != path->place.y);
        path->cost += planner->danger_costs[danger_at(&planner->map, place, motion)];
        path->place = place;
    }
    push_paths(planner, record);
    planner->work += arrlen(planner->paths);
}

// ---- Between steps ----

static void charge_for_step(Planner *planner, const FrameRecord *record) {
    const RouteRequest *request = planner->request;
    Rect walls = record->walls;
    Vec2 goal = {walls.x + walls.width * request->goal.x, walls.y + walls.height * request->goal.y};
    FOR_EACH (path, planner->paths) {
        float distance = fabsf(path->place.x - goal.x) + fabsf(path->place.y - goal.y);
        float keys = (float)__builtin_popcount(directions[path->direction]);
        path->cost += (clamp_float(distance, 0, 4 * FURTHEST) * request->pull + keys * DIAGONAL_COST) *
                      (float)request->step;
    }
}

static void fill_slots(Planner *planner) {
    memset(planner->slots, NO_PATH, (size_t)planner->columns * planner->rows * DIRECTION_COUNT * sizeof(int));
    for (int i = 0; i < arrlen(planner->paths); i++) {
        const Path *path = &planner->paths[i];
        int column =
            min_int((int)((path->place.x - planner->area.x) / planner->square), planner->columns - 1);
        int row = min_int((int)((path->place.y - planner->area.y) / planner->square), planner->rows - 1);
        int *slot = &planner->slots[(row * planner->columns + column) * DIRECTION_COUNT + path->direction];
        if (*slot == NO_PATH || path->cost < planner->paths[*slot].cost) *slot = i;
    }
}

// For each direction, either the square's path that already goes that way goes on, or its best path turns.
static void branch_square(Planner *planner, const int *slots, Path **next) {
    const Path *best = NULL;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (slots[i] != NO_PATH && (!best || planner->paths[slots[i]].cost < best->cost))
            best = &planner->paths[slots[i]];
    for (int i = 0; best && i < DIRECTION_COUNT; i++) {
        Path path = {best->place, best->cost + KEY_CHANGE_COST, i, best->link};
        if (slots[i] != NO_PATH && planner->paths[slots[i]].cost < path.cost) path = planner->paths[slots[i]];
        arrput(planner->links, ((Link){path.link, i}));
        path.link = (int)arrlen(planner->links) - 1;
        arrput(*next, path);
    }
}

static void branch_paths(Planner *planner) {
    Path *next = NULL;
    arrsetcap(next, arrlenu(planner->paths));
    fill_slots(planner);
    for (int square = 0; square < planner->columns * planner->rows; square++)
        branch_square(planner, &planner->slots[square * DIRECTION_COUNT], &next);
    arrfree(planner->paths);
    planner->paths = next;
    planner->work += 4 * arrlen(next);
}

static bool begins_step(const RouteRequest *request, int at) {
    int since_first = at - request->first - request->first_step;
    return at == request->first || (since_first >= 0 && since_first % request->step == 0);
}

static ButtonSet *keys_of_best_path(const Planner *planner) {
    const RouteRequest *request = planner->request;
    const Path *best = planner->paths;
    FOR_EACH (path, planner->paths)
        if (path->cost < best->cost) best = path;
    ButtonSet *keys = NULL;
    arrsetlen(keys, (size_t)(request->end - request->first));
    for (int i = (int)arrlen(keys) - 1, link = best->link; i >= 0; i--) {
        keys[i] = directions[planner->links[link].direction];
        if (begins_step(request, request->first + i)) link = planner->links[link].previous;
    }
    return keys;
}

static int direction_before(const RouteRequest *request) {
    for (int i = 0; request->first > 0 && i < DIRECTION_COUNT; i++)
        if (directions[i] == (request->records[request->first - 1].buttons & HOLD_ARROWS)) return i;
    return 0;
}

ButtonSet *route_plan(const RouteRequest *request, int64_t *work) {
    const Rect anywhere = {-4 * SCREEN_WIDTH, -4 * SCREEN_HEIGHT, 9 * SCREEN_WIDTH, 9 * SCREEN_HEIGHT};
    Vec2 start = within_rect(request->records[request->first].start, anywhere);
    Planner planner = begin_planning(request, start);
    arrput(planner.paths, ((Path){within_rect(start, planner.area), 0, direction_before(request), NO_PATH}));
    for (int at = request->first; at < request->end; at++) {
        if (begins_step(request, at)) {
            charge_for_step(&planner, &request->records[at]);
            branch_paths(&planner);
        }
        advance_paths(&planner, at);
    }
    ButtonSet *keys = keys_of_best_path(&planner);
    *work += planner.work;
    danger_map_free(&planner.map);
    arrfree(planner.paths);
    arrfree(planner.links);
    mem_free(planner.slots);
    return keys;
}
