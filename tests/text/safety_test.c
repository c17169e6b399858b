// Scripts that pull a text from under its own feet, and pages meant to hurt.
#include "text/stage.h"

static void remove_text(Stage *stage) {
    text_remove(stage->text);
}

static void replace_text(Stage *stage) {
    text_set_page(stage->text, "new", 0);
}

static void show_again(Stage *stage) {
    text_set_page(stage->text, "[instant:allowcommand][func:f][func:f]", 0);
}

static void rewind_text(Stage *stage) {
    text_seek(stage->text, 0);
}

static void begin_another(Stage *stage) {
    Text *text = text_create(stage->texts, TEXT_OBJECT, layers_find(stage->scene, "Top"), NULL);
    text_begin(text, (const char *[]){"a"}, 1);
}

static int count_texts(const Stage *stage) {
    int count = 0;
    for (int at = 0; texts_next(stage->texts, &at);) count++;
    return count;
}

TEST(a_function_may_remove_its_own_text) {
    Stage *stage = stage_open();
    stage->on_func = remove_text;
    Handle typed = text_handle(stage_show(stage, "[speed:99]a[func:f][func:g]b", 0));
    stage_run(stage, 9);
    assert_null(texts_find(stage->texts, typed));
    assert_false(text_is_active(stage_show(stage, "[func:h][instant]a", 0)));
    assert_string_equal(stage->calls.data, "f h ");
    assert_int_equal(count_texts(stage), 0);
    stage_close(stage, NULL);
}

TEST(a_function_may_replace_its_own_page) {
    Stage *stage = stage_open();
    stage->on_func = replace_text;
    stage_show(stage, "[instant:allowcommand]abc[func:f]def[func:g]", 0);
    assert_string_equal(stage_visible(stage), "");
    stage_run(stage, 9);
    assert_string_equal(stage_visible(stage), "new");
    assert_string_equal(stage->calls.data, "f ");
    stage_close(stage, NULL);
}

TEST(a_text_goes_with_its_parent_and_takes_its_letters) {
    Stage *stage = stage_open();
    Node *parent = node_create(layers_find(stage->scene, "Top"), "parent");
    Text *text = stage_show(stage, "abc", 0);
    node_set_parent(text->node, parent);
    uint32_t sprites = stage->scene->sprites.count;
    assert_true(text_make_letters(text, NULL));
    node_destroy(parent);
    assert_false(text_is_active(text));
    stage_run(stage, 2);
    assert_int_equal(stage->scene->sprites.count, sprites);
    assert_int_equal(stage->texts->pool.count, 0);
    assert_int_equal(stage->texts->bytes, 0);
    assert_int_equal(stage->texts->glyph_count, 0);
    stage_close(stage, NULL);
}

TEST(recursion_through_func_meets_the_limit) {
    Stage *stage = stage_open();
    stage->on_func = show_again;
    stage_show(stage, "[func:f][instant]", 0);
    stage_close(stage, "recursion limit");
}

TEST(recursion_through_on_text_display_meets_the_limit) {
    Stage *stage = stage_open();
    stage->on_display = replace_text;
    stage_show(stage, "a", 0);
    stage_close(stage, "recursion limit");
}

TEST(a_text_made_during_a_late_layout_waits_for_the_next_frame) {
    Stage *stage = stage_open();
    stage->on_display = begin_another;
    begin_another(stage);
    stage_run(stage, 3);
    assert_int_equal(count_texts(stage), 4);
    stage_close(stage, NULL);
}

TEST(rewinding_at_any_speed_takes_a_frame_each_time) {
    Stage *stage = stage_open();
    stage->on_func = rewind_text;
    stage_show(stage, "[speed:1e38]a[func:f]", 0);
    stage_run(stage, 6);
    assert_string_equal(stage->calls.data, "f f f ");
    stage_close(stage, NULL);
}

TEST(glyphs_count_against_the_limit_on_objects) {
    Stage *stage = stage_open();
    stage->context->limits.most[LIMIT_OBJECTS] = 100;
    for (int i = 0; i < 10; i++) stage_show(stage, "abcdefghij", 0);
    assert_false(stage->context->log.failed);
    stage_show(stage, "a", 0);
    stage_close(stage, "glyphs passed the objects limit");
}

TEST(pages_count_against_the_limit_on_memory) {
    Stage *stage = stage_open();
    stage->context->limits.most[LIMIT_MEMORY] = 10000;
    Text *text = stage_show(stage, "a", 0);
    for (int i = 0; i < 1000; i++) text_add_pages(text, (const char *[]){"abcdefghij"}, 1);
    assert_in_range(text_page_count(text), 2, 999);
    stage_close(stage, "texts passed the memory limit");
}

TEST(measuring_one_line_in_font_after_font_meets_the_limit_on_work) {
    Stage *stage = stage_open();
    stage->context->limits.most[LIMIT_WORK] = 10000;
    Buffer page = {0};
    for (int i = 0; i < 1000; i++) buffer_add(&page, "[font:wide] a");
    stage_show(stage, page.data, INT32_MAX);
    buffer_free(&page);
    stage_close(stage, "wrapping a text passed the work limit");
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
    Stage *stage = stage_open();
    Random random = {1};
    DrawList list = {0};
    for (int round = 0; round < 3000; round++) {
        Buffer page = {0};
        for (int i = 0; i < 12; i++) add_random_piece(&page, &random);
        Text *text = stage_show(stage, page.data, random_below(&random, 100) - 10);
        text->removes_when_finished = false;
        text_show_bubble(text, (TailSide)random_below(&random, TAIL_DOWN + 1));
        stage_run(stage, 8);
        scene_draw(stage->scene, &list);
        stage->flag = "playerskipdocommand";
        text_skip(text);
        stage->flag = NULL;
        text_finish_page(text);
        assert_true(!text_is_active(text) || text_page_is_complete(text));
        text_remove(text);
        buffer_free(&page);
        stage->context->log.failed = false; // most of these pages name a font or effect that does not exist
    }
    assert_int_equal(stage->texts->bytes, 0);
    draw_list_free(&list);
    error_clear(&stage->context->log.failure);
    stage_close(stage, NULL);
}
