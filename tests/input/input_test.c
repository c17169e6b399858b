#include "base/containers.h"
#include "input/input.h"
#include "support/test.h"

#include <math.h>

static Input *start(const UserKeys *user_keys) {
    return input_create(context_create(0), user_keys);
}

static void finish(Input *input) {
    context_destroy(input->context);
    input_destroy(input);
}

static void step(Input *input, Key first, Key second) {
    FrameInput pressed = {0};
    frame_input_press(&pressed, first);
    frame_input_press(&pressed, second);
    input_step(input, &pressed);
}

TEST(every_key_name_leads_back_to_its_key) {
    int named = 0;
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!key_name(key)) continue;
        assert_int_equal(key_from_name(key_name(key), NULL), key);
        named++;
    }
    assert_int_equal(named, 364);
}

TEST(keys_have_the_numbers_that_unity_gives_them) {
    static const struct {
        const char *name;
        int number;
    } known[] = {
        {"Slash", 47},
        {"Alpha9", 57},
        {"At", 64},
        {"BackQuote", 96},
        {"Z", 122},
        {"Delete", 127},
        {"KeypadEquals", 272},
        {"LeftArrow", 276},
        {"F15", 296},
        {"LeftAlt", 308},
        {"LeftApple", 310},
        {"AltGr", 313},
        {"Menu", 319},
        {"Mouse6", 329},
        {"JoystickButton19", 349},
        {"Joystick8Button19", 509},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        assert_int_equal(key_from_name(known[i].name, NULL), known[i].number);
}

TEST(an_unknown_key_suggests_the_nearest) {
    Error error = {0};
    assert_int_equal(key_from_name("space", &error), KEY_UNKNOWN);
    assert_contains(error.message, "the key \"space\" doesn't exist; the nearest name is \"Space\"");
}

TEST(a_button_is_pressed_then_held_then_released) {
    static const Key keys[] = {KEY_NONE, 'z', 'z', 'z', KEY_NONE, KEY_NONE, 'z', KEY_NONE};
    static const int states[] = {0, 1, 2, 2, -1, 0, 1, -1};
    Input *input = start(NULL);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        step(input, keys[i], KEY_NONE);
        assert_int_equal(input->buttons[BUTTON_CONFIRM], states[i]);
        assert_int_equal(input_key_state(input, 'z'), states[i]);
    }
    finish(input);
}

TEST(a_keybind_has_the_best_state_of_its_keys) {
    Input *input = start(NULL);
    step(input, 'z', KEY_NONE);
    step(input, 'z', KEY_RETURN);
    assert_int_equal(input->buttons[BUTTON_CONFIRM], KEY_HELD);
    step(input, 'z', KEY_NONE);
    step(input, KEY_RETURN, KEY_NONE);
    assert_int_equal(input->buttons[BUTTON_CONFIRM], KEY_PRESSED);
    finish(input);
}

TEST(an_axis_is_a_key_beyond_seven_tenths) {
    Input *input = start(NULL);
    FrameInput pressed = {0};
    frame_input_set_axis(&pressed, axis_from_name("Horizontal1", NULL), -0.7F);
    frame_input_set_axis(&pressed, axis_from_name("Vertical1", NULL), 0.75F);
    frame_input_set_axis(&pressed, axis_from_name("Axis10-2", NULL), NAN);
    input_step(input, &pressed);
    assert_false(input_down(input, BUTTON_LEFT));
    assert_true(input_pressed(input, BUTTON_UP));
    assert_int_equal(input->now.axes[0], -70);
    assert_int_equal(input->now.axes[AXIS_COUNT - 1], 0);
    finish(input);
}

TEST(resetting_returns_to_the_users_keys) {
    UserKeys user_keys = user_keys_with_gamepad();
    user_keys.keys[BUTTON_CONFIRM][0] = KEY_SPACE;
    Input *input = start(&user_keys);
    step(input, KEY_SPACE, key_of_joystick_button(2, 1));
    assert_true(input_pressed(input, BUTTON_CANCEL));
    input_unbind_all(input, &input->keybinds[BUTTON_CONFIRM]);
    assert_false(input_down(input, BUTTON_CONFIRM));
    assert_non_null(input_add_keybind(input, "Dash", NULL));
    input_reset_keybinds(input);
    assert_true(input_pressed(input, BUTTON_CONFIRM));
    assert_null(input_find_keybind(input, "Dash", NULL));
    finish(input);
}

TEST(keybinds_count_against_the_object_limit) {
    Input *input = start(NULL);
    input->context->limits.most[LIMIT_OBJECTS] = 500;
    Error error = {0};
    assert_non_null(input_add_keybind(input, "one", &error));
    assert_null(input_add_keybind(input, "two", &error));
    assert_true(error.is_limit);
    finish(input);
}

TEST(inputs_are_compared_by_keys_and_axes) {
    FrameInput a = {.mouse_x = 5}, b = {.mouse_x = 5};
    frame_input_press(&a, 'q');
    frame_input_press(&b, 'q');
    assert_true(frame_input_equal(&a, &b));
    frame_input_press(&a, key_of_axis(3, false));
    assert_false(frame_input_equal(&a, &b));
    frame_input_set_axis(&b, 3, -1);
    assert_true(frame_input_equal(&a, &b));
}
