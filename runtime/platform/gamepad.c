#include "platform/gamepad.h"

#include <math.h>

#define DEAD_ZONE 0.19F // Unity's default

enum { BACK_BUTTON = 6, START_BUTTON = 7 };

static const int mapped_buttons[] = {
    GLFW_GAMEPAD_BUTTON_A,           GLFW_GAMEPAD_BUTTON_B,           GLFW_GAMEPAD_BUTTON_X,
    GLFW_GAMEPAD_BUTTON_Y,           GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER,
    GLFW_GAMEPAD_BUTTON_BACK,        GLFW_GAMEPAD_BUTTON_START,       GLFW_GAMEPAD_BUTTON_LEFT_THUMB,
    GLFW_GAMEPAD_BUTTON_RIGHT_THUMB, GLFW_GAMEPAD_BUTTON_GUIDE,
};

// `positions` are as devices give them, with down positive on the second axis; `pad_y` is up.
static void add_axes(FrameInput *pressed, int joystick, float positions[AXES_PER_PAD], int pad_x, int pad_y) {
    if (joystick > AXIS_PAD_COUNT) return;
    positions[0] = pad_x ? pad_x : positions[0];
    positions[1] = pad_y ? pad_y : -positions[1];
    for (int axis = 0; axis < AXES_PER_PAD; axis++) {
        float position = fabsf(positions[axis]) > DEAD_ZONE ? positions[axis] : 0;
        frame_input_set_axis(pressed, (joystick - 1) * AXES_PER_PAD + axis, position);
    }
}

void gamepad_add_mapped(FrameInput *pressed, int joystick, const GLFWgamepadstate *state) {
    const unsigned char *buttons = state->buttons;
    for (int button = 0; button < (int)COUNT_OF(mapped_buttons); button++)
        if (buttons[mapped_buttons[button]]) frame_input_press_button(pressed, joystick, button);

    int pad_x = buttons[GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] - buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT];
    int pad_y = buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] - buttons[GLFW_GAMEPAD_BUTTON_DPAD_DOWN];
    float left_trigger = (state->axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2;
    float right_trigger = (state->axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2;
    float positions[AXES_PER_PAD] = {
        state->axes[GLFW_GAMEPAD_AXIS_LEFT_X],
        state->axes[GLFW_GAMEPAD_AXIS_LEFT_Y],
        right_trigger - left_trigger,
        state->axes[GLFW_GAMEPAD_AXIS_RIGHT_X],
        state->axes[GLFW_GAMEPAD_AXIS_RIGHT_Y],
        pad_x,
        pad_y,
        0,
        left_trigger,
        right_trigger,
    };
    add_axes(pressed, joystick, positions, pad_x, pad_y);
}

static int hat_direction(unsigned char hat, int positive, int negative) {
    return ((hat & positive) != 0) - ((hat & negative) != 0);
}

static bool passes_filter(JoystickFilter *filter, bool *has_rested, bool is_pushed) {
    *has_rested |= !is_pushed;
    filter->is_in_use |= is_pushed && *has_rested;
    return is_pushed && *has_rested;
}

bool gamepad_add_raw(FrameInput *pressed, int joystick, const RawJoystick *raw, JoystickFilter *filter) {
    for (int button = 0; button < raw->button_count && button < JOYSTICK_BUTTON_COUNT; button++)
        if (passes_filter(filter, &filter->button_has_rested[button], raw->buttons[button]))
            frame_input_press_button(pressed, joystick, button);

    float positions[AXES_PER_PAD] = {0};
    for (int axis = 0; axis < raw->axis_count && axis < AXES_PER_PAD; axis++)
        if (passes_filter(filter, &filter->axis_has_rested[axis], fabsf(raw->axes[axis]) > DEAD_ZONE))
            positions[axis] = raw->axes[axis];
    unsigned char hat =
        passes_filter(filter, &filter->hat_has_rested, raw->hat) ? raw->hat : GLFW_HAT_CENTERED;
    add_axes(pressed, joystick, positions, hat_direction(hat, GLFW_HAT_RIGHT, GLFW_HAT_LEFT),
             hat_direction(hat, GLFW_HAT_UP, GLFW_HAT_DOWN));
    return filter->is_in_use;
}

static bool poll_mapped(FrameInput *pressed, int joystick, int device) {
    GLFWgamepadstate state;
    if (!glfwGetGamepadState(device, &state)) return false;
    gamepad_add_mapped(pressed, joystick, &state);
    return true;
}

static bool poll_raw(FrameInput *pressed, int joystick, int device, JoystickFilter *filter) {
    if (glfwJoystickIsGamepad(device)) return false;
    RawJoystick raw = {0};
    int hat_count = 0;
    const unsigned char *hats = glfwGetJoystickHats(device, &hat_count);
    raw.hat = hat_count > 0 ? hats[0] : GLFW_HAT_CENTERED;
    raw.buttons = glfwGetJoystickButtons(device, &raw.button_count);
    raw.axes = glfwGetJoystickAxes(device, &raw.axis_count);
    // Any of these calls may find the device unplugged, and free what the earlier ones gave.
    if (raw.axes && raw.button_count > 0) return gamepad_add_raw(pressed, joystick, &raw, filter);
    *filter = (JoystickFilter){0}; // for whatever is plugged in next
    return false;
}

bool gamepad_is_connected(void) {
    for (int device = 0; device <= GLFW_JOYSTICK_LAST; device++)
        if (glfwJoystickPresent(device)) return true;
    return false;
}

bool gamepad_presses_escape(const FrameInput *pressed) {
    return key_set_has(&pressed->down, key_of_joystick_button(0, BACK_BUTTON)) &&
           key_set_has(&pressed->down, key_of_joystick_button(0, START_BUTTON));
}

// Known gamepads take the first numbers.
FrameInput gamepad_poll_all(JoystickFilter filters[GLFW_JOYSTICK_LAST + 1]) {
    FrameInput pressed = {0};
    int joystick = 1;
    for (int device = 0; device <= GLFW_JOYSTICK_LAST && joystick <= JOYSTICK_COUNT; device++)
        joystick += poll_mapped(&pressed, joystick, device);
    for (int device = 0; device <= GLFW_JOYSTICK_LAST && joystick <= JOYSTICK_COUNT; device++)
        joystick += poll_raw(&pressed, joystick, device, &filters[device]);
    return pressed;
}
