#include "app/commands/commands.h"

#include "app/play/performance.h"
#include "files/saves.h"
#include "platform/os.h"

const Option window_options[] = {
    {"--renderer", "KIND", "auto, opengl or software"},
    {0},
};

static Saves *open_saves(const Launch *launch) {
    char *usual = launch->data_folder ? NULL : os_data_folder();
    Saves *saves = saves_create(launch->data_folder ? launch->data_folder : usual);
    free(usual);
    return saves;
}

ExitStatus play_in_window(Launch *launch, const Arguments *arguments) {
    Error error = {0};
    Backend backend = BACKEND_AUTO;
    const char *renderer = arguments_text(arguments, "--renderer");
    Stage stage;
    if ((renderer && !backend_from_name(renderer, &backend, &error)) || !stage_open(&stage, backend, &error))
        return launch_fail(launch, &error, EXIT_USAGE);
    launch->setup.origin.keys = user_keys_with_gamepad();
    launch->setup.saves = open_saves(launch);
    if (launch->frames == ENDLESS && launch->setup.replay && launch->json)
        launch->frames = launch->replay.frames;
    ExitStatus status = perform(&stage, launch);
    saves_destroy(launch->setup.saves);
    stage_close(&stage);
    return status;
}

static ExitStatus play_main(const Arguments *arguments) {
    Launch launch;
    Error error = {0};
    ExitStatus status = launch_read(&launch, arguments, &error);
    if (status == EXIT_DONE) status = launch_choose_encounter(&launch, &error);
    status = status == EXIT_DONE ? play_in_window(&launch, arguments) : launch_fail(&launch, &error, status);
    launch_free(&launch);
    return status;
}

const Command play_command = {
    .name = "play",
    .operands = "MOD",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Play a battle in a window.",
    .options = {launch_options, mod_options, window_options},
    .main = play_main,
};
