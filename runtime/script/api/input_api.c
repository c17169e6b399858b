#include "base/containers.h"
#include "battle/battle.h"
#include "input/input.h"
#include "script/api/declarations.h"

static Input *input_of(const ApiCall *call) {
    return call->battle->input;
}

#define BUTTON_GETTER(function, button)                                                                      \
    static Value function(ApiCall *call) {                                                                   \
        return value_number(input_of(call)->buttons[button]);                                                \
    }

static Value get_confirm(ApiCall *call) {
    input_of(call)->confirm_watched_at = call->context->clock.frame;
    return value_number(input_of(call)->buttons[BUTTON_CONFIRM]);
}

BUTTON_GETTER(get_cancel, BUTTON_CANCEL)
BUTTON_GETTER(get_menu, BUTTON_MENU)
BUTTON_GETTER(get_up, BUTTON_UP)
BUTTON_GETTER(get_down, BUTTON_DOWN)
BUTTON_GETTER(get_left, BUTTON_LEFT)
BUTTON_GETTER(get_right, BUTTON_RIGHT)

static Key key_argument(ApiCall *call, int index) {
    return input_find_key(input_of(call), arg_string(call, index), call->error);
}

static Value get_key(ApiCall *call) {
    Key key = key_argument(call, 0);
    return key == KEY_UNKNOWN ? value_none() : value_number(input_watch_key(input_of(call), key));
}

static Value get_axis(ApiCall *call) {
    int axis = axis_from_name(arg_string(call, 0), call->error);
    return axis < 0 ? value_none() : value_number((double)input_of(call)->now.axes[axis] / AXIS_FULL);
}

// An empty list with room for `capacity` values.
static Value start_list(ApiCall *call, ptrdiff_t capacity) {
    Value list = value_list(&call->context->scratch, (int)capacity);
    list.length = 0;
    return list;
}

static void append(Value *list, Value item) {
    list->items[list->length++] = item;
}

static Value keys_in_state(ApiCall *call, KeyState state) {
    Value names = start_list(call, KEY_FIRST_AXIS);
    for (Key key = 0; key < KEY_FIRST_AXIS; key++)
        if (input_key_state(input_of(call), key) == state && key_name(key))
            append(&names, value_string(key_name(key)));
    return names;
}

static Value get_pressed_keys(ApiCall *call) {
    return keys_in_state(call, KEY_PRESSED);
}

static Value get_held_keys(ApiCall *call) {
    return keys_in_state(call, KEY_HELD);
}

static Value get_released_keys(ApiCall *call) {
    return keys_in_state(call, KEY_RELEASED);
}

static const ApiMember key_members[] = {
    API_PROPERTY("Confirm", "integer", get_confirm, NULL, "The state of Z or Return."),
    API_PROPERTY("Cancel", "integer", get_cancel, NULL, "The state of X or Shift."),
    API_PROPERTY("Menu", "integer", get_menu, NULL, "The state of C or Control."),
    API_PROPERTY("Up", "integer", get_up, NULL, "The state of W, the up arrow or the stick."),
    API_PROPERTY("Down", "integer", get_down, NULL, "The state of S, the down arrow or the stick."),
    API_PROPERTY("Left", "integer", get_left, NULL, "The state of A, the left arrow or the stick."),
    API_PROPERTY("Right", "integer", get_right, NULL, "The state of D, the right arrow or the stick."),
    API_METHOD(
        "GetKey", "(key: id) -> integer", get_key,
        "The state of a key, by Unity's name for it: \"Space\", \"Alpha1\", \"Mouse0\", \"Vertical1 +\"."),
    API_METHOD("GetAxisRaw", "(axis: string) -> float", get_axis,
               "The position, from -1 to 1, of an axis such as \"Horizontal1\" or \"Axis3-2\"."),
    API_METHOD("GetPressedKeys", "() -> string[]", get_pressed_keys, "The keys that went down this frame."),
    API_METHOD("GetHeldKeys", "() -> string[]", get_held_keys,
               "The keys that have been down since an earlier frame."),
    API_METHOD("GetReleasedKeys", "() -> string[]", get_released_keys, "The keys that went up this frame."),
    {0},
};

