#include "text/fixture.h"

static void assert_wraps(Fixture *fixture, const char *page, int width, const char *wanted) {
    fixture_show(fixture, page, width);
    assert_string_equal(fixture_page(fixture), wanted);
}

static void assert_glyph_at(const Text *text, int glyph, double x, double y) {
    assert_float_equal(text_glyph_box(text, glyph).x, x, 0.02);
    assert_float_equal(text_glyph_box(text, glyph).y, y, 0.02);
}

static void assert_color(const Text *text, int glyph, uint32_t rgb, float alpha) {
    Color got = text->layout.glyphs[glyph].color, wanted = color_from_hex(rgb);
    assert_true(got.r == wanted.r && got.g == wanted.g && got.b == wanted.b);
    assert_near(got.a, alpha);
}

static Text *make_box(Fixture *fixture) {
    fixture->text = text_create(fixture->texts, TEXT_BOX, layers_find(fixture->scene, "Top"), NULL);
    return fixture->text;
}

TEST(a_space_becomes_a_break_when_the_next_word_would_overflow) {
    Fixture *fixture = fixture_open();
    assert_wraps(fixture, "ab cd ef", 47, "ab cd\nef");
    assert_wraps(fixture, "ab cd ef", 46, "ab\ncd\nef");
    assert_wraps(fixture, "ab  cd", 30, "ab \ncd");
    assert_wraps(fixture, "a[w:1]b [func:f, x y]c~d ef", 47, "a[w:1]b [func:f, x y]c~d\nef");
    assert_wraps(fixture, "ab cd ef", 0, "ab cd ef");
    fixture_close(fixture, NULL);
}

TEST(a_word_wider_than_a_line_is_broken_unless_it_follows_a_break) {
    Fixture *fixture = fixture_open();
    assert_wraps(fixture, "abcdefg", 30, "abc\ndef\ng");
    assert_wraps(fixture, "a bcdefg", 40, "a bc\ndefg");
    assert_wraps(fixture, "a\nbcdefg h", 30, "a\nbcdefg\nh");
    assert_wraps(fixture, "ab", 1, "\na\nb");
    fixture_close(fixture, NULL);
}

TEST(a_line_is_measured_in_the_font_in_force_at_the_check) {
    Fixture *fixture = fixture_open();
    assert_wraps(fixture, "ab[font:wide] c", 70, "ab[font:wide]\nc");
    assert_wraps(fixture, "ab [font:wide]c", 70, "ab [font:wide]c");
    assert_wraps(fixture, "[charspacing:13]a b c d e", 50, "[charspacing:13]a b\nc d e");
    fixture_close(fixture, NULL);
}

TEST(the_box_wraps_only_with_autolinebreak_and_indents_under_its_asterisk) {
    Fixture *fixture = fixture_open();
    Text *box = make_box(fixture);
    text_set_width(box, 70);
    text_set_page(box, "ab cd ef", PAGE_ASTERISKS);
    assert_string_equal(fixture_page(fixture), "* ab cd ef");
    fixture->flag = "autolinebreak";
    text_set_page(box, "ab cd ef abcdefg", PAGE_ASTERISKS);
    assert_string_equal(fixture_page(fixture), "* ab cd\n  ef ab\n  cdefg");
    text_set_page(box, "ab cd ef gh", PAGE_NO_WRAP);
    assert_string_equal(fixture_page(fixture), "ab cd ef gh");
    fixture_close(fixture, NULL);
}

TEST(the_pen_advances_by_glyph_line_and_tab) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "a~g\tb\tc\n\nd\re", 0);
    assert_int_equal(text_glyph_count(text), 6);
    assert_glyph_at(text, 1, 10, -3);
    assert_glyph_at(text, 2, 265, 0);
    assert_glyph_at(text, 3, 530, 0);
    assert_glyph_at(text, 4, 0, -40);
    assert_glyph_at(text, 5, 10, -40);
    fixture_close(fixture, NULL);
}

