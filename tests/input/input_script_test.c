#include "input/input_script.h"
#include "support/test.h"

// One character a frame for the key's state, - standing for released; or else the error.
static void expect_play(const char *text, Key key, const char *expected) {
    Context *context = context_create(0);
    Input *input = input_create(context, NULL);
    input_bind_key(input, input_add_keybind(input, "Dash", NULL), KEY_SPACE);
    Error error = {0};
    Buffer result = {0};
    InputScript *script = input_script_parse("keys.txt", text, strlen(text), &error);
    for (int frame = 1; script && frame <= 8; frame++) {
        FrameInput pressed = {0};
        if (!input_script_play(script, input, frame, &pressed, &error)) break;
        input_step(input, &pressed);
        buffer_add_char(&result, "-012"[input_key_state(input, key) + 1]);
    }
    if (error_is_set(&error)) buffer_add(&result, error_text(&error).text);
    assert_string_equal(buffer_text(&result), expected);
    buffer_free(&result);
    input_script_destroy(script);
    input_destroy(input);
    context_destroy(context);
}

static void expect_error(const char *text, const char *expected) {
    expect_play(text, KEY_NONE, expected);
}

TEST(a_script_presses_holds_and_releases) {
    expect_play("2 press Confirm", 'z', "01-00000");
    expect_play("2 hold Left\n5 release Left\n", 'a', "0122-000");
    expect_play("1 hold Confirm\n2 press Z\n4 release Z", 'z', "122-0000");
    expect_play("3 press Dash", KEY_SPACE, "001-0000");
    expect_play("7 hold Vertical1 -  ", key_of_axis(1, false), "00000012");
    expect_play("", 'z', "00000000");
}

TEST(a_keybind_outranks_a_key_of_the_same_name) {
    expect_play("1 press Menu", 'c', "1-000000");
}

TEST(a_script_may_be_untidy) {
    expect_play("\xEF\xBB\xBF# intro\r\n\r\n\t6\trelease  X # done\r\n  3 hold X\r\n", 'x', "00122-00");
}

TEST(a_bad_line_is_named_with_its_cause) {
    expect_error("\n0 press Z", "keys.txt:2: a line starts with a frame number from 1, not \"0\"");
    expect_error("99999999999 press Z",
                 "keys.txt:1: a line starts with a frame number from 1, not \"99999999999\"");
    expect_error("1 tap Z", "keys.txt:1: expected press, hold or release, not \"tap\"");
    expect_error("1 hold # Z", "keys.txt:1: hold needs a keybind or a key");
    expect_error("1 press Z\n900 press Confrim",
                 "keys.txt:2: \"Confrim\" is neither a keybind nor a key; the nearest name is \"Confirm\"");
}

TEST(a_script_can_be_played_again_from_any_frame) {
    static const char text[] = "2 hold Q\n3 press E\n9 release Q";
    Context *context = context_create(0);
    Input *input = input_create(context, NULL);
    InputScript *script = input_script_parse("keys.txt", text, strlen(text), NULL);
    FrameInput late = {0}, early = {0};
    assert_true(input_script_play(script, input, 20, &late, NULL));
    assert_true(input_script_play(script, input, 5, &early, NULL));
    assert_false(key_set_has(&late.down, 'q'));
    assert_true(key_set_has(&early.down, 'q'));
    assert_false(key_set_has(&early.down, 'e'));
    input_script_destroy(script);
    input_destroy(input);
    context_destroy(context);
}
