// The state of keys and keybinds in one battle. Give it the input at the start of each frame:
//
//     input_step(input, &pressed);
//     if (input_pressed(input, BUTTON_CONFIRM)) ...
#pragma once

#include "base/context.h"
#include "base/digest.h"
#include "input/frame_input.h"

// The numbers are those that scripts see.
typedef enum KeyState { KEY_RELEASED = -1, KEY_IDLE, KEY_PRESSED, KEY_HELD } KeyState;

// The built-in keybinds.
typedef enum Button {
    BUTTON_CONFIRM,
    BUTTON_CANCEL,
    BUTTON_MENU,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_COUNT,
} Button;

enum { MOST_USER_KEYS = 8 };

// The player's own choice of keys, from the settings or a replay. KEY_NONE ends a row early.
typedef struct UserKeys {
    Key keys[BUTTON_COUNT][MOST_USER_KEYS];
} UserKeys;

// CYF's, which leave a gamepad's buttons unbound.
extern const UserKeys default_user_keys;
// Those, and a gamepad's face buttons: what a player starts with.
UserKeys user_keys_with_gamepad(void);
int user_keys_count(const UserKeys *keys, Button button);
// Finds the button that a key is bound to.
bool user_keys_find(const UserKeys *keys, Key key, Button *button);

typedef struct Keybind {
    char *name;
    Key *keys; // stb_ds array
} Keybind;

// Others may read the fields, and write `mouse_visible` and `confirm_watched_at`.
typedef struct Input {
    int buttons[BUTTON_COUNT]; // each a KeyState
    FrameInput now;
    KeySet before; // down in the previous frame
    bool mouse_visible;
    bool settled; // no key went up or down in this frame

    // The frame in which the mod last looked at each key, and at Confirm. Only bots read these.
    int key_watched_at[KEY_COUNT], confirm_watched_at;

    Context *context;
    UserKeys user_keys;
    Keybind *keybinds; // stb_ds array: the buttons in their order, then the mod's own
    struct {
        char *key;
        Key value;
    } * keys_by_name; // those that have been asked for
} Input;

// `user_keys` is copied; NULL means the defaults.
Input *input_create(Context *context, const UserKeys *user_keys);
void input_destroy(Input *input);
void input_step(Input *input, const FrameInput *pressed);
void input_digest(const Input *input, Digest *digest);

static inline bool input_pressed(const Input *input, Button button) {
    return input->buttons[button] == KEY_PRESSED;
}

// Pressed or held.
static inline bool input_down(const Input *input, Button button) {
    return input->buttons[button] > KEY_IDLE;
}

static inline KeyState input_key_state(const Input *input, Key key) {
    bool was_down = key_set_has(&input->before, key);
    if (key_set_has(&input->now.down, key)) return was_down ? KEY_HELD : KEY_PRESSED;
    return was_down ? KEY_RELEASED : KEY_IDLE;
}

// The same, for when it is the mod that wants to know.
static inline KeyState input_watch_key(Input *input, Key key) {
    input->key_watched_at[key] = input->context->clock.frame;
    return input_key_state(input, key);
}

// A key as a script names it, by name or by number. Quick enough to call every frame.
Key input_find_key(Input *input, const char *name, Error *error);

const char *button_name(Button button);
// Holds down a key that works the button under the present keybinds, if it has any. For bots and tests.
void input_press_button(const Input *input, Button button, FrameInput *pressed);

// The result lasts until a keybind is added or removed. An unknown name gives NULL.
Keybind *input_find_keybind(const Input *input, const char *name, Error *error);
// The key that a name stands for in an input script or a test: a keybind's first, or else the key so named.
// KEY_NONE for a keybind without keys. An unknown name gives KEY_UNKNOWN, and an error with the nearest.
Key input_resolve_name(const Input *input, const char *name, Error *error);
// The best state among its keys, in the order held, pressed, released, idle.
KeyState input_keybind_state(const Input *input, const Keybind *keybind);

// The place of a key in the keybind, or -1.
int keybind_find_key(const Keybind *keybind, Key key);

// Adds a keybind with no keys. Fails if the name is taken.
Keybind *input_add_keybind(Input *input, const char *name, Error *error);
// Fails for a button. An unknown name is ignored.
bool input_remove_keybind(Input *input, const char *name, Error *error);
// These two say whether anything changed.
bool input_bind_key(Input *input, Keybind *keybind, Key key);
bool input_unbind_key(Input *input, Keybind *keybind, Key key);
void input_unbind_all(Input *input, Keybind *keybind);
// Returns to the user's keys and drops the mod's keybinds. A battle does so just before EncounterStarting.
void input_reset_keybinds(Input *input);
