#include "input/keys.h"

#include "base/nearest.h"
#include "base/utf8.h"

#include <string.h>

// clang-format off
#define ZERO_TO_NINE(prefix) \
    prefix "0", prefix "1", prefix "2", prefix "3", prefix "4", \
    prefix "5", prefix "6", prefix "7", prefix "8", prefix "9"
#define BUTTONS_OF(joystick) ZERO_TO_NINE(joystick "Button"), ZERO_TO_NINE(joystick "Button1")
#define AXES_OF(pad, EACH) \
    EACH("Horizontal" pad), EACH("Vertical" pad), EACH("Axis3-" pad), EACH("Axis4-" pad), \
    EACH("Axis5-" pad), EACH("Axis6-" pad), EACH("Axis7-" pad), EACH("Axis8-" pad), \
    EACH("Axis9-" pad), EACH("Axis10-" pad)
#define ITSELF(axis) axis
#define BOTH_ENDS(axis) axis " +", axis " -"

static const char *const axis_names[AXIS_COUNT] = {AXES_OF("1", ITSELF), AXES_OF("2", ITSELF)};

static const char *const key_names[KEY_COUNT] = {
    [KEY_NONE] = "None",
    [KEY_BACKSPACE] = "Backspace", "Tab",
    [KEY_CLEAR] = "Clear", "Return",
    [KEY_PAUSE] = "Pause",
    [KEY_ESCAPE] = "Escape",
    [KEY_SPACE] = "Space", "Exclaim", "DoubleQuote", "Hash", "Dollar", "Percent", "Ampersand", "Quote",
        "LeftParen", "RightParen", "Asterisk", "Plus", "Comma", "Minus", "Period", "Slash",
    ['0'] = ZERO_TO_NINE("Alpha"), "Colon", "Semicolon", "Less", "Equals", "Greater", "Question", "At",
    ['['] = "LeftBracket", "Backslash", "RightBracket", "Caret", "Underscore", "BackQuote",
    ['a'] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
        "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    ['{'] = "LeftCurlyBracket", "Pipe", "RightCurlyBracket", "Tilde", "Delete",
    [KEY_KEYPAD_0] = ZERO_TO_NINE("Keypad"), "KeypadPeriod", "KeypadDivide", "KeypadMultiply",
        "KeypadMinus", "KeypadPlus", "KeypadEnter", "KeypadEquals",
    [KEY_UP_ARROW] = "UpArrow", "DownArrow", "RightArrow", "LeftArrow",
    [KEY_INSERT] = "Insert", "Home", "End", "PageUp", "PageDown",
    [KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13", "F14", "F15",
    [KEY_NUM_LOCK] = "Numlock", "CapsLock", "ScrollLock",
    [KEY_RIGHT_SHIFT] = "RightShift", "LeftShift", "RightControl", "LeftControl", "RightAlt", "LeftAlt",
    [KEY_RIGHT_COMMAND] = "RightCommand", "LeftCommand", "LeftWindows", "RightWindows", "AltGr",
    [KEY_HELP] = "Help", "Print", "SysReq", "Break", "Menu",
    [KEY_MOUSE_0] = "Mouse0", "Mouse1", "Mouse2", "Mouse3", "Mouse4", "Mouse5", "Mouse6",
    [KEY_JOYSTICK_BUTTON_0] = BUTTONS_OF("Joystick"),
        BUTTONS_OF("Joystick1"), BUTTONS_OF("Joystick2"), BUTTONS_OF("Joystick3"), BUTTONS_OF("Joystick4"),
        BUTTONS_OF("Joystick5"), BUTTONS_OF("Joystick6"), BUTTONS_OF("Joystick7"), BUTTONS_OF("Joystick8"),
    [KEY_FIRST_AXIS] = AXES_OF("1", BOTH_ENDS), AXES_OF("2", BOTH_ENDS),
};
// clang-format on

const char *key_name(Key key) {
    return key >= 0 && key < KEY_COUNT ? key_names[key] : NULL;
}

static int find_name(const char *const *names, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (names[i] && names[i][0] == name[0] && strcmp(names[i], name) == 0) return i;
    return -1;
}

const char *key_name_to_suggest_from(const char *name) {
    return utf8_equal_ignoring_case(name, "Enter") ? "Return" : name;
}

static void report_unknown(const char *what, const char *const *names, int count, const char *name,
                           Error *error) {
    if (!error) return;
    Nearest nearest = {.wanted = key_name_to_suggest_from(name)};
    for (int i = 0; i < count; i++)
        if (names[i]) nearest_offer(&nearest, names[i]);
    error_set(error, "the %s \"%s\" doesn't exist", what, name);
    nearest_suggest(&nearest, error);
}

Key key_from_name(const char *name, Error *error) {
    Key key = find_name(key_names, KEY_COUNT, name);
    if (key != KEY_UNKNOWN) return key;
    if (strcmp(name, "LeftApple") == 0) return KEY_LEFT_COMMAND;
    if (strcmp(name, "RightApple") == 0) return KEY_RIGHT_COMMAND;
    report_unknown("key", key_names, KEY_COUNT, name, error);
    return KEY_UNKNOWN;
}

int axis_from_name(const char *name, Error *error) {
    int axis = find_name(axis_names, AXIS_COUNT, name);
    if (axis < 0) report_unknown("axis", axis_names, AXIS_COUNT, name, error);
    return axis;
}
