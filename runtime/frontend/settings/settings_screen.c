#include "frontend/settings/settings_screen.h"

#include "frontend/display/form.h"
#include "frontend/settings/bindings.h"

#include <stdio.h>

enum { VOLUME_STEP = 10 };

typedef enum Row {
    ROW_VOLUME,
    ROW_FULLSCREEN,
    ROW_SCALING,
    ROW_ZOOM,
    ROW_SHAKE,
    ROW_KEYS, // one for each Button
    ROW_RESET_KEYS = ROW_KEYS + BUTTON_COUNT,
    ROW_COUNT,
} Row;

typedef struct SettingsScreen {
    Gui *gui;
    ActiveSettings *active;
    Form form;
    Error error;
} SettingsScreen;

static const struct {
    const char *label, *help;
} options[ROW_KEYS] = {
    [ROW_VOLUME] = {"Volume", "Of all music and sound."},
    [ROW_FULLSCREEN] = {"Fullscreen", "F4 and Alt+Enter switch this at any time."},
    [ROW_SCALING] = {"Scaling", "Sharp keeps all pixels the same size. Fitted fills the window."},
    [ROW_ZOOM] = {"Window size", "As far as the screen allows. A HiDPI screen multiplies it."},
    [ROW_SHAKE] = {"Screen shake", "Changes only what you see, never the battle."},
};

static void describe_option(const Settings *settings, Row row, char *out, size_t size) {
    switch (row) {
    case ROW_VOLUME: snprintf(out, size, "%d%%", settings->volume); break;
    case ROW_FULLSCREEN: snprintf(out, size, settings->fullscreen ? "On" : "Off"); break;
    case ROW_SCALING: snprintf(out, size, settings->scaling == SCALING_FIT ? "Fitted" : "Sharp"); break;
    case ROW_ZOOM:
        snprintf(out, size, "%d x %d", settings->zoom * SCREEN_WIDTH, settings->zoom * SCREEN_HEIGHT);
        break;
    default: snprintf(out, size, settings->reduces_shake ? "Reduced" : "Full");
    }
}

static void describe_keys(const UserKeys *keys, Button button, FormRow *out) {
    out->label = button_name(button);
    out->help = "Choose this to add or remove a key or a gamepad button.";
    for (int i = 0; i < user_keys_count(keys, button); i++) {
        Key key = keys->keys[button][i];
        char *column = key_is_on_gamepad(key) ? out->second_value : out->value;
        const char *separator = column[0] ? ", " : column == out->second_value ? "Pad: " : "";
        snprintf(column + strlen(column), LONGEST_FORM_VALUE - strlen(column), "%s%s", separator,
                 key_label(key));
    }
}

static void describe(void *owner, int row, FormRow *out) {
    const Settings *settings = &((SettingsScreen *)owner)->active->values;
    if (row < ROW_KEYS) {
        *out = (FormRow){.label = options[row].label, .help = options[row].help, .has_arrows = true};
        describe_option(settings, row, out->value, sizeof out->value);
    } else if (row < ROW_RESET_KEYS) {
        describe_keys(&settings->keys, row - ROW_KEYS, out);
    } else {
        *out = (FormRow){.label = "Reset controls",
                         .help = "Puts back the keys and buttons that you began with."};
    }
    out->starts_group = row == ROW_KEYS || row == ROW_RESET_KEYS;
}

// A gamepad's button is reported twice. It is bound as that of any gamepad, so it works on whichever is used.
static bool can_be_bound(const Intent *intent) {
    bool is_of_one_pad = intent->key >= key_of_joystick_button(1, 0) && intent->key < KEY_FIRST_AXIS;
    return intent->key != KEY_NONE && !intent->is_repeat && !is_of_one_pad;
}

static void rebind(SettingsScreen *screen, Button button) {
    screen->form.message =
        "Press a key or gamepad button to add it, or a listed one to remove it.\nEscape cancels.";
    Intent intent;
    do intent = gui_wait(screen->gui, form_draw, &screen->form);
    while (intent.kind != INTENT_LEAVE && !can_be_bound(&intent));
    screen->form.message = NULL;
    bool is_mouse = intent.key >= KEY_MOUSE_0 && !key_is_on_gamepad(intent.key);
    if (intent.kind == INTENT_LEAVE || intent.key == KEY_ESCAPE || is_mouse) return;
    if (!bindings_toggle(&screen->active->values.keys, button, intent.key, &screen->error))
        screen->form.message = screen->error.message;
}

// The arrows stop at either end, since a step from silence to full volume would startle.
static int next_volume(int volume, int direction) {
    if (direction == 0 && volume == FULL_VOLUME) return 0;
    return clamp_int(volume + (direction < 0 ? -VOLUME_STEP : VOLUME_STEP), 0, FULL_VOLUME);
}

static void activate(void *owner, int row, int direction) {
    SettingsScreen *screen = owner;
    Settings *settings = &screen->active->values;
    switch (row) {
    case ROW_VOLUME: settings->volume = next_volume(settings->volume, direction); break;
    case ROW_FULLSCREEN: settings->fullscreen = !settings->fullscreen; break;
    case ROW_SCALING:
        settings->scaling = settings->scaling == SCALING_FIT ? SCALING_INTEGER : SCALING_FIT;
        break;
    case ROW_ZOOM: settings->zoom = 1 + form_cycle(settings->zoom - 1, LARGEST_ZOOM, direction); break;
    case ROW_SHAKE: settings->reduces_shake = !settings->reduces_shake; break;
    case ROW_RESET_KEYS: settings->keys = settings_default().keys; break;
    default: rebind(screen, row - ROW_KEYS);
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