static Value get_mouse_x(ApiCall *call) {
    return value_number(input_of(call)->now.mouse_x);
}

static Value get_mouse_y(ApiCall *call) {
    return value_number(input_of(call)->now.mouse_y);
}

static Value get_window_x(ApiCall *call) {
    return value_number(input_of(call)->now.window_x);
}

static Value get_window_y(ApiCall *call) {
    return value_number(input_of(call)->now.window_y);
}

static Value is_mouse_in_window(ApiCall *call) {
    return value_boolean(input_of(call)->now.mouse_in_window);
}

static Value get_scroll(ApiCall *call) {
    return value_number((double)input_of(call)->now.scroll / SCROLL_NOTCH);
}

static Value is_mouse_visible(ApiCall *call) {
    return value_boolean(input_of(call)->mouse_visible);
}

static Value set_mouse_visible(ApiCall *call) {
    input_of(call)->mouse_visible = arg_bool(call, 0);
    return value_none();
}

static const ApiMember mouse_members[] = {
    API_PROPERTY("MousePosX", "integer", get_mouse_x, NULL,
                 "The mouse's distance from the left of the picture, whatever the camera does."),
    API_PROPERTY("MousePosY", "integer", get_mouse_y, NULL,
                 "The mouse's height above the bottom of the picture."),
    API_PROPERTY("MousePosAbsX", "integer", get_window_x, NULL, "Like MousePosX, from the window's edge."),
    API_PROPERTY("MousePosAbsY", "integer", get_window_y, NULL, "Like MousePosY, from the window's edge."),
    API_PROPERTY("IsMouseInWindow", "boolean", is_mouse_in_window, NULL,
                 "Whether the mouse is over the window."),
    API_PROPERTY("MouseScroll", "float", get_scroll, NULL,
                 "How far the wheel turned this frame; up is positive."),
    API_PROPERTY("IsMouseVisible", "boolean", is_mouse_visible, set_mouse_visible,
                 "Whether the pointer shows, until the battle ends."),
    {0},
};

static Keybind *keybind_argument(ApiCall *call) {
    return input_find_keybind(input_of(call), arg_string(call, 0), call->error);
}

static int list_length(Value list) {
    return list.type == VALUE_LIST ? list.length : 0;
}

static Key key_in_list(ApiCall *call, Value names, int index, Error *error) {
    const char *name = value_as_string(names.items[index]);
    return input_find_key(input_of(call), name ? name : "", error);
}

// Skips the names that are no key.
static void bind_keys(ApiCall *call, Keybind *keybind, Value names) {
    input_unbind_all(input_of(call), keybind);
    for (int i = 0; i < list_length(names); i++) {
        Key key = key_in_list(call, names, i, NULL);
        if (key != KEY_UNKNOWN) input_bind_key(input_of(call), keybind, key);
    }
}

// CYF does not check the keys of a new keybind.
static Value create_keybind(ApiCall *call) {
    Keybind *keybind = input_add_keybind(input_of(call), arg_string(call, 0), call->error);
    if (keybind) bind_keys(call, keybind, call->args[1]);
    return value_none();
}

static Value remove_keybind(ApiCall *call) {
    input_remove_keybind(input_of(call), arg_string(call, 0), call->error);
    return value_none();
}

static Value set_keybind_keys(ApiCall *call) {
    Keybind *keybind = keybind_argument(call);
    if (!keybind) return value_none();
    for (int i = 0; i < list_length(call->args[1]); i++)
        if (key_in_list(call, call->args[1], i, call->error) == KEY_UNKNOWN) return value_none();
    bind_keys(call, keybind, call->args[1]);
    return value_none();
}

