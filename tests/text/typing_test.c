#include "text/fixture.h"

// The frame on which each character appears, as "3 6 9".
static void assert_timing(Fixture *fixture, const char *page, const char *wanted) {
    Buffer frames = {0};
    Text *text = fixture_show(fixture, page, 0);
    size_t shown = 0;
    for (int frame = 0; frame < 1000; frame++, fixture_run(fixture, 1))
        for (; shown < strlen(fixture_visible(fixture)); shown++)
            buffer_format(&frames, "%s%d", shown ? " " : "", frame);
    assert_string_equal(buffer_text(&frames), wanted);
    assert_true(text_page_is_complete(text));
    buffer_free(&frames);
}

static void assert_calls(Fixture *fixture, const char *wanted) {
    assert_string_equal(buffer_text(&fixture->calls), wanted);
    buffer_truncate(&fixture->calls, 0);
}

static void assert_health(Fixture *fixture, float before, const char *command, float after) {
    fixture->hp = before;
    fixture_show(fixture, command, 0);
    fixture_run(fixture, 3);
    assert_near(fixture->hp, after);
}

TEST(every_character_takes_three_frames_and_commands_none) {
    Fixture *fixture = fixture_open();
    assert_timing(fixture, "a [novoice]~\nb", "3 6 9 12 15");
    fixture_close(fixture, NULL);
}

TEST(a_long_page_does_not_drift) {
    Fixture *fixture = fixture_open();
    Buffer page = {0};
    memset(buffer_extend(&page, 2000), 'a', 2000);
    fixture_show(fixture, page.data, 0);
    fixture_run(fixture, 5999);
    assert_int_equal(strlen(fixture_visible(fixture)), 1999);
    fixture_run(fixture, 1);
    assert_int_equal(strlen(fixture_visible(fixture)), 2000);
    buffer_free(&page);
    fixture_close(fixture, NULL);
}

TEST(a_command_after_the_last_character_needs_one_more_step) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "a[func:f]", 0);
    fixture_run(fixture, 5);
    assert_false(text_page_is_complete(text));
    fixture_run(fixture, 1);
    assert_true(text_page_is_complete(text));
    assert_calls(fixture, "f ");
    fixture_close(fixture, NULL);
}

TEST(commands_set_the_pace) {
    Fixture *fixture = fixture_open();
    assert_timing(fixture, "a[w:4]bc", "3 18 21");
    assert_timing(fixture, "[waitall:2]abc", "3 6 12");
    assert_timing(fixture, "[speed:3]abcde", "3 4 4 4 5");
    assert_timing(fixture, "[speed:0]abc", "3 4 5");
    assert_timing(fixture, "a[letters:3]bcde", "3 6 6 6 9");
    assert_timing(fixture, "[lettersperframe:2]abcde", "6 6 9 9 12");
    assert_timing(fixture, "a[w:1.5][speed:-1][waitall:x][lettersperframe:0]bc", "3 6 9");
    fixture_close(fixture, NULL);
}

TEST(instant_stops_one_character_short_and_resumes_next_frame) {
    Fixture *fixture = fixture_open();
    assert_timing(fixture, "[instant]abc[instant:stop]d", "0 0 1 3");
    assert_timing(fixture, "a[instant]b[w:9]cd[instant:stopall]e", "3 6 6 7 9");
    fixture_close(fixture, NULL);
}

TEST(only_allowcommand_runs_the_commands_that_instant_passes) {
    Fixture *fixture = fixture_open();
    fixture_show(fixture, "[func:before][instant]a[func:after][func:only:skiponly]", 0);
    assert_calls(fixture, "before only ");
    fixture_show(fixture, "[instant:allowcommand]a[func:after][func:over:skipover]", 0);
    assert_calls(fixture, "after ");
    fixture_show(fixture, "[func:over:skipover][func:only:skiponly]", 0);
    fixture_run(fixture, 10);
    assert_calls(fixture, "over ");
    fixture_close(fixture, NULL);
}

TEST(cancel_skips_every_text_and_runs_commands_only_on_request) {
    Fixture *fixture = fixture_open();
    Text *first = fixture_show(fixture, "abc[func:f]", 0);
    fixture_show(fixture, "a[instant:stop]bc[instant:stopall]d", 0);
    fixture_press(fixture, 'x');
    assert_true(text_page_is_complete(first));
    assert_string_equal(fixture_visible(fixture), "ab");
    assert_calls(fixture, "");
    fixture_run(fixture, 1);
    fixture->flag = "playerskipdocommand";
    fixture_show(fixture, "abc[func:f]", 0);
    fixture_press(fixture, 'x');
    assert_calls(fixture, "f ");
    fixture_close(fixture, NULL);
}

