#include "session/timeline.h"

#include "battle/observe.h"
#include "files/saves.h"
#include "platform/os.h"
#include "scene/scene.h"

#include <cjson/cJSON.h>

enum { SMALLEST_KEYFRAME_GAP = 12 };

static int present(const Timeline *timeline) {
    return session_frame(timeline->session);
}

// ---- Saved data ----

static Saves *lasting_saves(const Timeline *timeline) {
    return timeline->launch->setup.replay ? NULL : timeline->launch->setup.saves;
}

// The log may have no listener during a seek, and is about to be rolled back.
static void warn_of_saves(const Error *error) {
    print_line(stderr, "warning: %s", error_text(error).text);
}

static void detach_saves(Timeline *timeline) {
    Saves *saves = lasting_saves(timeline);
    if (!saves || timeline->former_saves) return;
    Error error = {0};
    if (!saves_flush(saves, &error)) warn_of_saves(&error);
    timeline->former_saves = saves_export(saves);
    saves_detach(saves);
}

static void attach_saves(Timeline *timeline) {
    Error error = {0};
    if (timeline->former_saves && !saves_attach(lasting_saves(timeline), &error))
        log_warn(&timeline->session->context->log, "%s", error.message);
    cJSON_Delete(timeline->former_saves);
    timeline->former_saves = NULL;
}

void timeline_settle_saves(Timeline *timeline) {
    Error error = {0};
    if (timeline->former_saves && !saves_import(lasting_saves(timeline), timeline->former_saves, &error))
        warn_of_saves(&error);
    attach_saves(timeline);
    timeline->protects_saves = false;
}

// ---- Running frames ----

// A revival undoes a death.
static void note_outcome(Timeline *timeline) {
    if (timeline->session->battle->outcome == OUTCOME_RUNNING)
        timeline->decided_at = NEVER;
    else if (timeline->decided_at == NEVER)
        timeline->decided_at = present(timeline);
}

// Returns whether a turn began on this frame.
static bool note_turn(Timeline *timeline) {
    const Turns *turns = battle_turns(timeline->session->battle);
    for (ptrdiff_t i = arrlen(timeline->turn_frames); i < turns_count(turns); i++)
        arrput(timeline->turn_frames, turns->all[i].frame);
    return turns_count(turns) > 0 && arrlast(turns->all).frame == present(timeline);
}

// During a seek each halves the way to the goal, since it is the frames just before the goal that will be
// wanted. A seek to an --until does not know how far it has to go.
static bool wants_keyframe(const Timeline *timeline, bool begins_turn) {
    const Keyframe *last = keyframes_find(&timeline->keyframes, present(timeline));
    if (!last) return true;
    int gap = present(timeline) - snapshot_frame(last->snapshot);
    if (begins_turn && gap >= (last->begins_turn ? SMALLEST_KEYFRAME_GAP : 1)) return true;
    int remaining = timeline->is_seeking && !timeline->until.kind ? timeline->goal - present(timeline) : 0;
    return gap >= remaining && gap >= (timeline->is_scrubbing ? SMALLEST_KEYFRAME_GAP : KEYFRAME_GAP);
}

static void note_frame(Timeline *timeline) {
    Session *session = timeline->session;
    note_outcome(timeline);
    bool begins_turn = note_turn(timeline);
    if (!session_allows_snapshots(session) || session_is_over(session) ||
        !wants_keyframe(timeline, begins_turn))
        return;
    if (heap_extent(session->heap) > KEYFRAMES_MOST_BYTES / 2) return;
    keyframes_add(&timeline->keyframes, (Keyframe){.snapshot = session_snapshot(session),
                                                   .begins_turn = begins_turn,
                                                   .bot = timeline->launch->bot,
                                                   .decided_at = timeline->decided_at});
}

static void run_frame(Timeline *timeline, FrameInput input) {
    launch_step(timeline->launch, timeline->session, input);
    note_frame(timeline);
}

void timeline_forget_from(Timeline *timeline, int frame) {
    keyframes_drop_from(&timeline->keyframes, frame);
    while (arrlen(timeline->turn_frames) > 0 && arrlast(timeline->turn_frames) >= frame)
        (void)arrpop(timeline->turn_frames);
}

static void set_bookmark(Timeline *timeline, int frame, int decided_at) {
    timeline->bookmark = (Bookmark){frame, decided_at};
    timeline->ends_at = NEVER;
}

static void set_bookmark_here(Timeline *timeline) {
    set_bookmark(timeline, present(timeline), timeline->decided_at);
}

void timeline_step(Timeline *timeline, FrameInput input) {
    run_frame(timeline, input);
    if (session_allows_snapshots(timeline->session)) heap_images_add_spares(timeline->session->heap);
    set_bookmark_here(timeline);
}

