// It plays until something goes wrong, goes back a little, and tries other keys, keeping whatever does
// better. The keys before that point stay the same, and so do the bullets that have already been aimed.
#include "session/dodge/search.h"

#include "session/dodge/attempts.h"

#include <math.h>

enum {
    LONGEST_SEARCH = 30 * FRAMES_PER_SECOND,
    UNSURE_FRAMES = 3 * FRAMES_PER_SECOND, // at the end of that, which are searched again with what follows
    LOOKAHEAD = 150,                       // frames after a hit that a route is planned for
    FURTHEST_BACK = 240,

    MOST_TRIES = 160, // at one hit
    FEWEST_TRIES = 4,
    PROGRESS = 30, // frames by which a hit must be put off to count as another
    SAME_HIT = 8,  // frames

    CLOSE_CALL = 10, // pixels
    FRAMES_BETWEEN_CLOSE_CALLS = 36,

    STARTING_WORK = 40000,
    WORK_PER_FRAME = 250,
    LOOK_UPS_PER_WORK = 3000,
};

#define GENTLE_PULL 0.004F
#define STRONG_PULL 0.06F

typedef struct Search {
    Attempts attempts;
    int settled;  // the frames before this will not change, since a hit in them was given up on
    int examined; // no close call before this is looked at again
    int patience; // tries at the next hit
} Search;

static int length_of(const Search *search) {
    return (int)arrlen(search->attempts.best);
}

static int random_up_to(Search *search, int count) {
    return random_below(&search->attempts.random, count);
}

// Each doubling is about as likely as the next.
static int random_length(Search *search, int least, int most) {
    return (int)(least * pow((double)most / least, random_unit(&search->attempts.random)));
}

// ---- Changes to try ----

// In frames: how far before the trouble a route begins, how far after it the route ends, and its step.
typedef struct RouteShape {
    int back, ahead, step;
} RouteShape;

// Going back far gives room to move, but gives aimed bullets time to follow. A short step is exact, but slow.
static const RouteShape routes_round_hit[] = {
    {70, LOOKAHEAD, 4}, {24, LOOKAHEAD, 3}, {140, LOOKAHEAD, 4},
    {10, 90, 2},        {45, 90, 2},        {FURTHEST_BACK, 90, 3},
};
static const RouteShape routes_round_close_call[] = {{70, LOOKAHEAD, 4}, {50, 60, 2}, {16, 60, 2}};

// With no shape, it takes one at random, and a place in the arena to aim for.
static Change plan_route(Search *search, int trouble, const RouteShape *given) {
    Attempts *attempts = &search->attempts;
    RouteShape shape = given ? *given : (RouteShape){.ahead = LOOKAHEAD / 2};
    RouteRequest request = {.goal = {0.5F, 0.5F}, .pull = GENTLE_PULL};
    if (!given) {
        shape.back = random_length(search, 6, FURTHEST_BACK);
        shape.step = 2 + random_up_to(search, 5);
        request.goal.x = random_between(&attempts->random, 0, 1);
        request.goal.y = random_between(&attempts->random, 0, 1);
        request.pull = random_between(&attempts->random, 0, STRONG_PULL);
    }
    attempts_extend(attempts, trouble + shape.ahead);
    request.records = attempts->best;
    request.marks = attempts->marks;
    request.first = max_int(trouble - shape.back, search->settled);
    request.end = min_int(trouble + shape.ahead, length_of(search));
    request.step = shape.step;
    request.first_step = 1 + random_up_to(search, shape.step);
    int64_t look_ups = 0;
    Change change = {request.first, route_plan(&request, &look_ups)};
    attempts->work += look_ups / LOOK_UPS_PER_WORK;
    return change;
}

