#include "fixture.h"

#define FONTS "Moth/Sprites/UI/Fonts/"
#define SPACE "<sprite name='space'><rect x='0' y='0' w='4' h='10'/></sprite>"
#define FONT_WITH(glyph) "<font><spritesheet>" SPACE "<sprite name='" glyph "'/></spritesheet></font>"
#define DECLARE(encoding) "<?xml version='1.0' encoding='" encoding "'?>"

// The sheet is the default one, as when a mod ships only the XML.
static Fixture fixture_with_font(const char *xml, size_t length) {
    write_png("Default/Sprites/UI/Fonts/f.png", 32, 32, 0xFFFFFFFF);
    test_write_bytes(FONTS "f.xml", xml, length);
    return fixture_open();
}

TEST(a_font_has_glyphs_and_settings) {
    const char *xml =
        "<font><voice>v</voice><color>ff8000</color><charspacing>-1</charspacing>"
        "<linespacing>16.5</linespacing><spritesheet>" SPACE
        "<sprite name='lt'><rect x='5' y='6' w='7' h='8'/><border x='0' y='3' z='0' w='1'/></sprite>"
        "<sprite name='あ'/><sprite name='unknown'/><sprite name='😀'/></spritesheet></font>";
    Fixture fixture = fixture_with_font(xml, strlen(xml));
    const Font *font = assets_font(fixture.assets, "f", NULL);
    assert_ptr_equal(assets_font(fixture.assets, "F", NULL), font);
    assert_string_equal(font->voice, "v");
    assert_near(font->color.g, 128 / 255.0);
    assert_near(font->char_spacing, -1);
    assert_near(font->line_spacing, 16.5);
    assert_memory_equal(&font_glyph(font, '<')->rect, (&(PixelRect){5, 6, 7, 8}), sizeof(PixelRect));
    assert_int_equal(font_glyph(font, '<')->offset_y, -2);
    assert_non_null(font_glyph(font, U'あ'));
    assert_null(font_glyph(font, 'u'));
    assert_null(font_glyph(font, U'😀'));
    fixture_close(&fixture);
}

TEST(a_bare_font_is_white_silent_and_spaced_by_its_space) {
    Fixture fixture = fixture_with_font(FONT_WITH("a"), strlen(FONT_WITH("a")));
    const Font *font = assets_font(fixture.assets, "f", NULL);
    assert_null(font->voice);
    assert_near(font->color.b, 1);
    assert_near(font->char_spacing, 3);
    assert_near(font->line_spacing, 15);
    assert_true(assets_has_font(fixture.assets, "F"));
    assert_false(assets_has_font(fixture.assets, "g"));
    fixture_close(&fixture);
}

static void assert_font_has(const char *xml, size_t length, uint32_t character) {
    Fixture fixture = fixture_with_font(xml, length);
    Error error = {0};
    const Font *font = assets_font(fixture.assets, "f", &error);
    assert_string_equal(error.message, "");
    assert_non_null(font_glyph(font, character));
    fixture_close(&fixture);
}

TEST(a_byte_order_mark_outranks_the_declared_encoding) {
    static const char latin[] = DECLARE("iso-8859-1") FONT_WITH("\xE9");
    static const char windows[] = DECLARE("Windows-1252") FONT_WITH("\x80");
    static const char marked[] = "\xEF\xBB\xBF" DECLARE("iso-8859-1") FONT_WITH("é");
    static const uint_least16_t wide[] = u"\uFEFF" DECLARE("iso-8859-1") FONT_WITH("é");
    assert_font_has(latin, strlen(latin), U'é');
    assert_font_has(windows, strlen(windows), U'€');
    assert_font_has(marked, strlen(marked), U'é');
    assert_font_has((const char *)wide, sizeof wide - sizeof wide[0], U'é');
}

TEST(a_faulty_font_names_its_file_line_and_fault) {
    static const char *const cases[][2] = {
        {"<font>\n<spritesheet></font>", "bad XML: mismatched tag"},
        {"<font>\n<voice>caf\xE9</voice></font>", "save the file as UTF-8"},
        {"\n<sheet/>", "root element is <font>"},
        {"\n<font/>", "lacks its <spritesheet>"},
        {"<font>\n<spritesheet/></font>", "needs a glyph named \"space\""},
        {"<font><spritesheet>" SPACE "\n<sprite name=' '/></spritesheet></font>", "defined twice"},
        {"<font><spritesheet><sprite>\n<rect x='1' y='1' w='1'/></sprite></spritesheet></font>",
         "lacks its \"h\""},
        {"<font><spritesheet><sprite>\n<rect x='99999999999'/></sprite></spritesheet></font>",
         "whole number"},
        {"<font>\n<color>red</color><spritesheet>" SPACE "</spritesheet></font>", "rrggbb, not \"red\""},
        {"<font>\n<linespacing>nan</linespacing><spritesheet>" SPACE "</spritesheet></font>",
         "needs a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fixture fixture = fixture_with_font(cases[i][0], strlen(cases[i][0]));
        Error error = {0};
        assert_null(assets_font(fixture.assets, "f", &error));
        assert_string_equal(error.file, "Sprites/UI/Fonts/f.xml");
        assert_int_equal(error.line, 2);
        assert_contains(error.message, cases[i][1]);
        fixture_close(&fixture);
    }
}
