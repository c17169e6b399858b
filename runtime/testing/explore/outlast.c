#include "testing/explore/outlast.h"

#include "battle/arena.h"
#include "battle/observe.h"
#include "session/dodge/frame_record.h"

#include <assert.h>

enum {
    SNAPSHOT_GAP = FRAMES_PER_SECOND / 2,
    LEAST_BACK = 2, // snapshots from the end, since a death takes a moment to be shown
    MOST_BACK = 7,
    MOST_FAILURES = 24, // in a row
    LONGEST_TRY = 30 * FRAMES_PER_SECOND,
    NEAR_ENOUGH = 3, // pixels
};

// A corner, the middle of a side, or the centre: where a wave most often leaves room.
static Vec2 random_place(const Battle *battle, Random *random) {
    Vec2 place = arena_centre(battle->arena);
    place.x += battle->arena->size.x * (float)(random_below(random, 3) - 1) / 2;
    place.y += battle->arena->size.y * (float)(random_below(random, 3) - 1) / 2;
    return place;
}

static void step_towards(Walk *walk, Vec2 place) {
    const Battle *battle = walk->session->battle;
    Vec2 offset = vec2_sub(place, battle_player_facts(battle).position);
    FrameInput input = {0};
    buttons_hold(buttons_towards(offset, NEAR_ENOUGH), battle, &input);
    walk_step(walk, &input);
}

// Only those that a try can go back to are kept.
static void add_snapshot(WalkSnapshot **snapshots, WalkSnapshot saved) {
    arrput(*snapshots, saved);
    if (arrlen(*snapshots) <= MOST_BACK + 1) return;
    walk_snapshot_free(*snapshots);
    arrdel(*snapshots, 0);
}

// Gives an stb_ds array of the latest snapshots along the way, the last at the end.
static WalkSnapshot *play_to_end(Walk *walk, Random *random, int last_frame) {
    Session *session = walk->session;
    WalkSnapshot *snapshots = NULL;
    Vec2 place = random_place(session->battle, random);
    int turn = turns_count(battle_turns(session->battle)), first_frame = session_frame(session);
    while (is_in_turn(session->battle, turn) && !walk_is_finished(walk) &&
           session_frame(session) < last_frame) {
        if ((session_frame(session) - first_frame) % SNAPSHOT_GAP == 0)
            add_snapshot(&snapshots, walk_snapshot(walk));
        step_towards(walk, place);
    }
    add_snapshot(&snapshots, walk_snapshot(walk));
    walk_note_lines(walk);
    return snapshots;
}

static int end_of(const WalkSnapshot *snapshots) {
    assert(snapshots);
    return snapshot_frame(arrlast(snapshots).snapshot);
}

static void drop_from(WalkSnapshot *snapshots, ptrdiff_t first) {
    while (arrlen(snapshots) > first) {
        WalkSnapshot last = arrpop(snapshots);
        walk_snapshot_free(&last);
    }
}

// Says whether it lasted longer. One that lasts as long is kept too, so that the next starts from elsewhere.
static bool try_other_end(Walk *walk, Random *random, WalkSnapshot **best, int last_frame) {
    int back = LEAST_BACK + random_below(random, MOST_BACK - LEAST_BACK + 1);
    int first = max_int((int)arrlen(*best) - 1 - back, 0);
    walk_restore(walk, &(*best)[first]);
    WalkSnapshot *tail = play_to_end(walk, random, last_frame);
    int gained = end_of(tail) - end_of(*best);
    if (gained >= 0) {
        drop_from(*best, first);
        FOR_EACH (saved, tail) add_snapshot(best, *saved);
    } else {
        drop_from(tail, 0);
    }
    arrfree(tail);
    return gained > 0;
}

void outlast_wave(Walk *walk, Random *random) {
    int last_frame = session_frame(walk->session) + LONGEST_TRY;
    WalkSnapshot *best = play_to_end(walk, random, last_frame);
    for (int failures = 0; failures < MOST_FAILURES && end_of(best) < last_frame && !walk_is_finished(walk);)
        failures = try_other_end(walk, random, &best, last_frame) ? 0 : failures + 1;
    if (!walk_is_finished(walk)) walk_restore(walk, &arrlast(best));
    drop_from(best, 0);
    arrfree(best);
}
