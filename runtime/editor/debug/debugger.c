// The life of a debugger: its launch, its battle and its end.
#include "editor/debug/state.h"

#include "files/saves.h"
#include "session/report.h"

#include <math.h>

static bool is_disconnect(const cJSON *message) {
    return strcmp(field_text(message, "command"), "disconnect") == 0;
}

Debugger *debugger_open(FILE *in, FILE *out) {
    Debugger *debugger = NEW(Debugger);
    *debugger =
        (Debugger){.inbox = inbox_open(in, is_disconnect), .out = out, .first_line = 1, .first_column = 1};
    return debugger;
}

bool debugger_await_launch(Debugger *debugger, LaunchRequest *request) {
    while (!debugger->launch_message && !debugger->is_leaving) take_request(debugger);
    *request = debugger->request;
    return debugger->launch_message != NULL;
}

static void answer_launch(Debugger *debugger, const Error *error) {
    send_response(debugger, debugger->launch_message, NULL, error);
    cJSON_Delete(debugger->launch_message);
    debugger->launch_message = NULL;
}

void debugger_refuse_launch(Debugger *debugger, const Error *error) {
    answer_launch(debugger, error);
}

// A line that is replayed was shown when it first ran.
static void show_log_line(void *self, const LogLine *line) {
    Debugger *debugger = self;
    if (debugger->is_looking || debugger->reverse.phase != REVERSE_NONE) return;
    if (line->kind == LOG_DEBUG)
        send_output(debugger, "stdout", "%s", line->text);
    else
        send_output(debugger, "stderr", "warning: %s", line->text);
}

static void end_battle(Debugger *debugger) {
    const Session *session = debugged_session(debugger);
    debugger->timeline = NULL;
    if (!session || debugger->has_disconnected) return;
    if (session->first_difference >= 0)
        send_output(debugger, "stderr", "the battle differs from the replay by frame %d",
                    session->first_difference);
    Buffer summary = {0};
    report_summarise(session, &summary);
    send_output(debugger, "console", "%s", summary.data);
    buffer_free(&summary);
}

static void attach_window(void *self, PlayState *play) {
    Debugger *debugger = self;
    debugger->play = play;
    if (play)
        debugger->timeline = &play->timeline;
    else
        end_battle(debugger);
}

bool debugger_accept_launch(Debugger *debugger, Launch *launch) {
    debugger->launch = launch;
    debugger->host_hooks = (HostDebugger){on_script_step, on_script_failure, debugger};
    debugger->play_hooks = (PlayDebugger){attach_window, between_frames, debugger};
    launch->debugger = &debugger->play_hooks;
    launch->setup.listen = show_log_line;
    launch->setup.listener = debugger;
    if (!debugger->only_runs) {
        launch->setup.host.debugger = &debugger->host_hooks;
        launch->setup.host.no_jit = true;
    }
    sources_open(debugger);
    answer_launch(debugger, NULL);
    while (!debugger->is_configured && !debugger->is_leaving) take_request(debugger);
    return !debugger->is_leaving;
}

// As in the window, --until is where debugging begins.
static bool run_timeline(Debugger *debugger, Timeline *timeline, Error *error) {
    Launch *launch = debugger->launch;
    if (!timeline_begin(timeline, error)) return false;
    between_frames(debugger);
    while (timeline->is_seeking)
        if (!timeline_seek(timeline, INFINITY, error)) return false;
    launch->has_arrived = until_is_reached(&launch->until, timeline->session->battle);
    between_frames(debugger);
    while (!debugger->is_leaving && launch_continues(launch, timeline->session)) {
        timeline_step(timeline, (FrameInput){0});
        between_frames(debugger);
    }
    return true;
}

ExitStatus debugger_run_headless(Debugger *debugger) {
    Launch *launch = debugger->launch;
    Timeline timeline = {.launch = launch};
    Error error = {0};
    ExitStatus status = EXIT_MOD_FAILED;
    debugger->timeline = &timeline;
    launch->setup.saves = saves_create(launch->data_folder);
    launch_limit_frames(launch);
    if (run_timeline(debugger, &timeline, &error)) {
        timeline_settle_saves(&timeline);
        status = launch_finish(launch, timeline.session);
    } else {
        send_output(debugger, "stderr", "%s", error_text(&error).text);
    }
    end_battle(debugger);
    timeline_end(&timeline);
    saves_destroy(launch->setup.saves);
    return status;
}

static void announce_end(Debugger *debugger, ExitStatus status) {
    cJSON *body = cJSON_CreateObject();
    cJSON_AddNumberToObject(body, "exitCode", status);
    send_event(debugger, "exited", body);
    send_event(debugger, "terminated", NULL);
}

bool debugger_close(Debugger *debugger, ExitStatus status, Error *error) {
    if (!debugger->has_disconnected) announce_end(debugger, status);
    while (!debugger->has_disconnected) {
        take_request(debugger);
        if (!debugger->launch_message) continue;
        debugger_refuse_launch(debugger, &(Error){.message = "debugging has ended"});
    }
    *error = debugger->broken_input;
    inbox_close(debugger->inbox);
    sources_close(debugger);
    breakpoints_free(&debugger->breakpoints);
    changes_free(debugger);
    strings_free(debugger->request.words);
    mem_free(debugger);
    return !error_is_set(error);
}
