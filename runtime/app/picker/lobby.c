#include "app/picker/lobby.h"

#include "app/cli/output.h"
#include "app/play/performance.h"
#include "platform/os.h"

const Option window_options[] = {
    {"--renderer", "KIND", "auto, opengl or software"},
    {0},
};

static bool open_window(Lobby *lobby, Error *error) {
    Backend backend = BACKEND_AUTO;
    const char *renderer = arguments_text(lobby->arguments, "--renderer");
    if (renderer && !backend_from_name(renderer, &backend, error)) return false;
    if (!stage_open(&lobby->stage, backend, error)) return false;
    if (gui_open(&lobby->gui, &lobby->stage, error)) return true;
    stage_close(&lobby->stage);
    return false;
}

bool lobby_open(Lobby *lobby, const Arguments *arguments, Error *error) {
    *lobby = (Lobby){.arguments = arguments};
    if (!open_window(lobby, error)) return false;
    const char *given = arguments_text(arguments, "--data-dir");
    lobby->data_folder = given ? mem_string(given) : os_data_folder();
    lobby->saves = saves_create(lobby->data_folder);
    if (!choices_load(&lobby->choices, lobby->data_folder, &lobby->trouble))
        print_line(stderr, "warning: %s", lobby->trouble.message);
    return true;
}

void lobby_close(Lobby *lobby) {
    choices_close(&lobby->choices);
    saves_destroy(lobby->saves);
    free(lobby->data_folder);
    gui_close(&lobby->gui);
    stage_close(&lobby->stage);
}

ExitStatus lobby_perform(Lobby *lobby, Launch *launch, const char *mod_name) {
    SessionSetup *setup = &launch->setup;
    if (!arguments_have(lobby->arguments, "--compat") &&
        choices_profile(&lobby->choices, mod_name, &setup->origin.profile))
        setup->detects_profile = false;
    setup->origin.keys = lobby->stage.settings.keys;
    setup->saves = lobby->saves;
    launch->reduces_shake = lobby->stage.settings.reduces_shake;
    ExitStatus status = perform(&lobby->stage, launch);
    if (launch->chose_profile) choices_set_profile(&lobby->choices, mod_name, &setup->origin.profile);
    return status;
}
