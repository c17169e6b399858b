// The methods with which a test puts its battle back as it was.
#include "testing/going_back.h"

#include "audio/state.h"
#include "base/containers.h"
#include "testing/lcov.h"
#include "testing/test_api.h"

// What the test knows of its battle goes back with the battle.
typedef struct TestSnapshot {
    Snapshot *battle;
    Key *held; // these two are stb_ds arrays
    Cue *cues;
} TestSnapshot;

#define COPY_ARRAY(to, from)                                                                                 \
    do {                                                                                                     \
        arrclear(to);                                                                                        \
        FOR_EACH (item, from) arrput(to, *item);                                                             \
    } while (0)

static void add_keyframe(TestRun *run) {
    keyframes_add(&run->keyframes, (Keyframe){.snapshot = session_snapshot(run->session),
                                              .cue_count = (size_t)arrlen(run->cues)});
}

void going_back_begin(TestRun *run) {
    if (session_allows_snapshots(run->session) && !session_has_failed(run->session)) add_keyframe(run);
}

void going_back_end(TestRun *run) {
    FOR_EACH (snapshot, run->snapshots) {
        snapshot_free(snapshot->battle);
        arrfree(snapshot->held);
        arrfree(snapshot->cues);
    }
    arrfree(run->snapshots);
    keyframes_free(&run->keyframes);
}

static bool check_allowed(const ApiCall *call) {
    return session_allows_snapshots(session_of(call)) ||
           error_set(call->error, "the system refused the memory that snapshots need");
}

static Value snapshot(ApiCall *call) {
    TestRun *run = call->self;
    if (!check_allowed(call) || !limit_allows(&call->context->limits, LIMIT_MEMORY, (int64_t)snapshots_size(),
                                              "the test's snapshots", call->error))
        return value_none();
    TestSnapshot taken = {.battle = session_snapshot(run->session)};
    COPY_ARRAY(taken.held, run->held);
    COPY_ARRAY(taken.cues, run->cues);
    arrput(run->snapshots, taken);
    Value handle = value_record();
    record_add(&call->context->scratch, &handle, "snapshot", value_number((double)arrlen(run->snapshots)));
    record_add(&call->context->scratch, &handle, "frame", value_number(session_frame(run->session)));
    return handle;
}

// Counts of lines are part of the battle, but a line that has run stays covered.
static void put_back(TestRun *run, const Snapshot *wanted) {
    if (run->plan->coverage) coverage_collect(NULL, run->session->host, &run->result->coverage);
    session_restore(run->session, wanted);
    run->cue_cursor = run->session->battle->audio->cue_count;
}

static Value restore(ApiCall *call) {
    TestRun *run = call->self;
    Value number = record_get(call->args[0], "snapshot");
    if (!test_api_is_count(number) || number.number < 1 || number.number > (double)arrlen(run->snapshots))
        return api_fail(call, "restore needs what battle:snapshot() gave");
    const TestSnapshot *wanted = &run->snapshots[test_api_count(number) - 1];
    keyframes_drop_from(&run->keyframes, 1); // the battle may have gone another way since its start
    put_back(run, wanted->battle);
    COPY_ARRAY(run->held, wanted->held);
    COPY_ARRAY(run->cues, wanted->cues);
    return value_none();
}

// Keyframes are taken only on the way, so that a test which never rewinds does not pay for them.
static void replay_up_to(TestRun *run, const Replay *history, int goal) {
    Session *session = run->session;
    session_follow_replay(session, history);
    test_run_collect_cues(run);
    while (session_frame(session) < goal && !session_is_over(session)) {
        session_step(session, NULL);
        test_run_collect_cues(run);
        if (session_frame(session) % KEYFRAME_GAP == 0 && session_frame(session) < goal) add_keyframe(run);
    }
    session_leave_replay(session);
}

static Value rewind_frames(ApiCall *call) {
    TestRun *run = call->self;
    int frame = session_frame(run->session), goal = frame - test_api_count(call->args[0]);
    if (goal < 0) return api_fail(call, "cannot rewind %g frames from frame %d", call->args[0].number, frame);
    if (goal == frame || !check_allowed(call)) return value_none();
    Replay history = replay_copy(&run->session->recording);
    keyframes_drop_from(&run->keyframes, goal + 1);
    const Keyframe *keyframe = keyframes_find(&run->keyframes, goal);
    put_back(run, keyframe->snapshot);
    arrsetlen(run->cues, keyframe->cue_count);
    replay_up_to(run, &history, goal);
    replay_free(&history);
    return value_none();
}

const ApiMember going_back_methods[] = {
    API_METHOD("snapshot", "() -> table", snapshot, "Remembers the whole battle as it is now.",
               .flags = API_REENTERS),
    API_METHOD("restore", "(snapshot: table)", restore,
               "Puts the battle back as a snapshot has it, any number of times and in any order.",
               .flags = API_REENTERS),
    API_METHOD("rewind", "(frames: integer)", rewind_frames, "Goes back that many frames.",
               .flags = API_REENTERS),
    {0},
};
