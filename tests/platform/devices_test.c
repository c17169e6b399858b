// Keyboards and gamepads, with no window.
#include "platform/gamepad.h"
#include "platform/key_latch.h"
#include "platform/keymap.h"
#include "support/test.h"

TEST(letters_follow_the_layout) {
    assert_int_equal(keymap_translate(GLFW_KEY_Z, "z"), 'z');
    assert_int_equal(keymap_translate(GLFW_KEY_Y, "Z"), 'z');         // German
    assert_int_equal(keymap_translate(GLFW_KEY_SEMICOLON, "m"), 'm'); // French
    assert_int_equal(keymap_translate(GLFW_KEY_M, ","), ',');
}

TEST(digits_and_other_alphabets_keep_their_places) {
    assert_int_equal(keymap_translate(GLFW_KEY_1, "&"), '1');
    assert_int_equal(keymap_translate(GLFW_KEY_Z, "я"), 'z');
    assert_int_equal(keymap_translate(GLFW_KEY_SPACE, NULL), KEY_SPACE);
}

TEST(other_keys_have_unitys_names) {
    assert_string_equal(key_name(keymap_translate(GLFW_KEY_ENTER, NULL)), "Return");
    assert_string_equal(key_name(keymap_translate(GLFW_KEY_F15, NULL)), "F15");
    assert_string_equal(key_name(keymap_translate(GLFW_KEY_KP_7, "7")), "Keypad7");
    assert_int_equal(keymap_translate(GLFW_KEY_F16, NULL), KEY_NONE);
    assert_int_equal(keymap_translate(GLFW_KEY_WORLD_1, NULL), KEY_NONE);
    assert_int_equal(keymap_translate(GLFW_KEY_UNKNOWN, NULL), KEY_NONE);
}

// `script` has 'v' for a press, '^' for a release, 'x' to forget the key and '.' for a step.
static void assert_steps_see(const char *script, const char *wanted) {
    KeyLatch latch = {0};
    char seen[16] = "", *next = seen;
    for (; *script; script++) {
        if (*script == 'v' || *script == '^') key_latch_set(&latch, 'z', *script == 'v');
        if (*script == 'x') key_latch_forget(&latch, 'z');
        if (*script != '.') continue;
        KeySet down = key_latch_take(&latch);
        *next++ = key_set_has(&down, 'z') ? '1' : '0';
    }
    assert_string_equal(seen, wanted);
}

TEST(a_tap_between_two_steps_is_not_lost) {
    assert_steps_see(".v..^.", "0110");
    assert_steps_see(".v^..", "010");
}

TEST(a_quick_second_press_is_a_new_press) {
    assert_steps_see("v.^v...", "1011");
    assert_steps_see("v^.v^...", "1010");
}

TEST(a_forgotten_key_stays_up_until_it_is_pressed_again) {
    assert_steps_see("vx..^.v.", "0001");
}

static bool is_down(const FrameInput *pressed, const char *name) {
    return key_set_has(&pressed->down, key_from_name(name, NULL));
}

static int axis(const FrameInput *pressed, const char *name) {
    return pressed->axes[axis_from_name(name, NULL)];
}

TEST(a_known_gamepad_is_numbered_as_an_xbox_pad) {
    GLFWgamepadstate state = {
        .buttons = {[GLFW_GAMEPAD_BUTTON_B] = 1,
                    [GLFW_GAMEPAD_BUTTON_RIGHT_THUMB] = 1,
                    [GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = 1},
        .axes = {0, -1, 0.1F, 0.5F, -1, 1},
    };
    FrameInput pressed = {0};
    gamepad_add_mapped(&pressed, 2, &state);
    assert_true(is_down(&pressed, "Joystick2Button1") && is_down(&pressed, "Joystick2Button9"));
    assert_false(is_down(&pressed, "Joystick1Button1"));
    assert_true(is_down(&pressed, "Vertical2 +") && is_down(&pressed, "Horizontal2 -"));
    assert_int_equal(axis(&pressed, "Axis4-2"), 0); // within the dead zone
    assert_int_equal(axis(&pressed, "Axis5-2"), AXIS_FULL / 2);
    assert_int_equal(axis(&pressed, "Axis9-2"), 0);
    assert_int_equal(axis(&pressed, "Axis10-2"), AXIS_FULL);
}

TEST(an_unknown_joystick_keeps_its_own_numbers_up_to_our_limits) {
    const unsigned char buttons[40] = {[3] = 1, [39] = 1};
    const float axes[16] = {1, 0, -1, [15] = 1};
    RawJoystick raw = {buttons, axes, COUNT_OF(buttons), COUNT_OF(axes), GLFW_HAT_DOWN};
    FrameInput pressed = {0};
    JoystickFilter filter = {0};
    RawJoystick at_rest = {(unsigned char[40]){0}, (float[16]){0}, COUNT_OF(buttons), COUNT_OF(axes), 0};
    assert_false(gamepad_add_raw(&pressed, 1, &at_rest, &filter));
    assert_true(gamepad_add_raw(&pressed, 1, &raw, &filter));
    gamepad_add_raw(&pressed, JOYSTICK_COUNT, &raw, &filter);
    assert_true(is_down(&pressed, "Joystick1Button3") && is_down(&pressed, "Joystick8Button3"));
    assert_true(is_down(&pressed, "Horizontal1 +") && is_down(&pressed, "Vertical1 -"));
    assert_int_equal(axis(&pressed, "Axis3-1"), -AXIS_FULL);
    assert_int_equal(axis(&pressed, "Horizontal2"), 0);
}

TEST(a_device_that_only_poses_as_a_joystick_presses_nothing_and_takes_no_number) {
    unsigned char buttons[2] = {1, 0};
    float axes[3] = {-1, -1, 0.8F};
    RawJoystick raw = {buttons, axes, COUNT_OF(buttons), COUNT_OF(axes), GLFW_HAT_UP};
    JoystickFilter filter = {0};
    FrameInput pressed = {0};
    for (int poll = 0; poll < 3; poll++) assert_false(gamepad_add_raw(&pressed, 1, &raw, &filter));
    assert_true(frame_input_equal(&pressed, &(FrameInput){0}));

    buttons[1] = 1; // a keyboard's media key, say
    gamepad_add_raw(&pressed, 1, &raw, &filter);
    assert_true(is_down(&pressed, "Joystick1Button1"));
    assert_false(is_down(&pressed, "Joystick1Button0") || is_down(&pressed, "Horizontal1 -"));
}