void timeline_take_over(Timeline *timeline) {
    session_leave_replay(timeline->session);
    timeline_forget_from(timeline, present(timeline) + 1);
    set_bookmark_here(timeline);
}

// Nothing is known of what the battle uses after the present frame.
void timeline_note_change(Timeline *timeline, int first_use, bool files_came_or_went) {
    timeline_forget_from(timeline, min_int(first_use, present(timeline) + 1));
    timeline->is_stale |= first_use != NEVER;
    if (timeline->is_stale) dodger_free(&timeline->launch->dodger); // its plan was for the old scripts
    if (!files_came_or_went) return;
    if (!timeline->is_stale) files_refresh(timeline->session->files);
    FOR_EACH (keyframe, timeline->keyframes.all) keyframe->has_stale_folders = true;
}

int timeline_length(const Timeline *timeline) {
    const Session *session = timeline->session;
    return session_is_replaying(session) ? session->replay->frames : present(timeline);
}

// ---- Beginning a seek ----

static void aim_at(Timeline *timeline, int goal) {
    timeline->is_seeking = true;
    timeline->avoids_end = timeline->is_scrubbing = timeline->checks_digests = false;
    timeline->goal = goal;
    timeline->until = (Until){0};
}

static void start_session(Timeline *timeline, Session *session, int goal) {
    timeline_forget_from(timeline, 0);
    session_close(timeline->session);
    timeline->session = session;
    session->battle->scene->records_call_sites = timeline->records_call_sites;
    session->context->keep_going = timeline->keep_going;
    session->context->supervisor = timeline->supervisor;
    timeline->decided_at = NEVER;
    timeline->is_stale = false;
    aim_at(timeline, goal);
    launch_start(timeline->launch, session);
    note_frame(timeline);
}

static bool begin_afresh(Timeline *timeline, int goal, Error *error) {
    Session *session = launch_open(timeline->launch, timeline->launch->setup.replay, error);
    if (!session) return false;
    set_bookmark(timeline, goal, NEVER);
    start_session(timeline, session, goal);
    return true;
}

bool timeline_begin(Timeline *timeline, Error *error) {
    Launch *launch = timeline->launch;
    launch->setup.allows_snapshots = true;
    launch->setup.tracks_file_uses = launch->watches;
    if (!begin_afresh(timeline, launch->start_at, error)) return false;
    if (launch->until.kind) timeline_run_until(timeline, launch->until);
    return true;
}

void timeline_run_until(Timeline *timeline, Until until) {
    aim_at(timeline, present(timeline) + UNTIL_FRAMES);
    timeline->until = until;
}

void timeline_end(Timeline *timeline) {
    keyframes_free(&timeline->keyframes);
    heap_images_free_spares();
    arrfree(timeline->turn_frames);
    session_close(timeline->session);
    replay_free(&timeline->history);
}

// All that is known of the battle, which may reach beyond the present frame. The digests are left out, since
// an edit is meant to make a difference.
static Replay copy_history(const Timeline *timeline) {
    const Session *session = timeline->session;
    Replay history = replay_copy(session_is_replaying(session) ? session->replay : &session->recording);
    arrfree(history.checkpoints);
    return history;
}

static void keep_history(Timeline *timeline, Replay history) {
    replay_free(&timeline->history);
    timeline->history = history;
}

// Takes ownership of the history. The log's lines were printed when their frames first ran, so a seek prints
// none.
static bool replay_from_start(Timeline *timeline, Replay history, int goal, Error *error) {
    detach_saves(timeline);
    Session *session = launch_open(timeline->launch, &history, error);
    if (!session) {
        timeline->is_seeking = false;
        replay_free(&history);
        return false;
    }
    keep_history(timeline, history);
    session->replay = &timeline->history;
    if (goal > 0) session->context->log.listen = NULL;
    start_session(timeline, session, goal);
    return true;
}

bool timeline_begin_from(Timeline *timeline, Replay replay, Error *error) {
    timeline->launch->setup.allows_snapshots = true;
    set_bookmark(timeline, replay.frames, NEVER);
    timeline->checks_digests = replay_from_start(timeline, replay, replay.frames, error);
    if (!timeline->checks_digests) timeline_settle_saves(timeline);
    return timeline->checks_digests;
}

// The player may have taken the keys from the bot since.
static void restore(Timeline *timeline, const Keyframe *keyframe) {
    Launch *launch = timeline->launch;
    BotKind kind = launch->bot.kind;
    session_restore(timeline->session, keyframe->snapshot);
    if (keyframe->has_stale_folders) files_refresh(timeline->session->files);
    launch->bot = keyframe->bot;
    launch->bot.kind = kind;
    launch->has_told_failure = false;
    timeline->decided_at = keyframe->decided_at;
    timeline->is_stale = false;
}