TEST(the_last_line_spacing_also_applies_before_the_first_and_to_later_pages) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "a\nb[linespacing:1]\nc[linespacing:5]", 0);
    assert_glyph_at(text, 1, 0, -25);
    assert_glyph_at(text, 2, 0, -46);
    text_set_page(text, "a\nb", 0);
    assert_glyph_at(text, 1, 0, -25);
    text_set_page(text, "[font:wide]a\nb", 0);
    assert_glyph_at(text, 1, 0, -30);
    fixture_close(fixture, NULL);
}

TEST(an_objects_last_font_gives_the_next_page_its_glyphs_but_not_its_spacing) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "", 0);
    text_set_pages(text, (const char *[]){"[font:wide]ab", "ab"}, 2, 0);
    assert_glyph_at(text, 1, 20, 0);
    text_show_next_page(text);
    assert_glyph_at(text, 1, 18, 0);
    assert_color(text, 0, 0x0000ff, 1);
    text_set_page(text, "ab", 0);
    assert_glyph_at(text, 1, 10, 0);
    fixture_close(fixture, NULL);
}

TEST(colour_commands_tint_what_follows) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(
        fixture,
        "[alpha:33]*[color:12ff0000]a[color:red]b[color]c[alpha]d[color:f]e[font:wide]f[starcolor:00ff00]",
        0);
    assert_color(text, 0, 0x00ff00, 1);
    assert_color(text, 1, 0xff0000, 0.2F);
    assert_color(text, 2, 0xff0000, 0.2F);
    assert_color(text, 3, 0x000000, 0.2F);
    assert_color(text, 4, 0x000000, 1);
    assert_color(text, 5, 0x00000f, 1);
    assert_color(text, 6, 0x0000ff, 1);
    assert_color(fixture_show(fixture, "[starcolor:00ff00]*", 0), 0, 0x000000, 1);
    fixture_close(fixture, NULL);
}

TEST(alignment_makes_scaled_sizes_and_gaps_whole_pixels) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "ab", 0);
    text_set_scale(text, (Vec2){1.5F, 1});
    assert_glyph_at(text, 1, (10 + 4) / 1.5, 0);
    text_set_scale(text, (Vec2){0.1F, 1});
    assert_glyph_at(text, 1, (1 + 1) / 0.1, 0);
    text_set_alignment(text, ALIGN_NEVER);
    assert_glyph_at(text, 1, 10, 0);
    fixture_close(fixture, NULL);
}

static Vec2 first_drawn_corner(const Fixture *fixture) {
    DrawList list = {0};
    scene_draw(fixture->scene, &list);
    assert_int_equal(arrlen(list.items), 1);
    Vec2 corner = list.items[0].quad.origin;
    draw_list_free(&list);
    return corner;
}

TEST(aligned_glyphs_are_drawn_at_multiples_of_the_scale) {
    Fixture *fixture = fixture_open();
    Text *text = fixture_show(fixture, "[instant]a", 0);
    node_move_to_screen(text->node, (Vec2){103, 101});
    text_set_scale(text, (Vec2){4, 4});
    assert_near(first_drawn_corner(fixture).x, 104);
    assert_near(first_drawn_corner(fixture).y, 100);
    assert_true(text_make_letters(text, NULL));
    assert_near(first_drawn_corner(fixture).x, 104);
    text_set_alignment(text, ALIGN_NEVER);
    assert_near(first_drawn_corner(fixture).x, 103.04);
    fixture_close(fixture, NULL);
}

TEST(a_tall_page_is_raised_except_in_retro_mode) {
    Fixture *fixture = fixture_open();
    Text *box = make_box(fixture);
    text_set_pages(box, (const char *[]){"a\nb\nc\nd", "a\nb\nc"}, 2, PAGE_RAISED_IF_TALL);
    assert_near(node_offset(box->node).y, 9);
    text_show_next_page(box);
    assert_near(node_offset(box->node).y, 0);
    fixture->context->profile = PROFILE_UNITALE;
    text_set_page(box, "a\nb\nc\nd", PAGE_RAISED_IF_TALL);
    assert_near(node_offset(box->node).y, 0);
    fixture_close(fixture, NULL);
}

TEST(a_missing_font_is_laid_at_the_texts_script) {
    Fixture *fixture = fixture_open();
    fixture_show(fixture, "a [font:wade]b", 100);
    assert_string_equal(fixture->context->log.failure.file, "encounter.lua");
    fixture_close(fixture, "wade");
}
