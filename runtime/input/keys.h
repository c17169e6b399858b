// Everything that can be down: keys, mouse buttons, joystick buttons, and the two ends of each axis.
// Names and numbers are Unity's, so a key that prints is its ASCII code in lower case: 'z', '1', '/'.
#pragma once

#include "base/error.h"

enum {
    MOUSE_BUTTON_COUNT = 7,
    JOYSTICK_COUNT = 8,
    JOYSTICK_BUTTON_COUNT = 20,
    AXIS_PAD_COUNT = 2, // only the first joysticks have axes
    AXES_PER_PAD = 10,  // Horizontal, Vertical (up is positive), then Axis3 to Axis10
    AXIS_COUNT = AXIS_PAD_COUNT * AXES_PER_PAD,
};

typedef enum Key {
    KEY_UNKNOWN = -1,
    KEY_NONE = 0, // has a name, but is never down
    KEY_BACKSPACE = 8,
    KEY_TAB = 9,
    KEY_CLEAR = 12,
    KEY_RETURN = 13,
    KEY_PAUSE = 19,
    KEY_ESCAPE = 27,
    KEY_SPACE = ' ',
    KEY_DELETE = 127,
    KEY_KEYPAD_0 = 256, // and so on to 9
    KEY_KEYPAD_PERIOD = KEY_KEYPAD_0 + 10,
    KEY_KEYPAD_DIVIDE,
    KEY_KEYPAD_MULTIPLY,
    KEY_KEYPAD_MINUS,
    KEY_KEYPAD_PLUS,
    KEY_KEYPAD_ENTER,
    KEY_KEYPAD_EQUALS,
    KEY_UP_ARROW,
    KEY_DOWN_ARROW,
    KEY_RIGHT_ARROW,
    KEY_LEFT_ARROW,
    KEY_INSERT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F1, // and so on to F15
    KEY_NUM_LOCK = 300,
    KEY_CAPS_LOCK,
    KEY_SCROLL_LOCK,
    KEY_RIGHT_SHIFT,
    KEY_LEFT_SHIFT,
    KEY_RIGHT_CONTROL,
    KEY_LEFT_CONTROL,
    KEY_RIGHT_ALT,
    KEY_LEFT_ALT,
    KEY_RIGHT_COMMAND, // also named RightApple
    KEY_LEFT_COMMAND,  // also named LeftApple
    KEY_LEFT_WINDOWS,
    KEY_RIGHT_WINDOWS,
    KEY_ALT_GR,
    KEY_HELP = 315,
    KEY_PRINT,
    KEY_SYS_REQ,
    KEY_BREAK,
    KEY_MENU,
    KEY_MOUSE_0 = 323, // left, then right, middle and the rest
    KEY_JOYSTICK_BUTTON_0 = KEY_MOUSE_0 + MOUSE_BUTTON_COUNT,
    KEY_FIRST_AXIS = KEY_JOYSTICK_BUTTON_0 + (1 + JOYSTICK_COUNT) * JOYSTICK_BUTTON_COUNT,
    KEY_COUNT = KEY_FIRST_AXIS + 2 * AXIS_COUNT,
} Key;

#define KEY_F(number) ((Key)(KEY_F1 - 1 + (number)))

// Joysticks count from 1; joystick 0 stands for any of them.
static inline Key key_of_joystick_button(int joystick, int button) {
    return KEY_JOYSTICK_BUTTON_0 + joystick * JOYSTICK_BUTTON_COUNT + button;
}

// `axis` is pad * AXES_PER_PAD + the axis on that pad, both from 0.
static inline Key key_of_axis(int axis, bool positive) {
    return KEY_FIRST_AXIS + 2 * axis + !positive;
}

// NULL for a number that is no key.
const char *key_name(Key key);
// Letter case matters. An unknown name gives KEY_UNKNOWN, and an error that suggests the nearest.
Key key_from_name(const char *name, Error *error);
// Unity calls the Enter key "Return", which no likeness of spelling would find. Other names stay as they are.
const char *key_name_to_suggest_from(const char *name);
// "Horizontal1", "Axis3-2"... An unknown name gives -1.
int axis_from_name(const char *name, Error *error);
