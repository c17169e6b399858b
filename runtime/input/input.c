#include "input/input.h"

#include "base/containers.h"
#include "base/nearest.h"

// The ends of the first pad's stick, in the order of key_of_axis.
enum { STICK_RIGHT = KEY_FIRST_AXIS, STICK_LEFT, STICK_UP, STICK_DOWN };

// Keybinds are searched in order, so each counts as this many objects against the limit.
enum { KEYBIND_WEIGHT = 500 };

const UserKeys default_user_keys = {{
    [BUTTON_CONFIRM] = {'z', KEY_RETURN},
    [BUTTON_CANCEL] = {'x', KEY_LEFT_SHIFT, KEY_RIGHT_SHIFT},
    [BUTTON_MENU] = {'c', KEY_LEFT_CONTROL, KEY_RIGHT_CONTROL},
    [BUTTON_UP] = {'w', KEY_UP_ARROW, (Key)STICK_UP},
    [BUTTON_DOWN] = {'s', KEY_DOWN_ARROW, (Key)STICK_DOWN},
    [BUTTON_LEFT] = {'a', KEY_LEFT_ARROW, (Key)STICK_LEFT},
    [BUTTON_RIGHT] = {'d', KEY_RIGHT_ARROW, (Key)STICK_RIGHT},
}};

int user_keys_count(const UserKeys *keys, Button button) {
    int count = 0;
    while (count < MOST_USER_KEYS && keys->keys[button][count] != KEY_NONE) count++;
    return count;
}

bool user_keys_find(const UserKeys *keys, Key key, Button *button) {
    for (*button = 0; *button < BUTTON_COUNT; ++*button)
        for (int i = 0; i < user_keys_count(keys, *button); i++)
            if (keys->keys[*button][i] == key) return true;
    return false;
}

static void add_user_key(UserKeys *user_keys, Button button, Key key) {
    user_keys->keys[button][user_keys_count(user_keys, button)] = key;
}

UserKeys user_keys_with_gamepad(void) {
    static const Button face_buttons[] = {BUTTON_CONFIRM, BUTTON_CANCEL, BUTTON_MENU, BUTTON_MENU};
    UserKeys user_keys = default_user_keys;
    for (int i = 0; i < (int)COUNT_OF(face_buttons); i++)
        add_user_key(&user_keys, face_buttons[i], key_of_joystick_button(0, i));
    return user_keys;
}

const char *button_name(Button button) {
    static const char *const names[BUTTON_COUNT] = {"Confirm", "Cancel", "Menu", "Up",
                                                    "Down",    "Left",   "Right"};
    return names[button];
}

Input *input_create(Context *context, const UserKeys *user_keys) {
    Input *input = NEW(Input);
    input->context = context;
    input->user_keys = user_keys ? *user_keys : default_user_keys;
    input->mouse_visible = true;
    input_reset_keybinds(input);
    return input;
}

static void free_keybind(Keybind *keybind) {
    mem_free(keybind->name);
    arrfree(keybind->keys);
}

static void clear_keybinds(Input *input) {
    FOR_EACH (keybind, input->keybinds) free_keybind(keybind);
    arrclear(input->keybinds);
}

void input_destroy(Input *input) {
    if (!input) return;
    clear_keybinds(input);
    arrfree(input->keybinds);
    shfree(input->keys_by_name);
    mem_free(input);
}

KeyState input_keybind_state(const Input *input, const Keybind *keybind) {
    KeyState best = KEY_IDLE;
    FOR_EACH (key, keybind->keys) {
        KeyState state = input_key_state(input, *key);
        if (state != KEY_IDLE && (best == KEY_IDLE || state > best)) best = state;
    }
    return best;
}

static void update_buttons(Input *input) {
    for (int button = 0; button < BUTTON_COUNT; button++)
        input->buttons[button] = input_keybind_state(input, &input->keybinds[button]);
}

void input_step(Input *input, const FrameInput *pressed) {
    bool was_settled = input->settled;
    input->before = input->now.down;
    input->now = *pressed;
    input->settled = key_set_equal(&input->before, &input->now.down);
    if (!was_settled || !input->settled) update_buttons(input);
}

void input_digest(const Input *input, Digest *digest) {
    digest_int(digest, input->mouse_visible);
    FOR_EACH (keybind, input->keybinds) {
        if (keybind < input->keybinds + BUTTON_COUNT) continue; // the player's choice, not the battle's state
        digest_string(digest, keybind->name);
        FOR_EACH (key, keybind->keys) digest_int(digest, *key);
    }
}

// CYF hands a key's name to .NET's parser of enumerations, which also takes a number.
static Key key_from_number(const char *name) {
    char *end;
    long number = strtol(name, &end, 10);
    bool is_code = end > name && !*end && number >= 0 && number < KEY_FIRST_AXIS;
    return is_code ? (Key)number : KEY_UNKNOWN;
}

