#include "frontend/picker/frontend.h"

#include "base/terminal.h"
#include "frontend/play/play_loop.h"
#include "platform/os.h"

static bool open_window(Frontend *frontend, Error *error) {
    if (!active_settings_open(&frontend->settings, &frontend->display, frontend->options.backend, error))
        return false;
    if (gui_open(&frontend->gui, &frontend->display, error)) return true;
    active_settings_close(&frontend->settings);
    return false;
}

bool frontend_open(Frontend *frontend, const FrontendOptions *options, Error *error) {
    *frontend = (Frontend){.options = *options};
    if (!open_window(frontend, error)) return false;
    frontend->data_folder = options->data_folder ? mem_string(options->data_folder) : os_data_folder();
    frontend->saves = saves_create(frontend->data_folder);
    if (!selections_load(&frontend->selections, frontend->data_folder, &frontend->selections_error))
        print_line(stderr, "warning: %s", frontend->selections_error.message);
    return true;
}

void frontend_close(Frontend *frontend) {
    selections_close(&frontend->selections);
    saves_destroy(frontend->saves);
    mem_free(frontend->data_folder);
    gui_close(&frontend->gui);
    active_settings_close(&frontend->settings);
}

ExitStatus frontend_play(Frontend *frontend, Launch *launch, const char *mod_name) {
    SessionSetup *setup = &launch->setup;
    if (!frontend->options.names_profile &&
        selections_profile(&frontend->selections, mod_name, &setup->start.profile))
        setup->detects_profile = false;
    setup->start.keys = frontend->settings.values.keys;
    setup->saves = frontend->saves;
    launch->reduces_shake = frontend->settings.values.reduces_shake;
    ExitStatus status = play_loop_run(&frontend->display, launch);
    if (launch->chose_profile) selections_set_profile(&frontend->selections, mod_name, &setup->start.profile);
    return status;
}
