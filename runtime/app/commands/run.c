#include "app/commands/commands.h"

#include "app/cli/video_output.h"
#include "base/terminal.h"
#include "files/saves.h"
#include "session/report.h"

static void print_summary(const Session *session) {
    Buffer summary = {0};
    report_summarise(session, &summary);
    print_line(stderr, "%s", summary.data);
    buffer_free(&summary);
}

static ExitStatus run_to_end(Launch *launch, Session *session, VideoOutput *video) {
    while (launch_continues(launch, session) && !until_is_reached(&launch->until, session->battle)) {
        launch_step(launch, session, (FrameInput){0});
        if (!video_output_add_frame(video)) break;
    }
    launch->has_arrived = until_is_reached(&launch->until, session->battle);
    bool has_video = video_output_end(video, session);
    ExitStatus status = launch_finish(launch, session);
    if (!launch->json && !session_has_failed(session)) print_summary(session);
    return has_video ? status : EXIT_MOD_FAILED;
}

static ExitStatus run_battle(Launch *launch, VideoOutput *video) {
    Error error = {0};
    Session *session = launch_begin(launch, &error);
    ExitStatus status = session && video_output_begin(video, session, &error)
                            ? run_to_end(launch, session, video)
                            : launch_fail(launch, &error, EXIT_MOD_FAILED);
    session_close(session);
    return status;
}

ExitStatus run_headless(Launch *launch, const Arguments *arguments) {
    Error error = {0};
    VideoOutput video;
    launch_limit_frames(launch);
    if (!video_output_read(&video, arguments, launch, &error)) return launch_fail(launch, &error, EXIT_USAGE);
    launch->setup.saves = saves_create(launch->data_folder);
    ExitStatus status = run_battle(launch, &video);
    saves_destroy(launch->setup.saves);
    return status;
}

static ExitStatus run_main(const Arguments *arguments) {
    Launch launch;
    Error error = {0};
    ExitStatus status = launch_read(&launch, arguments, &error);
    if (status == EXIT_DONE) status = launch_choose_encounter(&launch, &error);
    status = status == EXIT_DONE ? run_headless(&launch, arguments) : launch_fail(&launch, &error, status);
    launch_free(&launch);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "MOD",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Run a battle headless, as fast as it goes.",
    .options = {launch_options, wave_options, video_options, mod_options},
    .main = run_main,
};
