// Decides, at each step, whether the battle stops there.
#include "editor/debug/state.h"

#include <limits.h>

// Requests are taken at the start of each frame, and now and then within one that is very long.
enum { STEPS_BETWEEN_POLLS = 1 << 20 };
// When the editor leaves, the frame may end by itself, so that what the mod saves is whole.
enum { MOST_STEPS_AFTER_LEAVING = 1 << 22 };

// ---- Being stopped ----

static void announce_stop(Debugger *debugger, const char *reason, int breakpoint) {
    const Log *log = &debugged_session(debugger)->context->log;
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "reason", reason);
    cJSON_AddNumberToObject(body, "threadId", THREAD_ID);
    cJSON_AddTrueToObject(body, "allThreadsStopped");
    if (breakpoint) cJSON_AddItemToObject(body, "hitBreakpointIds", cJSON_CreateIntArray(&breakpoint, 1));
    if (log->failed) cJSON_AddItemToObject(body, "text", json_text(log->failure.message));
    char *description = mem_format("Paused at frame %d", present_moment(debugger).frame);
    cJSON_AddStringToObject(body, "description", description);
    mem_free(description);
    send_event(debugger, "stopped", body);
}

static void serve_while_stopped(Debugger *debugger) {
    const Session *session = debugged_session(debugger);
    char *note = mem_format("Stopped %sat frame %d", session_has_failed(session) ? "by an error " : "",
                            session_frame(session));
    while (debugger->is_stopped && !debugger->is_leaving) {
        if (!debugger->play || !inbox_is_empty(debugger->inbox))
            take_request(debugger);
        else if (!debugged_show_stop(debugger->play, note))
            debugger->is_leaving = true;
    }
    mem_free(note);
}

void stop_battle(Debugger *debugger, const char *reason, int breakpoint) {
    debugger->is_stopped = true;
    debugger->step_mode = STEP_RUN;
    announce_stop(debugger, reason, breakpoint);
    serve_while_stopped(debugger);
    debugger->is_stopped = false;
    variable_lists_clear(debugger);
    work_restart_clock(debugged_session(debugger)->context);
    if (debugger->play) debugged_resume(debugger->play);
}

// ---- Going on ----

CallPlace present_call_place(Debugger *debugger) {
    ScriptHost *host = debugged_host(debugger);
    return (CallPlace){host_coroutine(host), host_entry_step(host),
                       max_int(host_call_depth(host, INT_MAX), 1)};
}

static bool go_on(Debugger *debugger, StepMode step_mode) {
    debugger->is_stopped = false;
    debugger->step_mode = step_mode;
    debugger->stepped_from = present_call_place(debugger);
    host_follow_coroutine(debugged_host(debugger));
    return true;
}

bool on_continue(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)error;
    cJSON_AddTrueToObject(body, "allThreadsContinued");
    return go_on(debugger, STEP_RUN);
}

bool on_next(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    return go_on(debugger, STEP_OVER);
}

bool on_step_in(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    return go_on(debugger, STEP_IN);
}

bool on_step_out(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    return go_on(debugger, STEP_OUT);
}

bool on_pause(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body;
    if (debugger->only_runs) return error_set(error, "the battle was started without debugging");
    if (debugger->is_stopped) return true;
    debugger->step_mode = STEP_PAUSE;
    debugger->frames_until_pause = 2;
    if (debugger->play) debugged_resume(debugger->play); // only a frame that runs can be stopped in
    return true;
}

// ---- At each step ----

// A step over a yield stays with its coroutine, however many frames pass before that is resumed.
static bool has_come_out_to(Debugger *debugger, int depth) {
    ScriptHost *host = debugged_host(debugger);
    const CallPlace *from = &debugger->stepped_from;
    if (host_coroutine(host) == from->coroutine)
        return host_call_depth(host, depth + 1) <= depth ||
               (!from->coroutine && host_entry_step(host) != from->entry);
    if (!from->coroutine) return false;
    CoroutineStatus status = host_followed_coroutine(host);
    return status == COROUTINE_ENDED || (status == COROUTINE_SUSPENDED && depth == 0);
}