static ButtonSet random_keys(Search *search) {
    enum { STRAIGHT_DIRECTIONS = 5, ODDS_OF_BUTTON = 16 };
    ButtonSet keys =
        directions[random_up_to(search, random_up_to(search, 2) ? STRAIGHT_DIRECTIONS : DIRECTION_COUNT)];
    int button = random_up_to(search, ODDS_OF_BUTTON);
    return keys | (button == 0 ? HOLD_CANCEL : 0) | (button == 1 ? HOLD_CONFIRM : 0);
}

// This needs to know nothing of how the soul moves, so it serves where the mod has taken control.
static Change guess_keys(Search *search, int trouble) {
    enum { SHORTEST_PRESS = 4, LONGEST_PRESS = 64, MOST_PRESSES = 3 };
    const FrameRecord *best = search->attempts.best;
    Change change = {max_int(trouble - random_length(search, 2, FURTHEST_BACK / 2), search->settled), NULL};
    for (int presses = 1 + random_up_to(search, MOST_PRESSES); presses > 0; presses--) {
        ButtonSet keys = random_keys(search);
        for (int left = random_length(search, SHORTEST_PRESS, LONGEST_PRESS); left > 0; left--)
            arrput(change.keys, keys);
    }
    if (random_up_to(search, 2)) return change;
    for (int at = change.first + (int)arrlen(change.keys); at < length_of(search); at++)
        arrput(change.keys, best[at].buttons);
    return change;
}

static Change walk_to(const Search *search, int first, Vec2 goal) {
    const FrameRecord *record = &search->attempts.best[first];
    Change change = {first, NULL};
    Vec2 offset = vec2_sub(goal, record->start);
    for (ButtonSet keys;
         arrlen(change.keys) < FURTHEST_BACK && (keys = buttons_towards(offset, record->stride));) {
        arrput(change.keys, keys);
        offset = vec2_sub(offset, vec2_scale(direction_of(keys), record->stride));
    }
    return change;
}

static Change change_for_hit(Search *search, int hit, int tried) {
    enum { MOST_MARKS = 8 };
    Attempts *attempts = &search->attempts;
    while (arrlen(attempts->marks) > MOST_MARKS) arrdel(attempts->marks, 0);
    bool is_steerable = attempts->best[hit].is_steerable;
    if (tried < (is_steerable ? (int)COUNT_OF(routes_round_hit) : 1))
        return plan_route(search, hit, &routes_round_hit[tried]);
    return tried % (is_steerable ? 4 : 24) == 0 ? plan_route(search, hit, NULL) : guess_keys(search, hit);
}

// ---- The search ----

static bool is_close_call(const Search *search, int at) {
    float clearance;
    return at >= search->examined && frame_record_nearest_threat(&search->attempts.best[at], &clearance) &&
           clearance < CLOSE_CALL;
}

// The first frame with a hit, or else with a close call. Past the end if there is none.
static int find_trouble(Search *search, bool minds_close_calls) {
    for (int at = search->settled;; at++) {
        attempts_extend(&search->attempts, at + 1);
        if (at >= length_of(search) || search->attempts.best[at].hits) return at;
        if (minds_close_calls && is_close_call(search, at)) return at;
    }
}

static bool has_work_left(const Search *search, int frame) {
    return search->attempts.work < STARTING_WORK + (int64_t)frame * WORK_PER_FRAME;
}

static bool is_past(const Search *search, int hit, int first_hit) {
    return hit >= length_of(search) || hit >= first_hit + PROGRESS;
}

// An stb_ds array. Kinds that have hurt are included, since a bullet may be blamed for its neighbour's hit.
static Hazard *one_of_each_kind(const FrameRecord *record) {
    enum { MOST_KINDS = 8 };
    Hazard *chosen = NULL;
    FOR_EACH (hazard, record->hazards) {
        bool is_wanted = arrlen(chosen) < MOST_KINDS;
        FOR_EACH (other, chosen) is_wanted &= other->kind != hazard->kind;
        if (is_wanted) arrput(chosen, *hazard);
    }
    return chosen;
}

