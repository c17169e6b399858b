// Gamepads and joysticks. Whatever its make, a gamepad that GLFW knows is numbered as Unity numbers an Xbox
// pad on Windows, which is what mods were written for:
//
//     buttons  0 A, 1 B, 2 X, 3 Y, 4 and 5 the bumpers, 6 Back, 7 Start, 8 and 9 the sticks, 10 Guide
//     axes     1 and 2 the left stick, 3 both triggers, 4 and 5 the right stick, 6 and 7 the d-pad,
//              9 and 10 the triggers
//
// Any other joystick keeps its own numbers. On both, the d-pad also works the first two axes.
#pragma once

#include "input/frame_input.h"
#include "platform/glfw.h"

typedef struct RawJoystick {
    const unsigned char *buttons;
    const float *axes;
    int button_count, axis_count;
    unsigned char hat; // GLFW_HAT bits
} RawJoystick;

// Some keyboards, mice and LED controllers claim to be joysticks, with axes or buttons that never come to
// rest. So a control of an unknown joystick counts only once it has been seen at rest. Start from all zeroes.
typedef struct JoystickFilter {
    bool axis_has_rested[AXES_PER_PAD], button_has_rested[JOYSTICK_BUTTON_COUNT], hat_has_rested;
    bool is_in_use; // something that counts has been pushed; until then it takes no joystick's number
} JoystickFilter;

// Joysticks count from 1.
void gamepad_add_mapped(FrameInput *pressed, int joystick, const GLFWgamepadstate *state);
// Returns whether the joystick is in use.
bool gamepad_add_raw(FrameInput *pressed, int joystick, const RawJoystick *raw, JoystickFilter *filter);

// Back and Start together stand for Escape, which a gamepad otherwise lacks.
bool gamepad_presses_escape(const FrameInput *pressed);

bool gamepad_is_connected(void);
// The buttons and axes of all that is plugged in at this moment.
FrameInput gamepad_poll_all(JoystickFilter filters[GLFW_JOYSTICK_LAST + 1]);
