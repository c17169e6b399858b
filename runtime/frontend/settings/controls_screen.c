#include "frontend/settings/settings_screen.h"

#include "frontend/display/form.h"
#include "frontend/settings/bindings.h"

#include <stdio.h>

// After a row for each Button.
enum { ROW_RESET = BUTTON_COUNT, ROW_COUNT };

typedef struct ControlsScreen {
    Gui *gui;
    ActiveSettings *active;
    Form form;
    Error error;
} ControlsScreen;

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
    if (row == ROW_RESET)
        *out = (FormRow){"Reset controls", "Puts back the keys and buttons that you began with.",
                         .starts_group = true};
    else
        describe_keys(&((ControlsScreen *)owner)->active->values.keys, row, out);
}

// A gamepad's button is reported twice. It is bound as that of any gamepad, so it works on whichever is used.
static bool can_be_bound(const Intent *intent) {
    bool is_of_one_pad = intent->key >= key_of_joystick_button(1, 0) && intent->key < KEY_FIRST_AXIS;
    return intent->key != KEY_NONE && !intent->is_repeat && !is_of_one_pad;
}

static void rebind(ControlsScreen *screen, Button button) {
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

static void activate(void *owner, int row, int direction) {
    (void)direction;
    ControlsScreen *screen = owner;
    if (row == ROW_RESET)
        screen->active->values.keys = settings_default().keys;
    else
        rebind(screen, row);
    active_settings_apply(screen->active);
    widget_show_error(screen->gui, "Your settings were not saved", &screen->active->file_error);
}

void controls_screen_run(Gui *gui, ActiveSettings *settings) {
    ControlsScreen screen = {.gui = gui, .active = settings};
    screen.form = (Form){.title = "CONTROLS",
                         .row_count = ROW_COUNT,
                         .owner = &screen,
                         .describe = describe,
                         .activate = activate};
    form_run(gui, &screen.form);
}
