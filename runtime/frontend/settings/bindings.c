#include "frontend/settings/bindings.h"

#include "base/utf8.h"

enum { FUNCTION_KEY_COUNT = 12, LABELLED_AXES = 5 };

// Those that the window's shortcuts use.
static bool is_reserved(Key key) {
    return key == KEY_ESCAPE || key == KEY_PAUSE || key == KEY_PAGE_UP || key == KEY_HOME ||
           (key >= KEY_F1 && key < KEY_F1 + FUNCTION_KEY_COUNT);
}

static bool add_key(UserKeys *keys, Button button, Key key, Error *error) {
    int count = user_keys_count(keys, button);
    if (is_reserved(key)) return error_set(error, "%s is one of Understudy's own keys", key_name(key));
    if (count == MOST_USER_KEYS)
        return error_set(error, "%s can have only %d keys", button_name(button), MOST_USER_KEYS);
    keys->keys[button][count] = key;
    return true;
}

static bool remove_key(UserKeys *keys, Button button, Key key, Error *error) {
    int count = user_keys_count(keys, button), kept = 0;
    if (count == 1) return error_set(error, "%s is the only key for %s", key_label(key), button_name(button));
    Key *row = keys->keys[button];
    for (int i = 0; i < count; i++)
        if (row[i] != key) row[kept++] = row[i];
    while (kept < count) row[kept++] = KEY_NONE;
    return true;
}

bool bindings_toggle(UserKeys *keys, Button button, Key key, Error *error) {
    UserKeys edited = *keys;
    Button owner;
    bool is_bound = user_keys_find(keys, key, &owner);
    if (is_bound && !remove_key(&edited, owner, key, error)) return false;
    if ((!is_bound || owner != button) && !add_key(&edited, button, key, error)) return false;
    *keys = edited;
    return true;
}

char *bindings_format(const UserKeys *keys, Button button) {
    Buffer text = {0};
    for (int i = 0; i < user_keys_count(keys, button); i++)
        buffer_format(&text, "%s%s", i ? ", " : "", key_name(keys->keys[button][i]));
    return buffer_take(&text);
}

static Key find_key(const char *name, Error *error) {
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
        if (key_name(key) && utf8_equal_ignoring_case(key_name(key), name)) return key;
    return key_from_name(name, error);
}

bool bindings_parse(UserKeys *keys, Button button, const char *text, Error *error) {
    UserKeys edited = *keys;
    memset(edited.keys[button], 0, sizeof edited.keys[button]);
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ",");
        while (text[length - 1] == ' ') length--;
        char *name = mem_substring(text, length);
        Key key = find_key(name, error);
        mem_free(name);
        if (key == KEY_UNKNOWN || !add_key(&edited, button, key, error)) return false;
        text += length;
    }
    if (user_keys_count(&edited, button) == 0) return error_set(error, "it must name a key");
    *keys = edited;
    return true;
}

// In the order of platform/gamepad.h.
static const char *gamepad_label(Key key) {
    static const char *const buttons[] = {"A",    "B",     "X",  "Y",  "LB",   "RB",
                                          "Back", "Start", "LS", "RS", "Guide"};
    static const char *const axes[2 * LABELLED_AXES] = {
        "Stick right", "Stick left", "Stick up", "Stick down", "RT",
        "LT",          "RS right",   "RS left",  "RS down",    "RS up",
    };
    size_t button = key - KEY_JOYSTICK_BUTTON_0, axis = key - KEY_FIRST_AXIS;
    if (button < COUNT_OF(buttons)) return buttons[button];
    return axis < COUNT_OF(axes) ? axes[axis] : key_name(key);
}

const char *key_label(Key key) {
    // clang-format off
    static const char *const labels[KEY_MOUSE_0] = {
        ['0'] = "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
        [KEY_RETURN] = "Enter",
        [KEY_UP_ARROW] = "Up", "Down", "Right", "Left",
        [KEY_RIGHT_SHIFT] = "R Shift", "L Shift", "R Ctrl", "L Ctrl", "R Alt", "L Alt",
    };
    // clang-format on
    if (key_is_on_gamepad(key)) return gamepad_label(key);
    return key < KEY_MOUSE_0 && labels[key] ? labels[key] : key_name(key);
}

static bool is_bound_to(const UserKeys *keys, Button button, Key key) {
    Button found;
    return user_keys_find(keys, key, &found) && found == button;
}

void bindings_translate(const UserKeys *present, const UserKeys *original, FrameInput *input) {
    KeySet down = input->down;
    for (Button button = 0; button < BUTTON_COUNT; button++)
        for (int i = 0; i < user_keys_count(original, button); i++)
            if (!is_bound_to(present, button, original->keys[button][i]))
                key_set_put(&input->down, original->keys[button][i], false);
    for (Button button = 0; button < BUTTON_COUNT; button++)
        for (int i = 0; i < user_keys_count(present, button); i++) {
            Key key = present->keys[button][i];
            if (key_set_has(&down, key) && !is_bound_to(original, button, key))
                frame_input_press(input, original->keys[button][0]);
        }
}
