// Scripts that change or remove a text while it is typing, and malformed or huge pages.
#include "text/fixture.h"

static void remove_text(Fixture *fixture) {
    text_remove(fixture->text);
}

static void replace_text(Fixture *fixture) {
    text_set_page(fixture->text, "new", 0);
}

static void show_again(Fixture *fixture) {
    text_set_page(fixture->text, "[instant:allowcommand][func:f][func:f]", 0);
}

static void rewind_text(Fixture *fixture) {
    text_seek(fixture->text, 0);
}

static void begin_another(Fixture *fixture) {
    Text *text = text_create(fixture->texts, TEXT_OBJECT, layers_find(fixture->scene, "Top"), NULL);
    text_begin(text, (const char *[]){"a"}, 1);
}

static int count_texts(const Fixture *fixture) {
    int count = 0;
    for (int at = 0; texts_next(fixture->texts, &at);) count++;
    return count;
}

TEST(a_function_may_remove_its_own_text) {
    Fixture *fixture = fixture_open();
    fixture->on_func = remove_text;
    Handle typed = text_handle(fixture_show(fixture, "[speed:99]a[func:f][func:g]b", 0));
    fixture_run(fixture, 9);
    assert_null(texts_find(fixture->texts, typed));
    assert_false(text_is_active(fixture_show(fixture, "[func:h][instant]a", 0)));
    assert_string_equal(fixture->calls.data, "f h ");
    assert_int_equal(count_texts(fixture), 0);
    fixture_close(fixture, NULL);
}

TEST(a_function_may_replace_its_own_page) {
    Fixture *fixture = fixture_open();
    fixture->on_func = replace_text;
    fixture_show(fixture, "[instant:allowcommand]abc[func:f]def[func:g]", 0);
    assert_string_equal(fixture_visible(fixture), "");
    fixture_run(fixture, 9);
    assert_string_equal(fixture_visible(fixture), "new");
    assert_string_equal(fixture->calls.data, "f ");
    fixture_close(fixture, NULL);
}

TEST(a_text_goes_with_its_parent_and_takes_its_letters) {
    Fixture *fixture = fixture_open();
    Node *parent = node_create(layers_find(fixture->scene, "Top"), "parent");
    Text *text = fixture_show(fixture, "abc", 0);
    node_set_parent(text->node, parent);
    uint32_t sprites = fixture->scene->sprites.count;
    assert_true(text_make_letters(text, NULL));
    node_destroy(parent);
    assert_false(text_is_active(text));
    fixture_run(fixture, 2);
    assert_int_equal(fixture->scene->sprites.count, sprites);
    assert_int_equal(fixture->texts->pool.count, 0);
    assert_int_equal(fixture->texts->bytes, 0);
    assert_int_equal(fixture->texts->glyph_count, 0);
    fixture_close(fixture, NULL);
}

TEST(recursion_through_func_meets_the_limit) {
    Fixture *fixture = fixture_open();
    fixture->on_func = show_again;
    fixture_show(fixture, "[func:f][instant]", 0);
    fixture_close(fixture, "recursion limit");
}

TEST(recursion_through_on_text_display_meets_the_limit) {
    Fixture *fixture = fixture_open();
    fixture->on_display = replace_text;
    fixture_show(fixture, "a", 0);
    fixture_close(fixture, "recursion limit");
}

TEST(a_text_made_during_a_late_layout_waits_for_the_next_frame) {
    Fixture *fixture = fixture_open();
    fixture->on_display = begin_another;
    begin_another(fixture);
    fixture_run(fixture, 3);
    assert_int_equal(count_texts(fixture), 4);
    fixture_close(fixture, NULL);
}

TEST(rewinding_at_any_speed_takes_a_frame_each_time) {
    Fixture *fixture = fixture_open();
    fixture->on_func = rewind_text;
    fixture_show(fixture, "[speed:1e38]a[func:f]", 0);
    fixture_run(fixture, 6);
    assert_string_equal(fixture->calls.data, "f f f ");
    fixture_close(fixture, NULL);
}

