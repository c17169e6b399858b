#include "frontend/picker/frontend.h"

#include "base/terminal.h"
#include "frontend/play/play_loop.h"
#include "platform/os.h"

static bool open_window(Frontend *frontend, Error *error) {
    if (!display_open(&frontend->display, frontend->options.backend, error)) return false;
    if (gui_open(&frontend->gui, &frontend->display, error)) return true;
    display_close(&frontend->display);
    return false;
}

bool frontend_open(Frontend *frontend, const FrontendOptions *options, Error *error) {
    *frontend = (Frontend){.options = *options};
    if (!open_window(frontend, error)) return false;
    frontend->data_folder = options->data_folder ? mem_string(options->data_folder) : os_data_folder();
    frontend->saves = saves_create(frontend->data_folder);
    if (!choices_load(&frontend->choices, frontend->data_folder, &frontend->trouble))
        print_line(stderr, "warning: %s", frontend->trouble.message);
    return true;
}

void frontend_close(Frontend *frontend) {
    choices_close(&frontend->choices);
    saves_destroy(frontend->saves);
    mem_free(frontend->data_folder);
    gui_close(&frontend->gui);
    display_close(&frontend->display);
}

ExitStatus frontend_play(Frontend *frontend, Launch *launch, const char *mod_name) {
    SessionSetup *setup = &launch->setup;
    if (!frontend->options.names_profile &&
        choices_profile(&frontend->choices, mod_name, &setup->start.profile))
        setup->detects_profile = false;
    setup->start.keys = frontend->display.settings.keys;
    setup->saves = frontend->saves;
    launch->reduces_shake = frontend->display.settings.reduces_shake;
    ExitStatus status = play_loop_run(&frontend->display, launch);
    if (launch->chose_profile) choices_set_profile(&frontend->choices, mod_name, &setup->start.profile);
    return status;
}
