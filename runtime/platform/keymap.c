#include "platform/keymap.h"

#include "platform/glfw.h"

static const Key named_keys[GLFW_KEY_LAST + 1] = {
    [GLFW_KEY_ESCAPE] = KEY_ESCAPE,
    [GLFW_KEY_ENTER] = KEY_RETURN,
    [GLFW_KEY_TAB] = KEY_TAB,
    [GLFW_KEY_BACKSPACE] = KEY_BACKSPACE,
    [GLFW_KEY_INSERT] = KEY_INSERT,
    [GLFW_KEY_DELETE] = KEY_DELETE,
    [GLFW_KEY_RIGHT] = KEY_RIGHT_ARROW,
    [GLFW_KEY_LEFT] = KEY_LEFT_ARROW,
    [GLFW_KEY_DOWN] = KEY_DOWN_ARROW,
    [GLFW_KEY_UP] = KEY_UP_ARROW,
    [GLFW_KEY_PAGE_UP] = KEY_PAGE_UP,
    [GLFW_KEY_PAGE_DOWN] = KEY_PAGE_DOWN,
    [GLFW_KEY_HOME] = KEY_HOME,
    [GLFW_KEY_END] = KEY_END,
    [GLFW_KEY_CAPS_LOCK] = KEY_CAPS_LOCK,
    [GLFW_KEY_SCROLL_LOCK] = KEY_SCROLL_LOCK,
    [GLFW_KEY_NUM_LOCK] = KEY_NUM_LOCK,
    [GLFW_KEY_PRINT_SCREEN] = KEY_PRINT,
    [GLFW_KEY_PAUSE] = KEY_PAUSE,
    [GLFW_KEY_KP_DECIMAL] = KEY_KEYPAD_PERIOD,
    [GLFW_KEY_KP_DIVIDE] = KEY_KEYPAD_DIVIDE,
    [GLFW_KEY_KP_MULTIPLY] = KEY_KEYPAD_MULTIPLY,
    [GLFW_KEY_KP_SUBTRACT] = KEY_KEYPAD_MINUS,
    [GLFW_KEY_KP_ADD] = KEY_KEYPAD_PLUS,
    [GLFW_KEY_KP_ENTER] = KEY_KEYPAD_ENTER,
    [GLFW_KEY_KP_EQUAL] = KEY_KEYPAD_EQUALS,
    [GLFW_KEY_LEFT_SHIFT] = KEY_LEFT_SHIFT,
    [GLFW_KEY_LEFT_CONTROL] = KEY_LEFT_CONTROL,
    [GLFW_KEY_LEFT_ALT] = KEY_LEFT_ALT,
    [GLFW_KEY_LEFT_SUPER] = KEY_LEFT_COMMAND,
    [GLFW_KEY_RIGHT_SHIFT] = KEY_RIGHT_SHIFT,
    [GLFW_KEY_RIGHT_CONTROL] = KEY_RIGHT_CONTROL,
    [GLFW_KEY_RIGHT_ALT] = KEY_RIGHT_ALT,
    [GLFW_KEY_RIGHT_SUPER] = KEY_RIGHT_COMMAND,
    [GLFW_KEY_MENU] = KEY_MENU,
};

static bool is_between(int value, int first, int last) {
    return value >= first && value <= last;
}

static Key key_of_character(int character) {
    return is_between(character, 'A', 'Z') ? character - 'A' + 'a' : character;
}

// The digits stay where they are, although a French keyboard needs Shift for them. A layout of another
// alphabet keeps the US letters, which are printed beside its own.
static Key printing_key(int glfw_key, const char *label) {
    bool label_is_ascii = label && is_between(label[0], '!', '~') && label[1] == '\0';
    if (label_is_ascii && !is_between(glfw_key, GLFW_KEY_0, GLFW_KEY_9)) return key_of_character(label[0]);
    return glfw_key <= GLFW_KEY_GRAVE_ACCENT ? key_of_character(glfw_key) : KEY_NONE;
}

Key keymap_translate(int glfw_key, const char *label) {
    if (is_between(glfw_key, GLFW_KEY_SPACE, GLFW_KEY_WORLD_2)) return printing_key(glfw_key, label);
    if (is_between(glfw_key, GLFW_KEY_F1, GLFW_KEY_F15)) return KEY_F1 + glfw_key - GLFW_KEY_F1;
    if (is_between(glfw_key, GLFW_KEY_KP_0, GLFW_KEY_KP_9)) return KEY_KEYPAD_0 + glfw_key - GLFW_KEY_KP_0;
    return is_between(glfw_key, 0, GLFW_KEY_LAST) ? named_keys[glfw_key] : KEY_NONE;
}