// Routes keep away from every bullet, but some waves end only when the right one is touched, as in a quiz.
// Gives the first hit that remains.
static int try_touching_bullets(Search *search, int hit, int first_hit) {
    int first = max_int(hit - FURTHEST_BACK / 2, search->settled);
    Hazard *bullets = one_of_each_kind(&search->attempts.best[(first + hit) / 2]);
    for (int i = 0; i < arrlen(bullets) && has_work_left(search, hit) && !is_past(search, hit, first_hit);
         i++) {
        attempts_try(&search->attempts, walk_to(search, first, bullets[i].centre), hit);
        hit = find_trouble(search, false);
    }
    arrfree(bullets);
    return hit;
}

// Each failure makes it give up sooner next time, so that a hopeless wave does not take long.
static void avoid_hit(Search *search, int first_hit) {
    int hit = first_hit;
    for (int tried = 0; tried < (has_work_left(search, hit) ? search->patience : FEWEST_TRIES); tried++) {
        attempts_try(&search->attempts, change_for_hit(search, hit, tried), hit);
        hit = find_trouble(search, false);
        if (!is_past(search, hit, first_hit)) continue;
        search->patience = min_int(search->patience * 2, MOST_TRIES);
        return;
    }
    hit = try_touching_bullets(search, hit, first_hit);
    if (is_past(search, hit, first_hit)) return;
    search->settled = hit + SAME_HIT;
    search->examined = INT32_MAX;
    search->patience = max_int(search->patience / 2, FEWEST_TRIES);
}

// False too if a change has ended the turn before then.
static bool has_close_call_near(const Search *search, int first) {
    for (int at = first; at < min_int(first + FRAMES_BETWEEN_CLOSE_CALLS, length_of(search)); at++)
        if (is_close_call(search, at)) return true;
    return false;
}

static void widen_gap(Search *search, int close_call) {
    enum { GUESSES = 12 };
    Attempts *attempts = &search->attempts;
    bool is_steerable = attempts->best[close_call].is_steerable;
    int tries = is_steerable ? (int)COUNT_OF(routes_round_close_call) : GUESSES;
    arrclear(attempts->marks);
    for (int i = 0; i < tries && has_work_left(search, close_call) && has_close_call_near(search, close_call);
         i++) {
        Change change = is_steerable ? plan_route(search, close_call, &routes_round_close_call[i])
                                     : guess_keys(search, close_call);
        attempts_try(attempts, change, close_call);
    }
    search->examined = close_call + FRAMES_BETWEEN_CLOSE_CALLS;
}

// Attempts are invincible, so they say nothing of what follows a real death.
static DodgePlan plan_from(const Attempts *attempts, bool is_mortal) {
    DodgePlan plan = {.margin = INFINITY, .is_quiet = true};
    int length = (int)arrlen(attempts->best);
    if (length == attempts->longest) length -= UNSURE_FRAMES;
    for (const FrameRecord *record = attempts->best; record < attempts->best + length; record++) {
        float clearance;
        frame_record_nearest_threat(record, &clearance);
        arrput(plan.keys, record->buttons);
        plan.margin = fminf(plan.margin, fmaxf(clearance, 0));
        plan.is_quiet &= !record->hazards && !record->hits;
        if (record->is_fatal && is_mortal) break;
    }
    return plan;
}

DodgePlan dodge_search(Session *session, bool wanders) {
    bool is_mortal = !session->battle->setup.invincible;
    Search search = {.patience = MOST_TRIES};
    attempts_begin(&search.attempts, session, LONGEST_SEARCH, wanders);
    for (int at; (at = find_trouble(&search, true)) < length_of(&search);) {
        if (search.attempts.best[at].hits)
            avoid_hit(&search, at);
        else
            widen_gap(&search, at);
    }
    DodgePlan plan = plan_from(&search.attempts, is_mortal);
    attempts_end(&search.attempts);
    return plan;
}