TEST(glyphs_count_against_the_limit_on_objects) {
    Fixture *fixture = fixture_open();
    fixture->context->limits.most[LIMIT_OBJECTS] = 100;
    for (int i = 0; i < 10; i++) fixture_show(fixture, "abcdefghij", 0);
    assert_false(fixture->context->log.failed);
    fixture_show(fixture, "a", 0);
    fixture_close(fixture, "glyphs passed the objects limit");
}

TEST(pages_count_against_the_limit_on_memory) {
    Fixture *fixture = fixture_open();
    fixture->context->limits.most[LIMIT_MEMORY] = 10000;
    Text *text = fixture_show(fixture, "a", 0);
    for (int i = 0; i < 1000; i++) text_add_pages(text, (const char *[]){"abcdefghij"}, 1);
    assert_in_range(text_page_count(text), 2, 999);
    fixture_close(fixture, "texts passed the memory limit");
}

TEST(measuring_one_line_in_font_after_font_meets_the_limit_on_work) {
    Fixture *fixture = fixture_open();
    fixture->context->limits.most[LIMIT_WORK] = 10000;
    Buffer page = {0};
    for (int i = 0; i < 1000; i++) buffer_add(&page, "[font:wide] a");
    fixture_show(fixture, page.data, INT32_MAX);
    buffer_free(&page);
    fixture_close(fixture, "wrapping a text passed the work limit");
}

static void add_random_piece(Buffer *page, Random *random) {
    static const char *const pieces[] = {"a", "bcd ", " ", "\n", "\r", "\t",  "*",
                                         "~", "é",    "[", "]",  "\"", "\xFF"};
    static const char *const arguments[] = {"",
                                            ":",
                                            ":0",
                                            ":-1",
                                            ":2",
                                            ":2147483647",
                                            ":-2147483647",
                                            ":3e38",
                                            ":1e-45",
                                            ":{a,1e38}",
                                            ":stop",
                                            ":stopall",
                                            ":wide",
                                            ":allowcommand",
                                            ":f:skiponly",
                                            ":shake,3e38",
                                            ":twitch,1,2147483520",
                                            ":rotate,1,3e38"};
    CommandName name = (CommandName)random_below(random, 2 * COMMAND_COUNT);
    if (name == COMMAND_NONE || name >= COMMAND_COUNT)
        buffer_add(page, pieces[random_below(random, COUNT_OF(pieces))]);
    else
        buffer_format(page, "[%s%s]", markup_command_name(name),
                      arguments[random_below(random, COUNT_OF(arguments))]);
}

TEST(any_page_can_be_typed_drawn_and_skipped_to_its_end) {
    Fixture *fixture = fixture_open();
    Random random = {1};
    DrawList list = {0};
    for (int round = 0; round < 3000; round++) {
        Buffer page = {0};
        for (int i = 0; i < 12; i++) add_random_piece(&page, &random);
        Text *text = fixture_show(fixture, page.data, random_below(&random, 100) - 10);
        text->removes_when_finished = false;
        text_show_bubble(text, (TailSide)random_below(&random, TAIL_DOWN + 1));
        fixture_run(fixture, 8);
        scene_draw(fixture->scene, &list);
        fixture->flag = "playerskipdocommand";
        text_skip(text);
        fixture->flag = NULL;
        text_finish_page(text);
        assert_true(!text_is_active(text) || text_page_is_complete(text));
        text_remove(text);
        buffer_free(&page);
        fixture->context->log.failed = false; // most of these pages name a font or effect that does not exist
    }
    assert_int_equal(fixture->texts->bytes, 0);
    draw_list_free(&list);
    error_clear(&fixture->context->log.failure);
    fixture_close(fixture, NULL);
}
