#include "app/commands/commands.h"

#include "base/containers.h"
#include "frontend/picker/picker.h"
#include "frontend/picker/preview_job.h"
#include "frontend/picker/screens.h"
#include "platform/os.h"

static bool describe_mod(const Launch *launch, FoundMod *mod, Error *error) {
    const SessionSetup *setup = &launch->setup;
    Files *files = setup_open_mod(setup, error);
    if (!files) return false;
    char *path = os_absolute_path(setup->mod);
    *mod = (FoundMod){mem_string(files_mod_name(files)), path ? path : mem_string(setup->mod),
                      .encounters = files_encounters(files)};
    files_close(files);
    return true;
}

// False if the player would rather not play after all.
static bool ask_for_encounter(Frontend *frontend, Launch *launch, const FoundMod *mod) {
    StartState *start = &launch->setup.start;
    if (start->encounter[0]) return true;
    const char *encounter = mod->encounters[0];
    if (arrlen(mod->encounters) > 1) {
        gui_resume(&frontend->gui, false);
        encounter = encounter_screen_run(frontend, mod);
        if (!encounter) return false;
        selections_note_battle(&frontend->selections, mod->path, mod->name, encounter);
    }
    start_state_set_encounter(start, encounter);
    return true;
}

static ExitStatus play_mod(Launch *launch, const Arguments *arguments, const FoundMod *mod) {
    Error error = {0};
    FrontendOptions options;
    Frontend frontend;
    if (!read_frontend_options(arguments, &options, &error) || !frontend_open(&frontend, &options, &error))
        return launch_fail(launch, &error, EXIT_USAGE);
    ExitStatus status =
        ask_for_encounter(&frontend, launch, mod) ? frontend_play(&frontend, launch, mod->name) : EXIT_DONE;
    // The picker's battles would print into the editor's stream.
    if (frontend.display.dropped && !launch->debugger) picker_run(&frontend, NULL);
    frontend_close(&frontend);
    return status;
}

ExitStatus play_in_window(Launch *launch, const Arguments *arguments) {
    Error error = {0};
    FoundMod mod;
    if (!describe_mod(launch, &mod, &error)) return launch_fail(launch, &error, EXIT_MOD_FAILED);
    if (launch->frames == ENDLESS && launch->setup.replay && launch->json)
        launch->frames = launch->replay.frames;
    ExitStatus status = play_mod(launch, arguments, &mod);
    found_mod_free(&mod);
    return status;
}

static ExitStatus play_main(const Arguments *arguments) {
    preview_job_resume_child();
    Launch launch;
    Error error = {0};
    ExitStatus status = launch_read(&launch, arguments, &error);
    if (status == EXIT_DONE && launch.setup.start.encounter[0])
        status = launch_choose_encounter(&launch, &error);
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
    .options = {launch_options, wave_options, author_options, mod_options, window_options},
    .main = play_main,
};
