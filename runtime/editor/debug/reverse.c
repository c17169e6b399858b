// Stepping back, and continuing in reverse. Earlier frames are replayed from a snapshot, a longer stretch
// each time, until one holds a step that fits. The last such step is then reached by replaying its frame
// again.
#include "editor/debug/state.h"

#include <math.h>

static bool begin(Debugger *debugger, ReverseGoal goal) {
    const Log *log = &debugged_session(debugger)->context->log;
    Moment now = present_moment(debugger);
    debugger->reverse = (Reverse){.phase = REVERSE_WANTED,
                                  .goal = goal,
                                  .from = present_call_place(debugger),
                                  .failed_line = log->failure.line,
                                  .first_frame = now.frame,
                                  .end = debugger->is_in_step ? now.step : now.step + 1};
    debugger->is_stopped = false;
    return true;
}

bool on_step_back(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    return begin(debugger, debugger->is_in_step ? TO_PREVIOUS_LINE : TO_FAILED_LINE);
}

bool on_reverse_continue(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    return begin(debugger, TO_BREAKPOINT);
}

// ---- At each step ----

// The mirror of stepping over. From a coroutine's first line, it goes to the one that started it.
static bool is_previous_line(Debugger *debugger) {
    ScriptHost *host = debugged_host(debugger);
    const CallPlace *from = &debugger->reverse.from;
    if (host_step_count(host) < from->coroutine) return true;
    return host_coroutine(host) == from->coroutine && host_call_depth(host, from->depth + 1) <= from->depth;
}

// An error need not be on a line that has a step. The last one that ran then serves.
static bool fits(Debugger *debugger) {
    Reverse *reverse = &debugger->reverse;
    switch (reverse->goal) {
    case TO_PREVIOUS_LINE: return is_previous_line(debugger);
    case TO_BREAKPOINT: return breakpoint_hit(debugger, false) != 0;
    case TO_FAILED_LINE: break;
    }
    bool is_exact = debugger->line == reverse->failed_line;
    reverse->is_exact |= is_exact;
    return is_exact || !reverse->is_exact;
}

static bool search_step(Debugger *debugger, Moment now) {
    Reverse *reverse = &debugger->reverse;
    if (now.step >= reverse->end) return false;
    if (debugger->line > 0 && now.frame >= reverse->first_frame && fits(debugger)) reverse->found = now;
    repeat_changes(debugger);
    return true;
}

static void arrive(Debugger *debugger, Moment now) {
    Reverse *reverse = &debugger->reverse;
    const char *reason = reverse->goal == TO_BREAKPOINT ? "breakpoint" : "step";
    reverse->phase = REVERSE_NONE;
    debugger->has_shown_failure = false;
    drop_changes_from(debugger, now.step + 1);
    stop_battle(debugger, reverse->found.step ? reason : "entry", 0);
}

bool reverse_take_step(Debugger *debugger) {
    Reverse *reverse = &debugger->reverse;
    Moment now = present_moment(debugger);
    if (reverse->phase == REVERSE_WANTED) return false;
    if (reverse->phase == REVERSE_SEARCHING) return search_step(debugger, now);
    repeat_changes(debugger);
    if (debugger->line > 0 && now.step >= reverse->found.step && now.frame >= reverse->found.frame)
        arrive(debugger, now);
    return reverse->phase != REVERSE_WANTED;
}

// ---- Between frames ----

// Frame 0 is the battle's start, which only a new session can run again.
static bool replay_frames(Debugger *debugger, int first, int last, Error *error) {
    Timeline *timeline = debugger->timeline;
    if (first == 0) timeline_forget_from(timeline, 0);
    if (!timeline_scrub(timeline, max_int(first - 1, 0), error)) return false;
    while (timeline->is_seeking)
        if (!timeline_seek(timeline, INFINITY, error)) return false;
    while (session_frame(timeline->session) < last && !session_is_over(timeline->session))
        timeline_step(timeline, (FrameInput){0});
    return true;
}

// Leaves `found` at the battle's start if nothing fits.
static bool search(Debugger *debugger, Error *error) {
    Reverse *reverse = &debugger->reverse;
    reverse->phase = REVERSE_SEARCHING;
    for (int last = reverse->first_frame, length = 1; !reverse->found.step && last >= 0; length *= 2) {
        reverse->first_frame = max_int(last - length + 1, last > 0);
        if (!replay_frames(debugger, reverse->first_frame, last, error)) return false;
        last = reverse->first_frame - 1;
    }
    return true;
}

static bool search_and_return(Debugger *debugger, Error *error) {
    Reverse *reverse = &debugger->reverse;
    if (!search(debugger, error)) return false;
    reverse->phase = REVERSE_RETURNING;
    return replay_frames(debugger, reverse->found.frame, reverse->found.frame, error);
}

void reverse_go_back(Debugger *debugger) {
    Timeline *timeline = debugger->timeline;
    Until until = timeline->is_seeking ? timeline->until : (Until){0};
    Error error = {0};
    if (debugger->play) debugged_set_seeking(debugger->play, true);
    if (!search_and_return(debugger, &error)) {
        send_output(debugger, "stderr", "the battle cannot be replayed: %s", error_text(&error).text);
        debugger->is_leaving = true;
    } else if (debugger->reverse.phase == REVERSE_RETURNING) {
        send_output(debugger, "stderr",
                    "the mod's files have changed, so the battle no longer goes the same way");
        debugger->reverse.phase = REVERSE_NONE;
        debugger->step_mode = STEP_PAUSE;
        debugger->frames_until_pause = 1;
    }
    if (until.kind) timeline_run_until(timeline, until);
    if (debugger->play) debugged_set_seeking(debugger->play, false);
}
