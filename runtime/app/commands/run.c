#include "app/commands/commands.h"

#include "base/terminal.h"
#include "files/saves.h"
#include "session/report.h"

enum { DEFAULT_FRAMES = 60 * FRAMES_PER_SECOND };

static void print_summary(const Session *session) {
    Buffer summary = {0};
    report_summarise(session, &summary);
    print_line(stderr, "%s", summary.data);
    buffer_free(&summary);
}

static int default_frames(const Launch *launch) {
    if (launch->until.kind) return UNTIL_FRAMES;
    return launch->setup.replay ? launch->replay.frames : DEFAULT_FRAMES;
}

static ExitStatus run_battle(Launch *launch) {
    Error error = {0};
    Session *session = launch_begin(launch, &error);
    if (!session) return launch_fail(launch, &error, EXIT_MOD_FAILED);
    if (launch->frames == ENDLESS) launch->frames = default_frames(launch);
    while (launch_continues(launch, session) && !until_is_reached(&launch->until, session->battle))
        launch_step(launch, session, (InputSnapshot){0});
    launch->has_arrived = until_is_reached(&launch->until, session->battle);
    ExitStatus status = launch_finish(launch, session);
    if (!launch->json && !session_has_failed(session)) print_summary(session);
    session_close(session);
    return status;
}

ExitStatus run_headless(Launch *launch) {
    launch->setup.saves = saves_create(launch->data_folder);
    ExitStatus status = run_battle(launch);
    saves_destroy(launch->setup.saves);
    return status;
}

static ExitStatus run_main(const Arguments *arguments) {
    Launch launch;
    Error error = {0};
    ExitStatus status = launch_read(&launch, arguments, &error);
    if (status == EXIT_DONE) status = launch_choose_encounter(&launch, &error);
    status = status == EXIT_DONE ? run_headless(&launch) : launch_fail(&launch, &error, status);
    launch_free(&launch);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "MOD",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Run a battle headless, as fast as it goes.",
    .options = {launch_options, mod_options},
    .main = run_main,
};