Key input_find_key(Input *input, const char *name, Error *error) {
    if (name[0] >= 'A' && name[0] <= 'Z' && !name[1]) return name[0] - 'A' + 'a';
    if (!input->keys_by_name) sh_new_arena(input->keys_by_name);
    ptrdiff_t index = shgeti(input->keys_by_name, name);
    if (index >= 0) return input->keys_by_name[index].value;
    Key key = key_from_number(name);
    if (key != KEY_UNKNOWN) return key;
    key = key_from_name(name, error);
    if (key != KEY_UNKNOWN) shput(input->keys_by_name, name, key);
    return key;
}

void input_press_button(const Input *input, Button button, FrameInput *pressed) {
    const Key *keys = input->keybinds[button].keys;
    if (arrlen(keys) > 0) frame_input_press(pressed, keys[0]);
}

Keybind *input_find_keybind(const Input *input, const char *name, Error *error) {
    FOR_EACH (keybind, input->keybinds)
        if (keybind->name[0] == name[0] && strcmp(keybind->name, name) == 0) return keybind;
    if (!error) return NULL;
    Nearest nearest = {.wanted = name};
    FOR_EACH (keybind, input->keybinds) nearest_offer(&nearest, keybind->name);
    error_set(error, "the keybind \"%s\" doesn't exist", name);
    nearest_suggest(&nearest, error);
    return NULL;
}

static void suggest_keybind_or_key(const Input *input, const char *name, Error *error) {
    Nearest nearest = {.wanted = key_name_to_suggest_from(name)};
    FOR_EACH (keybind, input->keybinds) nearest_offer(&nearest, keybind->name);
    for (Key key = 0; key < KEY_COUNT; key++)
        if (key_name(key)) nearest_offer(&nearest, key_name(key));
    error_set(error, "\"%s\" is neither a keybind nor a key", name);
    nearest_suggest(&nearest, error);
}

Key input_resolve_name(const Input *input, const char *name, Error *error) {
    const Keybind *keybind = input_find_keybind(input, name, NULL);
    if (keybind) return arrlen(keybind->keys) > 0 ? keybind->keys[0] : KEY_NONE;
    Key key = key_from_name(name, NULL);
    if (key == KEY_UNKNOWN && error) suggest_keybind_or_key(input, name, error);
    return key;
}

Keybind *input_add_keybind(Input *input, const char *name, Error *error) {
    if (input_find_keybind(input, name, NULL)) {
        error_set(error, "the keybind \"%s\" already exists", name);
        return NULL;
    }
    int64_t weight = (arrlen(input->keybinds) + 1 - BUTTON_COUNT) * (int64_t)KEYBIND_WEIGHT;
    if (!limit_allows(&input->context->limits, LIMIT_OBJECTS, weight, "the number of keybinds", error))
        return NULL;
    arrput(input->keybinds, (Keybind){.name = mem_string(name)});
    return &arrlast(input->keybinds);
}

bool input_remove_keybind(Input *input, const char *name, Error *error) {
    Keybind *keybind = input_find_keybind(input, name, NULL);
    if (!keybind) return true;
    ptrdiff_t index = keybind - input->keybinds;
    if (index < BUTTON_COUNT) return error_set(error, "the built-in keybind \"%s\" cannot be removed", name);
    free_keybind(keybind);
    arrdel(input->keybinds, index);
    return true;
}

int keybind_find_key(const Keybind *keybind, Key key) {
    for (int i = 0; i < arrlen(keybind->keys); i++)
        if (keybind->keys[i] == key) return i;
    return -1;
}

bool input_bind_key(Input *input, Keybind *keybind, Key key) {
    if (!key_name(key) || keybind_find_key(keybind, key) >= 0) return false;
    arrput(keybind->keys, key);
    update_buttons(input);
    return true;
}

bool input_unbind_key(Input *input, Keybind *keybind, Key key) {
    int index = keybind_find_key(keybind, key);
    if (index < 0) return false;
    arrdel(keybind->keys, index);
    update_buttons(input);
    return true;
}

void input_unbind_all(Input *input, Keybind *keybind) {
    arrclear(keybind->keys);
    update_buttons(input);
}

void input_reset_keybinds(Input *input) {
    clear_keybinds(input);
    for (int button = 0; button < BUTTON_COUNT; button++) {
        Keybind keybind = {.name = mem_string(button_name(button))};
        const Key *keys = input->user_keys.keys[button];
        for (int i = 0; i < MOST_USER_KEYS && keys[i] != KEY_NONE; i++)
            if (key_name(keys[i])) arrput(keybind.keys, keys[i]);
        arrput(input->keybinds, keybind);
    }
    update_buttons(input);
}
