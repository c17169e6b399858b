#include "text/stage.h"

// The frame on which each character appears, as "3 6 9".
static void assert_timing(Stage *stage, const char *page, const char *wanted) {
    Buffer frames = {0};
    Text *text = stage_show(stage, page, 0);
    size_t shown = 0;
    for (int frame = 0; frame < 1000; frame++, stage_run(stage, 1))
        for (; shown < strlen(stage_visible(stage)); shown++)
            buffer_format(&frames, "%s%d", shown ? " " : "", frame);
    assert_string_equal(buffer_text(&frames), wanted);
    assert_true(text_page_is_complete(text));
    buffer_free(&frames);
}

static void assert_calls(Stage *stage, const char *wanted) {
    assert_string_equal(buffer_text(&stage->calls), wanted);
    buffer_truncate(&stage->calls, 0);
}

static void assert_health(Stage *stage, float before, const char *command, float after) {
    stage->hp = before;
    stage_show(stage, command, 0);
    stage_run(stage, 3);
    assert_near(stage->hp, after);
}

TEST(every_character_takes_three_frames_and_commands_none) {
    Stage *stage = stage_open();
    assert_timing(stage, "a [novoice]~\nb", "3 6 9 12 15");
    stage_close(stage, NULL);
}

TEST(a_long_page_does_not_drift) {
    Stage *stage = stage_open();
    Buffer page = {0};
    memset(buffer_extend(&page, 2000), 'a', 2000);
    stage_show(stage, page.data, 0);
    stage_run(stage, 5999);
    assert_int_equal(strlen(stage_visible(stage)), 1999);
    stage_run(stage, 1);
    assert_int_equal(strlen(stage_visible(stage)), 2000);
    buffer_free(&page);
    stage_close(stage, NULL);
}

TEST(a_command_after_the_last_character_needs_one_more_step) {
    Stage *stage = stage_open();
    Text *text = stage_show(stage, "a[func:f]", 0);
    stage_run(stage, 5);
    assert_false(text_page_is_complete(text));
    stage_run(stage, 1);
    assert_true(text_page_is_complete(text));
    assert_calls(stage, "f ");
    stage_close(stage, NULL);
}

TEST(commands_set_the_pace) {
    Stage *stage = stage_open();
    assert_timing(stage, "a[w:4]bc", "3 18 21");
    assert_timing(stage, "[waitall:2]abc", "3 6 12");
    assert_timing(stage, "[speed:3]abcde", "3 4 4 4 5");
    assert_timing(stage, "[speed:0]abc", "3 4 5");
    assert_timing(stage, "a[letters:3]bcde", "3 6 6 6 9");
    assert_timing(stage, "[lettersperframe:2]abcde", "6 6 9 9 12");
    assert_timing(stage, "a[w:1.5][speed:-1][waitall:x][lettersperframe:0]bc", "3 6 9");
    stage_close(stage, NULL);
}

TEST(instant_stops_one_character_short_and_resumes_next_frame) {
    Stage *stage = stage_open();
    assert_timing(stage, "[instant]abc[instant:stop]d", "0 0 1 3");
    assert_timing(stage, "a[instant]b[w:9]cd[instant:stopall]e", "3 6 6 7 9");
    stage_close(stage, NULL);
}

TEST(only_allowcommand_runs_the_commands_that_instant_passes) {
    Stage *stage = stage_open();
    stage_show(stage, "[func:before][instant]a[func:after][func:only:skiponly]", 0);
    assert_calls(stage, "before only ");
    stage_show(stage, "[instant:allowcommand]a[func:after][func:over:skipover]", 0);
    assert_calls(stage, "after ");
    stage_show(stage, "[func:over:skipover][func:only:skiponly]", 0);
    stage_run(stage, 10);
    assert_calls(stage, "over ");
    stage_close(stage, NULL);
}

TEST(cancel_skips_every_text_and_runs_commands_only_on_request) {
    Stage *stage = stage_open();
    Text *first = stage_show(stage, "abc[func:f]", 0);
    stage_show(stage, "a[instant:stop]bc[instant:stopall]d", 0);
    stage_press(stage, 'x');
    assert_true(text_page_is_complete(first));
    assert_string_equal(stage_visible(stage), "ab");
    assert_calls(stage, "");
    stage_run(stage, 1);
    stage->flag = "playerskipdocommand";
    stage_show(stage, "abc[func:f]", 0);
    stage_press(stage, 'x');
    assert_calls(stage, "f ");
    stage_close(stage, NULL);
}

