#include "frontend/picker/frontend.h"

#include "base/terminal.h"
#include "files/path.h"
#include "files/unpack.h"
#include "frontend/display/widgets.h"
#include "frontend/play/play_loop.h"
#include "platform/os.h"

static bool open_window(Frontend *frontend, Error *error) {
    if (!active_settings_open(&frontend->settings, &frontend->display, frontend->options.backend, error))
        return false;
    if (gui_open(&frontend->gui, &frontend->display, error)) return true;
    active_settings_close(&frontend->settings);
    return false;
}

const char *frontend_encoding(Frontend *frontend, const char *real_path) {
    return unpack_options.encoding ? unpack_options.encoding
                                   : selections_encoding(&frontend->selections, real_path);
}

// These two may be called as a battle opens, with its heap in use.
static const char *encoding_of(void *frontend, const char *real_path) {
    Heap *before = mem_use_heap(NULL);
    const char *encoding = frontend_encoding(frontend, real_path);
    mem_use_heap(before);
    return encoding;
}

static bool show_unpacking(void *self, const char *real_path, double fraction) {
    Frontend *frontend = self;
    Heap *before = mem_use_heap(NULL);
    bool goes_on =
        widget_show_progress(&frontend->gui, "Unpacking, just this once", path_name(real_path), fraction);
    mem_use_heap(before);
    return goes_on;
}

bool frontend_open(Frontend *frontend, const FrontendOptions *options, Error *error) {
    *frontend = (Frontend){.options = *options};
    if (!open_window(frontend, error)) return false;
    frontend->data_folder = options->data_folder ? mem_string(options->data_folder) : os_data_folder();
    frontend->saves = saves_create(frontend->data_folder);
    if (!selections_load(&frontend->selections, frontend->data_folder, &frontend->selections_error))
        print_line(stderr, "warning: %s", frontend->selections_error.message);
    if (!records_load(&frontend->records, frontend->data_folder, &frontend->records_error))
        print_line(stderr, "warning: %s", frontend->records_error.message);
    unpack_options = (UnpackOptions){unpack_options.encoding, encoding_of, show_unpacking, frontend};
    return true;
}

void frontend_close(Frontend *frontend) {
    unpack_options = (UnpackOptions){.encoding = unpack_options.encoding};
    records_close(&frontend->records);
    selections_close(&frontend->selections);
    saves_destroy(frontend->saves);
    mem_free(frontend->data_folder);
    gui_close(&frontend->gui);
    active_settings_close(&frontend->settings);
}

// An install that has gone, perhaps with the disk that it is on, must not stop every battle.
static void apply_selections(Frontend *frontend, SessionSetup *setup, const char *mod_name) {
    const char *install = frontend->settings.values.cyf_install;
    if (!setup->user_defaults && install[0] && os_path_info(install).kind == PATH_FOLDER)
        setup->user_defaults = install;
    if (!frontend->options.names_profile &&
        selections_profile(&frontend->selections, mod_name, &setup->start.profile))
        setup->detects_profile = false;
}

SessionSetup frontend_setup(Frontend *frontend, const FoundMod *mod, const char *encounter) {
    SessionSetup setup = frontend->options.setup;
    setup.mod = mod->path;
    if (!setup.user_defaults) setup.user_defaults = mod->defaults;
    start_state_set_encounter(&setup.start, encounter);
    apply_selections(frontend, &setup, mod->name);
    return setup;
}

ExitStatus frontend_play(Frontend *frontend, Launch *launch, const char *mod_name) {
    SessionSetup *setup = &launch->setup;
    apply_selections(frontend, setup, mod_name);
    // The setting may change during the battle, which must keep the assets that it began with.
    char *defaults = setup->user_defaults ? mem_string(setup->user_defaults) : NULL;
    setup->user_defaults = defaults;
    setup->start.keys = frontend->settings.values.keys;
    setup->saves = frontend->saves;
    PlayerData player = {&frontend->gui, &frontend->settings, &frontend->records, frontend->data_folder,
                         mod_name};
    ExitStatus status = play_loop_run(&player, launch);
    if (launch->chose_profile) selections_set_profile(&frontend->selections, mod_name, &setup->start.profile);
    setup->user_defaults = NULL;
    mem_free(defaults);
    return status;
}
