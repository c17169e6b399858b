#include "session/timeline.h"

#include "base/containers.h"
#include "files/saves.h"
#include "platform/os.h"
#include "scene/scene.h"

#include <cjson/cJSON.h>

static Saves *lasting_saves(const Timeline *timeline) {
    return timeline->launch->setup.replay ? NULL : timeline->launch->setup.saves;
}

static void keep_former_saves(Timeline *timeline) {
    Saves *saves = lasting_saves(timeline);
    if (!saves || timeline->former_saves) return;
    saves_flush(saves, NULL);
    timeline->former_saves = saves_snapshot(saves);
}

static void attach_saves(Timeline *timeline) {
    Error error = {0};
    if (timeline->former_saves && !saves_attach(lasting_saves(timeline), &error))
        log_warn(&timeline->session->context->log, "%s", error.message);
    cJSON_Delete(timeline->former_saves);
    timeline->former_saves = NULL;
}

void timeline_settle_saves(Timeline *timeline) {
    if (timeline->former_saves) saves_restore(lasting_saves(timeline), timeline->former_saves, NULL);
    attach_saves(timeline);
}

// A revival undoes a death.
static void note_outcome(Timeline *timeline) {
    if (timeline->session->battle->outcome == OUTCOME_RUNNING)
        timeline->decided_at = NEVER;
    else if (timeline->decided_at == NEVER)
        timeline->decided_at = session_frame(timeline->session);
}

static void begin_seek(Timeline *timeline, Session *session, int goal) {
    session_close(timeline->session);
    timeline->session = session;
    session->battle->scene->records_call_sites = timeline->records_call_sites;
    session->context->keep_going = timeline->keep_going;
    session->context->supervisor = timeline->supervisor;
    timeline->is_seeking = true;
    timeline->avoids_end = false;
    timeline->goal = goal;
    timeline->decided_at = NEVER;
    launch_start(timeline->launch, session);
    note_outcome(timeline);
}

static bool begin_afresh(Timeline *timeline, int goal, Error *error) {
    Session *session = launch_open(timeline->launch, timeline->launch->setup.replay, error);
    if (!session) return false;
    timeline->bookmark = (Bookmark){goal, NEVER};
    timeline->ends_at = NEVER;
    begin_seek(timeline, session, goal);
    return true;
}

bool timeline_begin(Timeline *timeline, Error *error) {
    return begin_afresh(timeline, timeline->launch->start_at, error);
}

void timeline_end(Timeline *timeline) {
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

// Takes the tape. Frames that have been heard once pass in silence.
static bool replay_to(Timeline *timeline, Replay history, int goal, Error *error) {
    keep_former_saves(timeline);
    Session *session = launch_open(timeline->launch, &history, error);
    if (!session) {
        timeline->is_seeking = false;
        replay_free(&history);
        return false;
    }
    replay_free(&timeline->history);
    timeline->history = history;
    session->replay = &timeline->history;
    if (goal > 0) session->context->log.listen = NULL;
    begin_seek(timeline, session, goal);
    return true;
}

bool timeline_reload(Timeline *timeline, Error *error) {
    timeline->ends_at = NEVER;
    if (!replay_to(timeline, copy_history(timeline), timeline->bookmark.frame, error)) return false;
    timeline->avoids_end = true;
    return true;
}

bool timeline_rewind(Timeline *timeline, int frame, Error *error) {
    timeline->ends_at = NEVER;
    timeline->bookmark = (Bookmark){frame, timeline->decided_at <= frame ? timeline->decided_at : NEVER};
    return replay_to(timeline, copy_history(timeline), frame, error);
}

bool timeline_rebuild(Timeline *timeline, Error *error) {
    return replay_to(timeline, copy_history(timeline), session_frame(timeline->session), error);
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
    if (!launch->setup.replay) keep_only_start(&history);
    if (launch->chose_profile) history.start.profile = launch->setup.start.profile;
    timeline->bookmark = (Bookmark){0, NEVER};
    timeline->ends_at = NEVER;
    return replay_to(timeline, history, 0, error);
}

static void run_frame(Timeline *timeline, InputSnapshot input) {
    launch_step(timeline->launch, timeline->session, input);
    note_outcome(timeline);
}

// A death is an end already, though its game over screen goes on for a while.
static int earlier_end(const Timeline *timeline) {
    const Session *session = timeline->session;
    if (!timeline->avoids_end || session_has_failed(session)) return NEVER;
    if (timeline->decided_at < timeline->bookmark.decided_at) return timeline->decided_at;
    return session_is_over(session) && session_frame(session) < timeline->goal ? session_frame(session)
                                                                               : NEVER;
}

static bool end_seek(Timeline *timeline, Error *error) {
    int end = earlier_end(timeline);
    if (end != NEVER && end > 0) {
        timeline->ends_at = end;
        return replay_to(timeline, copy_history(timeline), end - 1, error);
    }
    Session *session = timeline->session;
    timeline->is_seeking = false;
    session->context->log.listen = timeline->launch->setup.listen;
    if (!session_has_failed(session)) attach_saves(timeline);
    return true;
}

bool timeline_seek(Timeline *timeline, double seconds, Error *error) {
    double deadline = os_monotonic_seconds() + seconds;
    while (session_frame(timeline->session) < timeline->goal &&
           launch_continues(timeline->launch, timeline->session)) {
        if (os_monotonic_seconds() > deadline) return true;
        run_frame(timeline, (InputSnapshot){0});
    }
    return end_seek(timeline, error);
}

void timeline_step(Timeline *timeline, InputSnapshot input) {
    run_frame(timeline, input);
    timeline->bookmark = (Bookmark){session_frame(timeline->session), timeline->decided_at};
    timeline->ends_at = NEVER;
}

void timeline_take_over(Timeline *timeline) {
    session_leave_replay(timeline->session);
    timeline->bookmark = (Bookmark){session_frame(timeline->session), timeline->decided_at};
    timeline->ends_at = NEVER;
}