TEST(noskip_applies_from_layout_only_when_it_leads) {
    Stage *stage = stage_open();
    assert_true(text_is_skippable(stage_show(stage, "a[noskip]b", 0)));
    Text *text = stage_show(stage, "[w:1][noskip]a[noskip:off]bcd", 0);
    stage_press(stage, 'x');
    assert_string_equal(stage_visible(stage), "");
    stage_run(stage, 8);
    stage_press(stage, 'x');
    assert_true(text_page_is_complete(text));
    stage_close(stage, NULL);
}

TEST(waitfor_lets_one_more_character_through_for_a_keybind) {
    Stage *stage = stage_open();
    stage_show(stage, "a[waitfor:Q]b[waitfor:Confirm]cd[waitfor:Nonsense]e", 0);
    stage_run(stage, 30);
    assert_string_equal(stage_visible(stage), "a");
    stage_press(stage, 'q');
    stage_run(stage, 30);
    assert_string_equal(stage_visible(stage), "abc");
    stage_press(stage, 'z');
    stage_run(stage, 30);
    assert_string_equal(stage_visible(stage), "abcde");
    stage_close(stage, NULL);
}

TEST(a_font_brings_its_voice_unless_one_has_been_named) {
    Stage *stage = stage_open();
    Text *text = stage_show(stage, "a[novoice]b[voice:default]", 0);
    assert_string_equal(text_voice(text), "low");
    stage_run(stage, 6);
    assert_null(text_voice(text));
    stage_run(stage, 3);
    assert_string_equal(text_voice(text), "low");
    text_set_page(text, "[font:wide]a", 0);
    assert_string_equal(text_voice(text), "high");
    text_set_voice(text, "own");
    text_set_page(text, "[font:wide]a", 0);
    assert_string_equal(text_voice(text), "own");
    stage_close(stage, NULL);
}

TEST(health_keeps_between_one_and_the_maximum_unless_told) {
    Stage *stage = stage_open();
    assert_health(stage, 10, "[health:-50]", 1);
    assert_health(stage, 10, "[health:-50,killable]", 0);
    assert_health(stage, 10, "[health:50]", 20);
    assert_health(stage, 25, "[health:1]", 25);
    assert_health(stage, 10, "[health:-3, set]", 1);
    assert_health(stage, 10, "[health:3,other]", 10);
    assert_health(stage, 10, "[health:Max-1]", 19);
    assert_health(stage, 25, "[health:Max]", 20);
    assert_health(stage, 10, "[health:kill]", 0);
    assert_health(stage, 10, "[health:lots]", 10);
    stage_close(stage, NULL);
}

TEST(retro_instant_shows_only_what_follows_and_runs_nothing) {
    Stage *stage = stage_open();
    stage->context->profile = PROFILE_UNITALE;
    Text *text = stage_show(stage, "[func:f]a[instant:allowcommand]b[func:g]", 0);
    stage_run(stage, 20);
    assert_true(text_page_is_complete(text));
    assert_string_equal(stage_visible(stage), "b");
    assert_calls(stage, "");
    stage_close(stage, NULL);
}

TEST(retro_noskip_covers_the_page_and_a_missing_function_is_ignored) {
    Stage *stage = stage_open();
    stage->context->profile = PROFILE_UNITALE;
    assert_false(text_is_skippable(stage_show(stage, "a[noskip][func:missing]b", 0)));
    stage_run(stage, 6);
    assert_string_equal(stage_visible(stage), "ab");
    stage_close(stage, NULL);
}

TEST(a_pause_freezes_typing_and_the_effect) {
    Stage *stage = stage_open();
    Text *text = stage_show(stage, "[effect:rotate]ab", 0);
    assert_true(text_make_letters(text, NULL));
    const Node *letter = &text->layout.glyphs[0].letter->node;
    stage_run(stage, 3);
    float x = node_offset(letter).x;
    text_set_paused(text, true);
    stage_run(stage, 50);
    assert_near(node_offset(letter).x, x);
    assert_string_equal(stage_visible(stage), "a");
    text_set_paused(text, false);
    stage_run(stage, 3);
    assert_near(node_offset(letter).x, 0.01 - 1.5 * 0.644218); // sin 0.7
    assert_string_equal(stage_visible(stage), "ab");
    stage_close(stage, NULL);
}