static Value change_binding(ApiCall *call, bool (*change)(Input *, Keybind *, Key)) {
    Keybind *keybind = keybind_argument(call);
    Key key = keybind ? key_argument(call, 1) : KEY_UNKNOWN;
    return value_boolean(key != KEY_UNKNOWN && change(input_of(call), keybind, key));
}

static Value bind_key(ApiCall *call) {
    return change_binding(call, input_bind_key);
}

static Value unbind_key(ApiCall *call) {
    return change_binding(call, input_unbind_key);
}

static Value get_keybind(ApiCall *call) {
    const Keybind *keybind = keybind_argument(call);
    if (!keybind) return value_none();
    FOR_EACH (key, keybind->keys) input_watch_key(input_of(call), *key);
    return value_number(input_keybind_state(input_of(call), keybind));
}

static Value get_keybind_keys(ApiCall *call) {
    Keybind *keybind = keybind_argument(call);
    if (!keybind) return value_none();
    Value names = start_list(call, arrlen(keybind->keys));
    FOR_EACH (key, keybind->keys) append(&names, value_string(key_name(*key)));
    return names;
}

// The key's name, then the names of the keybinds that have it.
static Value key_and_keybinds(ApiCall *call, Key key) {
    Input *input = input_of(call);
    Value row = start_list(call, 1 + arrlen(input->keybinds));
    append(&row, value_string(key_name(key)));
    FOR_EACH (keybind, input->keybinds)
        if (keybind_find_key(keybind, key) >= 0) append(&row, value_string(keybind->name));
    return row;
}

static Value get_conflicts(ApiCall *call) {
    Value conflicts = start_list(call, KEY_COUNT);
    KeySet seen = {0};
    FOR_EACH (keybind, input_of(call)->keybinds)
        FOR_EACH (key, keybind->keys) {
            if (key_set_has(&seen, *key)) continue;
            key_set_put(&seen, *key, true);
            Value row = key_and_keybinds(call, *key);
            if (row.length > 2) append(&conflicts, row);
        }
    return conflicts;
}

static Value reset_keybinds(ApiCall *call) {
    input_reset_keybinds(input_of(call));
    return value_none();
}

static const ApiMember keybind_members[] = {
    API_METHOD("CreateKeybind", "(name: id, keys: id[]?)", create_keybind,
               "Adds a keybind, whose name must be new."),
    API_METHOD("RemoveKeybind", "(name: id)", remove_keybind, "Removes a keybind that the mod added."),
    API_METHOD("SetKeybindKeys", "(name: id, keys: id[]?)", set_keybind_keys, "Replaces a keybind's keys."),
    API_METHOD("BindKeyToKeybind", "(name: id, key: id) -> boolean", bind_key,
               "Adds a key to a keybind, and says whether it was new there."),
    API_METHOD("UnbindKeyFromKeybind", "(name: id, key: id) -> boolean", unbind_key,
               "Takes a key from a keybind, and says whether it was there."),
    API_METHOD("GetKeybind", "(name: id) -> integer", get_keybind,
               "The best state among a keybind's keys, in the order 2, 1, -1, 0."),
    API_METHOD("GetKeybindKeys", "(name: id) -> string[]", get_keybind_keys, "A keybind's keys."),
    API_METHOD("GetKeybindConflicts", "() -> string[][]", get_conflicts,
               "A list of {key, keybind, keybind...} for each key that keybinds share."),
    API_METHOD("ResetKeybinds", "()", reset_keybinds,
               "Returns to the player's own keys, and removes the mod's keybinds."),
    API_INDEXER("(name: id, keys: id[]) -> integer", get_keybind, set_keybind_keys,
                "Short for GetKeybind and SetKeybindKeys."),
    {0},
};

const ApiClass input_class = {
    .name = "Input",
    .class_name = "LuaInputBinding",
    .doc = "Keys, mouse and joysticks. A state is 1 when pressed this frame, 2 while held, -1 when released "
           "this frame, and otherwise 0.",
    .tables = {key_members, mouse_members, keybind_members},
};