TEST(noskip_applies_from_layout_only_when_it_leads) {
    Fixture *fixture = fixture_open();
    assert_true(text_is_skippable(fixture_show(fixture, "a[noskip]b", 0)));
    Text *text = fixture_show(fixture, "[w:1][noskip]a[noskip:off]bcd", 0);
    fixture_press(fixture, 'x');
    assert_string_equal(fixture_visible(fixture), "");
    fixture_run(fixture, 8);
    fixture_press(fixture, 'x');
    assert_true(text_page_is_complete(text));
    fixture_close(fixture, NULL);
}

TEST(waitfor_lets_one_more_character_through_for_a_keybind) {
    Fixture *fixture = fixture_open();
    fixture_show(fixture, "a[waitfor:Q]b[waitfor:Confirm]cd[waitfor:Nonsense]e", 0);
    fixture_run(fixture, 30);
    assert_string_equal(fixture_visible(fixture), "a");
    fixture_press(fixture, 'q');
    fixture_run(fixture, 30);
    assert_string_equal(fixture_visible(fixture), "abc");
    fixture_press(fixture, 'z');
    fixture_run(fixture, 30);
    assert_string_equal(fixture_visible(fixture), "abcde");
    fixture_close(fixture, NULL);
}

TEST(a_font_brings_its_voice_unless_one_has_been_named) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "a[novoice]b[voice:default]", 0);
    assert_string_equal(text_voice(text), "low");
    fixture_run(fixture, 6);
    assert_null(text_voice(text));
    fixture_run(fixture, 3);
    assert_string_equal(text_voice(text), "low");
    text_set_page(text, "[font:wide]a", 0);
    assert_string_equal(text_voice(text), "high");
    text_set_voice(text, "own");
    text_set_page(text, "[font:wide]a", 0);
    assert_string_equal(text_voice(text), "own");
    fixture_close(fixture, NULL);
}

TEST(health_keeps_between_one_and_the_maximum_unless_told) {
    Fixture *fixture = fixture_open();
    assert_health(fixture, 10, "[health:-50]", 1);
    assert_health(fixture, 10, "[health:-50,killable]", 0);
    assert_health(fixture, 10, "[health:50]", 20);
    assert_health(fixture, 25, "[health:1]", 25);
    assert_health(fixture, 10, "[health:-3, set]", 1);
    assert_health(fixture, 10, "[health:3,other]", 10);
    assert_health(fixture, 10, "[health:Max-1]", 19);
    assert_health(fixture, 25, "[health:Max]", 20);
    assert_health(fixture, 10, "[health:kill]", 0);
    assert_health(fixture, 10, "[health:lots]", 10);
    fixture_close(fixture, NULL);
}

TEST(retro_instant_shows_only_what_follows_and_runs_nothing) {
    Fixture *fixture = fixture_open();
    fixture->context->profile = PROFILE_UNITALE;
    Text *text = fixture_show(fixture, "[func:f]a[instant:allowcommand]b[func:g]", 0);
    fixture_run(fixture, 20);
    assert_true(text_page_is_complete(text));
    assert_string_equal(fixture_visible(fixture), "b");
    assert_calls(fixture, "");
    fixture_close(fixture, NULL);
}

TEST(retro_noskip_covers_the_page_and_a_missing_function_is_ignored) {
    Fixture *fixture = fixture_open();
    fixture->context->profile = PROFILE_UNITALE;
    assert_false(text_is_skippable(fixture_show(fixture, "a[noskip][func:missing]b", 0)));
    fixture_run(fixture, 6);
    assert_string_equal(fixture_visible(fixture), "ab");
    fixture_close(fixture, NULL);
}

TEST(a_pause_freezes_typing_and_the_effect) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "[effect:rotate]ab", 0);
    assert_true(text_make_letters(text, NULL));
    const Node *letter = &text->layout.glyphs[0].letter->node;
    fixture_run(fixture, 3);
    float x = node_offset(letter).x;
    text_set_paused(text, true);
    fixture_run(fixture, 50);
    assert_near(node_offset(letter).x, x);
    assert_string_equal(fixture_visible(fixture), "a");
    text_set_paused(text, false);
    fixture_run(fixture, 3);
    assert_near(node_offset(letter).x, 0.01 - 1.5 * 0.644218); // sin 0.7
    assert_string_equal(fixture_visible(fixture), "ab");
    fixture_close(fixture, NULL);
}
