#include "input/frame_input.h"

#include "base/geometry.h"

#include <math.h>
#include <string.h>

// An axis works as a key once it is pushed beyond this.
enum { AXIS_THRESHOLD = AXIS_FULL * 7 / 10 };

void frame_input_press_button(FrameInput *pressed, int joystick, int button) {
    key_set_put(&pressed->down, key_of_joystick_button(joystick, button), true);
    key_set_put(&pressed->down, key_of_joystick_button(0, button), true);
}

void frame_input_set_axis(FrameInput *pressed, int axis, float position) {
    int amount = isnan(position) ? 0 : (int)lroundf(clamp_float(position, -1, 1) * AXIS_FULL);
    pressed->axes[axis] = (int8_t)amount;
    key_set_put(&pressed->down, key_of_axis(axis, true), amount > AXIS_THRESHOLD);
    key_set_put(&pressed->down, key_of_axis(axis, false), amount < -AXIS_THRESHOLD);
}

void frame_input_press(FrameInput *pressed, Key key) {
    if (key >= KEY_FIRST_AXIS) {
        int axis = (key - KEY_FIRST_AXIS) / 2;
        frame_input_set_axis(pressed, axis, key == key_of_axis(axis, true) ? 1 : -1);
    } else if (key >= KEY_JOYSTICK_BUTTON_0) {
        int index = key - KEY_JOYSTICK_BUTTON_0;
        frame_input_press_button(pressed, index / JOYSTICK_BUTTON_COUNT, index % JOYSTICK_BUTTON_COUNT);
    } else if (key > KEY_NONE) {
        key_set_put(&pressed->down, key, true);
    }
}

bool frame_input_equal(const FrameInput *a, const FrameInput *b) {
    return key_set_equal(&a->down, &b->down) && a->mouse_x == b->mouse_x && a->mouse_y == b->mouse_y &&
           a->window_x == b->window_x && a->window_y == b->window_y && a->scroll == b->scroll &&
           a->mouse_in_window == b->mouse_in_window && memcmp(a->axes, b->axes, sizeof a->axes) == 0;
}
