// What the engine does with our own default pack: its extra glyphs, and the note about its stand-ins.
#include "base/containers.h"
#include "base/utf8.h"
#include "fixture.h"

#define PACK "build/share/understudy/Default"
#define FONTS "Sprites/UI/Fonts/"

static const char CAPITALS[] = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝĄĆČĐĘĚĞİŁŃŐŒŘŚŞŠŮŰŹŻŽȘȚ";
static const char SMALL_LETTERS[] = "ßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿąćčđęěğıłńőœřśşšůűźżžșț";
static const char CYRILLIC[] = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄІЇҐЎЂЈЉЊЋЏ"
                               "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ";
static const char PUNCTUATION[] = "‘’‚“”„«»–—…¡¿";

// The running test's folder CYF is given as --defaults.
static Fixture open_pack(void) {
    test_write("Moth/Lua/Encounters/main.lua", "");
    test_write("CYF/Default/readme.txt", "");
    FilesOptions options = {test_path("Moth"), .defaults = PACK, .user_defaults = test_path("CYF")};
    Fixture fixture = {.context = context_create(0), .files = files_open(&options, NULL)};
    assert_non_null(fixture.files);
    fixture.assets = assets_create(fixture.context, fixture.files);
    return fixture;
}

static bool has_ink(const FontGlyph *glyph) {
    Bitmap *sheet = glyph->sheet->bitmap;
    const uint8_t *pixels = bitmap_pixels(sheet);
    PixelRect rect = glyph->rect;
    for (int y = sheet->height - rect.y - rect.height; y < sheet->height - rect.y; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (pixels[(y * sheet->width + x + 1) * BYTES_PER_PIXEL - 1]) return true;
    return false;
}

static void assert_draws(const Font *font, const char *text) {
    while (*text) {
        uint32_t character = utf8_next(&text, strchr(text, '\0'));
        const FontGlyph *glyph = font_glyph(font, character);
        if (!glyph || !has_ink(glyph)) fail_msg("%s does not draw U+%04X", font->name, character);
    }
}

TEST(the_default_fonts_draw_accents_cyrillic_and_punctuation) {
    const char *names[] = {"uidialog",       "uidialognew", "uidialoglilspace", "monster",
                           "monsternew",     "sans",        "papyrus",          "uidamagetext",
                           "uidamagetransp", "wingdings",   "uibattlesmall",    "understudy-mono"};
    Fixture fixture = open_pack();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Font *font = assets_font(fixture.assets, names[i], NULL);
        assert_draws(font, CAPITALS);
        assert_draws(font, CYRILLIC);
        assert_draws(font, PUNCTUATION);
        if (font_glyph(font, 'a')) assert_draws(font, SMALL_LETTERS);
        assert_null(font_glyph(font, U'あ'));
    }
    fixture_close(&fixture);
}

TEST(an_accent_leaves_a_letters_width_alone) {
    Fixture fixture = open_pack();
    const Font *font = assets_font(fixture.assets, "monster", NULL);
    assert_int_equal(font_glyph(font, U'é')->rect.width, font_glyph(font, 'e')->rect.width);
    assert_true(font_glyph(font, U'é')->rect.height > font_glyph(font, 'e')->rect.height);
    fixture_close(&fixture);
}

TEST(only_a_font_on_our_own_sheet_has_extra_glyphs) {
    write_png("Moth/" FONTS "monster.png", 128, 128, 0xFFFFFFFF);
    write_png("CYF/Default/" FONTS "sans.png", 256, 128, 0xFFFFFFFF);
    test_write("Moth/" FONTS "uidialog.xml",
               "<font><spritesheet><sprite name='space'/></spritesheet></font>");
    Fixture fixture = open_pack();
    assert_null(font_glyph(assets_font(fixture.assets, "monster", NULL), U'é'));
    assert_null(font_glyph(assets_font(fixture.assets, "sans", NULL), U'é'));
    assert_non_null(font_glyph(assets_font(fixture.assets, "UIDialog", NULL), U'é'));
    fixture_close(&fixture);
}

TEST(the_first_stand_in_brings_a_note) {
    write_png("Moth/Sprites/FriskUT/1.png", 2, 2, 0xFFFFFFFF);
    write_png("CYF/Default/Sprites/FriskUT/2.png", 2, 2, 0xFFFFFFFF);
    Fixture fixture = open_pack();
    const Log *log = &fixture.context->log;
    assert_non_null(assets_image(fixture.assets, "ut-heart", NULL));
    assert_int_equal(assets_image(fixture.assets, "FriskUT/1", NULL)->width, 2);
    assert_int_equal(assets_image(fixture.assets, "FriskUT/2", NULL)->width, 2);
    assert_int_equal(arrlen(log->lines), 0);
    assert_non_null(assets_image(fixture.assets, "FriskUT/3", NULL));
    assert_non_null(assets_image(fixture.assets, "Mugshots/Frisk/sad", NULL));
    assert_int_equal(arrlen(log->lines), 1);
    assert_contains(log->lines[0].text, "/Default/Sprites/FriskUT/3.png");
    assert_contains(log->lines[0].text, "--defaults");
    fixture_close(&fixture);
}