// With `may_run_on`, it goes on from the present if no keyframe is nearer.
static bool seek_to(Timeline *timeline, int goal, bool may_run_on, Error *error) {
    Session *session = timeline->session;
    const Keyframe *keyframe = keyframes_find(&timeline->keyframes, goal);
    if (!keyframe) return replay_from_start(timeline, copy_history(timeline), goal, error);
    if (session->replay != &timeline->history || !session_is_replaying(session))
        keep_history(timeline, copy_history(timeline));
    detach_saves(timeline);
    session_leave_replay(session);
    session->context->log.listen = NULL;
    bool runs_on = may_run_on && !timeline->is_stale && !session_is_over(session) &&
                   present(timeline) <= goal && present(timeline) >= snapshot_frame(keyframe->snapshot);
    if (!runs_on) restore(timeline, keyframe);
    session_follow_replay(session, &timeline->history);
    aim_at(timeline, goal);
    return true;
}

bool timeline_reload(Timeline *timeline, Error *error) {
    timeline->ends_at = NEVER;
    if (!seek_to(timeline, timeline->bookmark.frame, false, error)) return false;
    timeline->avoids_end = true;
    return true;
}

bool timeline_reload_turn(Timeline *timeline, int turn, Error *error) {
    if (turn <= arrlen(timeline->turn_frames))
        timeline_forget_from(timeline, timeline->turn_frames[turn - 1]);
    timeline->ends_at = NEVER;
    if (!seek_to(timeline, timeline->bookmark.frame, false, error)) return false;
    timeline->until = (Until){.kind = UNTIL_TURN, .turn = turn};
    return true;
}

bool timeline_rewind(Timeline *timeline, int frame, Error *error) {
    set_bookmark(timeline, frame, timeline->decided_at <= frame ? timeline->decided_at : NEVER);
    return seek_to(timeline, frame, true, error);
}

bool timeline_scrub(Timeline *timeline, int frame, Error *error) {
    if (!timeline_rewind(timeline, frame, error)) return false;
    timeline->is_scrubbing = true;
    return true;
}

bool timeline_undo_action(Timeline *timeline, Error *error) {
    mem_free(arrpop(timeline->session->recording.actions).text);
    return seek_to(timeline, present(timeline), false, error);
}

bool timeline_rebuild(Timeline *timeline, Error *error) {
    return replay_from_start(timeline, copy_history(timeline), present(timeline), error);
}

static void keep_only_start(Replay *replay) {
    Replay start = {.start = replay->start, .saves = replay->saves};
    replay->saves = NULL;
    replay_free(replay);
    *replay = start;
}

bool timeline_restart(Timeline *timeline, bool keeps_saves, Error *error) {
    const Launch *launch = timeline->launch;
    if (keeps_saves && !launch->setup.replay) {
        timeline_settle_saves(timeline);
        return begin_afresh(timeline, 0, error);
    }
    Replay history = copy_history(timeline);
    if (!launch_plays_replay(launch)) keep_only_start(&history);
    if (launch->chose_profile) history.start.profile = launch->setup.start.profile;
    set_bookmark(timeline, 0, NEVER);
    return replay_from_start(timeline, history, 0, error);
}

// ---- Ending a seek ----

// A death is an end already, though its game over screen goes on for a while.
static int earlier_end(const Timeline *timeline) {
    const Session *session = timeline->session;
    if (!timeline->avoids_end || session_has_failed(session)) return NEVER;
    if (timeline->decided_at < timeline->bookmark.decided_at) return timeline->decided_at;
    return session_is_over(session) && present(timeline) < timeline->goal ? present(timeline) : NEVER;
}

static bool end_seek(Timeline *timeline, Error *error) {
    int end = earlier_end(timeline);
    if (end != NEVER && end > 0) {
        timeline->ends_at = end;
        return seek_to(timeline, end - 1, false, error);
    }
    Session *session = timeline->session;
    timeline->is_seeking = timeline->is_scrubbing = false;
    if (timeline->until.kind && !session_has_failed(session)) set_bookmark_here(timeline);
    session->context->log.listen = timeline->launch->setup.listen;
    if (!session_has_failed(session) && !timeline->protects_saves) attach_saves(timeline);
    return true;
}

static bool has_diverged(const Timeline *timeline) {
    return timeline->checks_digests && timeline->session->first_difference >= 0;
}

bool timeline_seek(Timeline *timeline, double seconds, Error *error) {
    double deadline = os_monotonic_seconds() + seconds;
    while (present(timeline) < timeline->goal && launch_continues(timeline->launch, timeline->session) &&
           !until_is_reached(&timeline->until, timeline->session->battle) && !has_diverged(timeline)) {
        if (os_monotonic_seconds() > deadline) return true;
        run_frame(timeline, (FrameInput){0});
    }
    if (has_diverged(timeline)) return error_set(error, "the battle no longer goes the same way");
    return end_seek(timeline, error);
}