// NULL to go on. A pause waits for a line of a script, but not if a whole frame passes without one.
static const char *reason_to_stop(Debugger *debugger) {
    if (debugger->line == 0)
        return debugger->step_mode == STEP_PAUSE && --debugger->frames_until_pause == 0 ? "pause" : NULL;
    switch (debugger->step_mode) {
    case STEP_RUN: break;
    case STEP_ENTRY: return "entry";
    case STEP_PAUSE: return "pause";
    case STEP_IN: return "step";
    case STEP_OVER: return has_come_out_to(debugger, debugger->stepped_from.depth) ? "step" : NULL;
    case STEP_OUT: return has_come_out_to(debugger, debugger->stepped_from.depth - 1) ? "step" : NULL;
    }
    return NULL;
}

// As after a rewind or a reload in the window. The start of a battle is a seek too, to frame 0.
static bool is_in_seek(const Debugger *debugger) {
    return debugger->timeline->is_seeking && debugger->timeline->goal > 0;
}

static bool take_step(Debugger *debugger) {
    if (debugger->is_leaving) return ++debugger->steps_since_leaving < MOST_STEPS_AFTER_LEAVING;
    if (debugger->reverse.phase != REVERSE_NONE) return reverse_take_step(debugger);
    if (is_in_seek(debugger)) {
        repeat_changes(debugger);
        return true;
    }
    if (debugger->changes) drop_changes_from(debugger, present_moment(debugger).step);
    if (debugger->line == 0 || ++debugger->unpolled_steps >= STEPS_BETWEEN_POLLS)
        take_waiting_requests(debugger);
    int breakpoint = breakpoint_hit(debugger, true);
    const char *reason = breakpoint ? "breakpoint" : reason_to_stop(debugger);
    if (reason && !debugger->is_leaving) stop_battle(debugger, reason, breakpoint);
    return debugger->reverse.phase == REVERSE_NONE;
}

bool on_script_step(void *self, int line) {
    Debugger *debugger = self;
    if (debugger->launch->dodger.is_searching) return true;
    Heap *heap = mem_use_heap(NULL);
    debugger->line = line;
    debugger->is_in_step = true;
    bool goes_on = take_step(debugger);
    debugger->is_in_step = false;
    mem_use_heap(heap);
    return goes_on;
}

// ---- Errors, and the time between frames ----

static void show_failure(Debugger *debugger) {
    const Log *log = &debugged_session(debugger)->context->log;
    if (debugger->has_shown_failure || debugger->is_leaving || debugger->reverse.phase != REVERSE_NONE)
        return;
    debugger->has_shown_failure = true;
    send_output(debugger, "stderr", "%s", error_text(&log->failure).text);
    if (!debugger->ignores_errors && !debugger->only_runs) stop_battle(debugger, "exception", 0);
}

void on_script_failure(void *self) {
    Debugger *debugger = self;
    if (debugger->launch->dodger.is_searching || is_in_seek(debugger)) return;
    Heap *heap = mem_use_heap(NULL);
    show_failure(debugger);
    mem_use_heap(heap);
}

// A failure that no script raised, such as a missing wave, is first noticed here.
static void stop_if_due(Debugger *debugger) {
    const Session *session = debugged_session(debugger);
    if (session_has_failed(session))
        show_failure(debugger);
    else
        debugger->has_shown_failure = false;
    bool is_idle = debugger->play && !play_can_step(debugger->play) && !debugger->timeline->is_seeking;
    if (is_idle && debugger->step_mode == STEP_PAUSE && !debugger->is_leaving)
        stop_battle(debugger, "pause", 0);
}

void between_frames(void *self) {
    Debugger *debugger = self;
    if (debugger->reverse.phase == REVERSE_NONE) stop_if_due(debugger);
    while (debugger->reverse.phase == REVERSE_WANTED && !debugger->is_leaving) {
        reverse_go_back(debugger);
        if (debugger->reverse.phase == REVERSE_NONE) stop_if_due(debugger);
    }
    // While frames run, requests wait for the next step, where a change can be recorded.
    const PlayState *play = debugger->play;
    if (debugger->only_runs || (play && (!play_can_step(play) || play_is_paused(play))))
        take_waiting_requests(debugger);
    if (play && debugger->is_leaving) debugger->play->is_leaving = true;
}
