#include "frontend/settings/settings_screen.h"

#include "files/mods.h"
#include "frontend/display/form.h"
#include "frontend/display/path_prompt.h"
#include "platform/os.h"

#include <stdio.h>

enum { VOLUME_STEP = 10 };

typedef enum Row {
    ROW_VOLUME,
    ROW_MUSIC,
    ROW_EFFECTS,
    ROW_FULLSCREEN,
    ROW_SCALING,
    ROW_ZOOM,
    ROW_SHAKE,
    ROW_FLASHES,
    ROW_SHADERS,
    ROW_CONTROLS,
    ROW_INSTALL,
    ROW_COUNT,
} Row;

typedef struct SettingsScreen {
    Gui *gui;
    ActiveSettings *active;
    Form form;
} SettingsScreen;

static const struct {
    const char *label, *help;
} rows[ROW_COUNT] = {
    [ROW_VOLUME] = {"Volume", "Of all music and sound."},
    [ROW_MUSIC] = {"Music", "Its share of that volume."},
    [ROW_EFFECTS] = {"Effects", "The share of sounds and voices."},
    [ROW_FULLSCREEN] = {"Fullscreen", "F4 and Alt+Enter switch this at any time."},
    [ROW_SCALING] = {"Scaling", "Sharp keeps all pixels the same size. Fitted fills the window."},
    [ROW_ZOOM] = {"Window size", "As far as the screen allows. A HiDPI screen multiplies it."},
    [ROW_SHAKE] = {"Screen shake", "Changes only what you see, never the battle."},
    [ROW_FLASHES] = {"Flashes", "Damped lets the screen brighten only slowly. It never changes the battle."},
    [ROW_SHADERS] = {"Mods' shaders", "Turn these effects off if a mod is slow, or you do not trust it."},
    [ROW_CONTROLS] = {"Controls", "Choose your keys and gamepad buttons."},
    [ROW_INSTALL] = {"CYF install",
                     "Mods use the art and sounds of your own Create Your Frisk, from the next battle on."},
};

static void describe_value(const Settings *settings, Row row, char *out, size_t size) {
    switch (row) {
    case ROW_VOLUME: snprintf(out, size, "%d%%", settings->volume); break;
    case ROW_MUSIC: snprintf(out, size, "%d%%", settings->music_volume); break;
    case ROW_EFFECTS: snprintf(out, size, "%d%%", settings->effects_volume); break;
    case ROW_FULLSCREEN: snprintf(out, size, settings->fullscreen ? "On" : "Off"); break;
    case ROW_SCALING: snprintf(out, size, settings->scaling == SCALING_FIT ? "Fitted" : "Sharp"); break;
    case ROW_ZOOM:
        snprintf(out, size, "%d x %d", settings->zoom * SCREEN_WIDTH, settings->zoom * SCREEN_HEIGHT);
        break;
    case ROW_SHAKE: snprintf(out, size, settings->reduces_shake ? "Reduced" : "Full"); break;
    case ROW_FLASHES: snprintf(out, size, settings->reduces_flashes ? "Damped" : "Full"); break;
    case ROW_SHADERS: snprintf(out, size, settings->runs_mod_shaders ? "On" : "Off"); break;
    default: break;
    }
}

static void describe_install(const char *path, FormRow *out) {
    bool is_gone = path[0] && os_path_info(path).kind != PATH_FOLDER;
    snprintf(out->value, sizeof out->value, "%s%.180s", is_gone ? "Not found: " : "",
             path[0] ? path : "None");
}

static void describe(void *owner, int row, FormRow *out) {
    const Settings *settings = &((SettingsScreen *)owner)->active->values;
    *out = (FormRow){rows[row].label, rows[row].help, .has_arrows = row < ROW_CONTROLS,
                     .starts_group = row == ROW_FULLSCREEN || row == ROW_SHAKE || row == ROW_CONTROLS};
    describe_value(settings, row, out->value, sizeof out->value);
    if (row == ROW_INSTALL) describe_install(settings->cyf_install, out);
}

// The arrows stop at either end, since a step from silence to full volume would startle.
static void step_volume(int *volume, int direction) {
    int next = clamp_int(*volume + (direction < 0 ? -VOLUME_STEP : VOLUME_STEP), 0, FULL_VOLUME);
    *volume = direction == 0 && *volume == FULL_VOLUME ? 0 : next;
}

// Asks again after a mistake, with what was typed.
static void choose_install(Gui *gui, char install[LONGEST_INSTALL_PATH]) {
    const char *message =
        "Mods were drawn to go with the art and sounds of Create Your Frisk. If you have it, "
        "Understudy can use those in place of its own.\n\nDrop its folder on this window, or "
        "paste or type where it is. Leave this empty for Understudy's own.";
    char *path = path_prompt_run(gui, "CYF INSTALL", message, install), *found = NULL;
    while (path && path[0]) {
        Error error = {0};
        found = mods_find_install(path, &error);
        if (found) break;
        widget_show_error(gui, "That is not an install", &error);
        char *tried = path;
        path = path_prompt_run(gui, "CYF INSTALL", message, tried);
        mem_free(tried);
    }
    if (path) snprintf(install, LONGEST_INSTALL_PATH, "%s", found ? found : "");
    mem_free(found);
    mem_free(path);
}

static void activate(void *owner, int row, int direction) {
    SettingsScreen *screen = owner;
    Settings *settings = &screen->active->values;
    switch (row) {
    case ROW_VOLUME: step_volume(&settings->volume, direction); break;
    case ROW_MUSIC: step_volume(&settings->music_volume, direction); break;
    case ROW_EFFECTS: step_volume(&settings->effects_volume, direction); break;
    case ROW_FULLSCREEN: settings->fullscreen = !settings->fullscreen; break;
    case ROW_SCALING:
        settings->scaling = settings->scaling == SCALING_FIT ? SCALING_INTEGER : SCALING_FIT;
        break;
    case ROW_ZOOM: settings->zoom = 1 + form_cycle(settings->zoom - 1, LARGEST_ZOOM, direction); break;
    case ROW_SHAKE: settings->reduces_shake = !settings->reduces_shake; break;
    case ROW_FLASHES: settings->reduces_flashes = !settings->reduces_flashes; break;
    case ROW_SHADERS: settings->runs_mod_shaders = !settings->runs_mod_shaders; break;
    case ROW_CONTROLS: controls_screen_run(screen->gui, screen->active); break;
    default: choose_install(screen->gui, settings->cyf_install);
    }
    active_settings_apply(screen->active);
    widget_show_error(screen->gui, "Your settings were not saved", &screen->active->file_error);
}

void settings_screen_run(Gui *gui, ActiveSettings *settings) {
    SettingsScreen screen = {.gui = gui, .active = settings};
    screen.form = (Form){.title = "SETTINGS",
                         .row_count = ROW_COUNT,
                         .owner = &screen,
                         .describe = describe,
                         .activate = activate};
    form_run(gui, &screen.form);
}
