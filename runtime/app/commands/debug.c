#include "app/commands/commands.h"

#include "base/containers.h"
#include "editor/debug/debugger.h"
#include "frontend/picker/preview_job.h"
#include "platform/window.h"

static bool can_debug(const Launch *launch, bool is_headless, Error *error) {
    if (launch->json) return error_set(error, "--json cannot be used while debugging");
    return is_headless || window_has_display() ||
           error_set(error, "there is no display for a window; launch with \"headless\": true");
}

// In the window, the player is asked which encounter if there are several.
static bool read_launch(const LaunchRequest *request, Arguments *arguments, Launch *launch, Error *error) {
    if (!arguments_parse(&play_command, (int)arrlen(request->words), request->words, arguments, error) ||
        launch_read(launch, arguments, error) != EXIT_DONE || !can_debug(launch, request->is_headless, error))
        return false;
    bool may_ask = !request->is_headless && !launch->setup.start.encounter[0];
    ExitStatus status = launch_choose_encounter(launch, error);
    return status == EXIT_DONE || (may_ask && status == EXIT_USAGE);
}

// Returns whether the request was good.
static bool try_launch(Debugger *debugger, const LaunchRequest *request, ExitStatus *status) {
    Arguments arguments = {0};
    Launch launch = {0};
    Error error = {0};
    bool is_good = read_launch(request, &arguments, &launch, &error);
    if (!is_good)
        debugger_refuse_launch(debugger, &error);
    else if (debugger_accept_launch(debugger, &launch))
        *status =
            request->is_headless ? debugger_run_headless(debugger) : play_in_window(&launch, &arguments);
    launch_free(&launch);
    arguments_free(&arguments);
    return is_good;
}

// The editor is told how the battle ended. The program's own status is only about the connection.
static ExitStatus debug_main(const Arguments *arguments) {
    (void)arguments;
    preview_job_resume_child();
    Debugger *debugger = debugger_open(stdin, stdout);
    ExitStatus status = EXIT_DONE;
    for (LaunchRequest request; debugger_await_launch(debugger, &request);)
        if (try_launch(debugger, &request, &status)) break;
    Error error;
    return debugger_close(debugger, status, &error) ? EXIT_DONE : print_problem(&error, EXIT_MOD_FAILED);
}

const Command debug_command = {
    .name = "debug",
    .operands = "",
    .summary = "Let an editor stop a battle at a line, show its variables, and step forwards or back.",
    .main = debug_main,
};
