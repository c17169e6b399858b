// The default pack's pictures, the example mod's, and the program that paints both.
#include "base/buffer.h"
#include "support/fixtures.h"
#include "support/test.h"

#include <expat.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

#define PACK "build/share/understudy/Default/"
#define EXAMPLE "mods/OpeningNight"

enum { CHANNELS = 4, ALPHA = 3, LONGEST_ROW = 4096, PATH_SIZE = 256 };

typedef struct Png {
    int width, height;
    unsigned char *pixels;
} Png;

static void read_all(Buffer *out, FILE *file) {
    for (int c; (c = fgetc(file)) != EOF;) buffer_add_char(out, (char)c);
}

static Png read_png(const char *folder, const char *name) {
    Buffer bytes = read_project_file("%s%s.png", folder, name);
    Png png;
    png.pixels = stbi_load_from_memory((unsigned char *)bytes.data, (int)bytes.length, &png.width,
                                       &png.height, NULL, CHANNELS);
    assert_non_null(png.pixels);
    buffer_free(&bytes);
    return png;
}

static char *read_xml(const char *name) {
    Buffer xml = read_project_file(PACK "%s.xml", name);
    XML_Parser parser = XML_ParserCreate(NULL);
    assert_int_equal(XML_Parse(parser, xml.data, (int)xml.length, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    return buffer_take(&xml);
}

static const unsigned char *pixel_at(const Png *png, int x, int y) {
    return png->pixels + (y * png->width + x) * CHANNELS;
}

// Measured from the bottom left, as glyph rectangles are.
static int count_ink(const Png *png, int left, int bottom, int width, int height) {
    assert_true(left + width <= png->width && bottom + height <= png->height);
    int count = 0;
    for (int y = bottom; y < bottom + height; y++)
        for (int x = left; x < left + width; x++) count += pixel_at(png, x, png->height - 1 - y)[ALPHA] > 0;
    return count;
}

// Returns the number of rows below the heading.
static int check_each_row(const char *path, void check(char *row)) {
    FILE *table = fopen(path, "r");
    assert_non_null(table);
    char row[LONGEST_ROW];
    int count = -1;
    while (fgets(row, sizeof row, table))
        if (++count > 0) check(row);
    fclose(table);
    return count;
}

static void check_bubble(const char *name, const int border[4], int text_width) {
    char *xml = read_xml(name);
    char *wanted = mem_format("<sprite name=\"%s\">\n    <border x=\"%d\" y=\"%d\" z=\"%d\" w=\"%d\"/>\n  "
                              "</sprite>\n  <width>%d</width>",
                              strrchr(name, '/') + 1, border[0], border[1], border[2], border[3], text_width);
    assert_contains(xml, wanted);
    free(wanted);
    free(xml);
}

static void check_picture(char *row) {
    char name[PATH_SIZE];
    int width, height, border[4], text_width;
    int fields = sscanf(row, "%255[^.].png %d %d %d %d %d %d %d", name, &width, &height, border, border + 1,
                        border + 2, border + 3, &text_width);
    assert_true(fields == 3 || fields == 8);
    Png png = read_png(PACK, name);
    if (png.width != width || png.height != height) fail_msg("%s is %dx%d", name, png.width, png.height);
    bool is_blank = count_ink(&png, 0, 0, width, height) == 0;
    if (is_blank != (strstr(name, "/empty") != NULL))
        fail_msg("%s is %s", name, is_blank ? "blank" : "not blank");
    if (fields == 8) check_bubble(name, border, text_width);
    stbi_image_free(png.pixels);
}

TEST(every_default_picture_has_the_name_and_size_that_mods_expect) {
    assert_int_equal(check_each_row("tests/defaults/pictures.tsv", check_picture), 66);
}

static void check_stand_in(char *row) {
    check_picture(row);
    char *xml = read_xml(strtok(row, "."));
    assert_contains(xml, "<stand-in/>");
    free(xml);
}

TEST(every_stand_in_has_its_name_and_size_and_is_marked) {
    assert_int_equal(check_each_row("tests/defaults/stand_ins.tsv", check_stand_in), 228);
}

// Returns how many pixels of ink its rectangle holds.
static int check_glyph(const char *glyph, const Png *sheet, const char *xml) {
    unsigned character;
    int x, y, width, height, rise = 0;
    assert_true(sscanf(glyph, "%x=%dx%d%d", &character, &width, &height, &rise) >= 3);
    assert_int_equal(sscanf(strchr(glyph, '@'), "@%d,%d", &x, &y), 2);
    int ink = count_ink(sheet, x, y, width, height);
    if ((ink == 0) != (character == ' ')) fail_msg("%s has %d pixels of ink", glyph, ink);

    Buffer wanted = {0};
    buffer_format(&wanted, "<rect x=\"%d\" y=\"%d\" w=\"%d\" h=\"%d\"/>", x, y, width, height);
    if (rise < 0) buffer_format(&wanted, "<border x=\"0\" y=\"%d\" z=\"0\" w=\"0\"/>", -rise);
    if (rise > 0) buffer_format(&wanted, "<border x=\"0\" y=\"0\" z=\"0\" w=\"%d\"/>", rise);
    buffer_add(&wanted, "</sprite>");
    assert_contains(xml, wanted.data);
    buffer_free(&wanted);
    return ink;
}

static void check_font(char *row) {
    char *glyphs = strrchr(row, '\t') + 1, *name = mem_format("Sprites/UI/Fonts/%s", strtok(row, "\t"));
    Png sheet = read_png(PACK, name);
    char *xml = read_xml(name);
    int ink = 0;
    for (char *glyph = strtok(glyphs, " \n"); glyph; glyph = strtok(NULL, " \n"))
        ink += check_glyph(glyph, &sheet, xml);
    if (ink != count_ink(&sheet, 0, 0, sheet.width, sheet.height))
        fail_msg("%s has ink outside its rectangles, or in two at once", name);
    stbi_image_free(sheet.pixels);
    free(xml);
    free(name);
}

TEST(every_glyph_has_ink_in_its_rectangle_and_nowhere_else) {
    assert_int_equal(check_each_row("tools/defaults/pictures/fonts.tsv", check_font), 13);
}

TEST(a_fonts_xml_has_its_settings_and_the_long_glyph_names) {
    char *xml = read_xml("Sprites/UI/Fonts/sans");
    assert_contains(xml, "<linespacing>16.5</linespacing>\n  <charspacing>3</charspacing>\n  "
                         "<color>000000</color>\n  <voice>v_sans</voice>");
    assert_contains(xml, "<sprite name=\"ampersand\"><rect x=\"102\" y=\"111\"");
    assert_contains(xml, "<sprite name=\"A\"><rect x=\"32\" y=\"90\"");
    free(xml);
}

TEST(what_the_engine_tints_is_white) {
    const char *names[] = {"px",
                           "bar-px",
                           "ut-heart",
                           "ut-heart-broken",
                           "spr_heartgtfo_0",
                           "UI/Battle/heartshard_2",
                           "UI/Fonts/monster",
                           "UI/Fonts/uidialog"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Png png = read_png(PACK "Sprites/", names[i]);
        for (int at = 0; at < png.width * png.height * CHANNELS; at += CHANNELS)
            if (png.pixels[at + ALPHA]) assert_memory_equal(png.pixels + at, "\xFF\xFF\xFF\xFF", CHANNELS);
        stbi_image_free(png.pixels);
    }
}

// Runs a shell command, which it frees, and returns all that the command printed.
static char *output_of(char *command, bool should_succeed) {
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    Buffer output = {0};
    read_all(&output, pipe);
    if ((pclose(pipe) == 0) != should_succeed) fail_msg("%s: %s", command, buffer_text(&output));
    free(command);
    return buffer_take(&output);
}

static char *paint(const char *sources, bool should_succeed) {
    return output_of(mem_format("build/release/tools/paint '%s' '%s' 2>&1", sources, test_path("out")),
                     should_succeed);
}

TEST(the_example_mods_sprites_are_what_its_recipes_paint) {
    free(paint(EXAMPLE "/Art", true));
    free(output_of(mem_format("diff -r " EXAMPLE "/Sprites '%s'", test_path("out/Sprites")), true));
}

TEST(a_recipe_paints_parts_keys_and_reflections) {
    test_write("art/index.art",
               "art 1\r\n# A comment\r\nkey r ff0000\r\npart dots 2 1\r\npixels 0 0\r\n| r#\r\n\r\n"
               "picture a/b 6 1 2\r\nink 00ff00\r\ntint dots 0 0\r\nink 0000ff80\r\nbox 0 0 1 1\r\nmirror");
    free(paint(test_path("art"), true));
    Png png = read_png(test_path("out"), "/a/b");
    assert_int_equal(png.width, 12);
    assert_memory_equal(pixel_at(&png, 11, 1), "\x00\x00\x80\xFF", CHANNELS);
    assert_memory_equal(pixel_at(&png, 9, 0), "\x00\xFF\x00\xFF", CHANNELS);
    assert_int_equal(count_ink(&png, 4, 0, 4, 2), 0);
    stbi_image_free(png.pixels);
}

TEST(an_include_takes_words_and_cells_stand_parts_at_the_bottom) {
    test_write("art/dot.art", "art 1\npart $1 1 1\nink $2\nbox 0 0 1 1");
    test_write("art/index.art", "art 1\ninclude dot.art red ff0000\ninclude dot.art blue 0000ff\n"
                                "picture a 6 2\ncells 2 1 red blue");
    free(paint(test_path("art"), true));
    Png png = read_png(test_path("out"), "/a");
    assert_memory_equal(pixel_at(&png, 1, 1), "\xFF\x00\x00\xFF", CHANNELS);
    assert_memory_equal(pixel_at(&png, 4, 1), "\x00\x00\xFF\xFF", CHANNELS);
    assert_int_equal(count_ink(&png, 0, 0, 6, 2), 2);
    stbi_image_free(png.pixels);
}

TEST(a_mistake_is_reported_by_file_and_line_and_nothing_is_written) {
    const char *mistakes[][2] = {
        {"art 2", "index.art:1: a recipe must start with \"art 1\""},
        {"art 1\nbox 0 0 1 1", "index.art:2: this needs a `picture`"},
        {"art 1\npicture a 1 1\n\nbax", "index.art:4: \"bax\" is not a command"},
        {"art 1\npicture a 0 1", "index.art:2: the width must be a whole number from 1"},
        {"art 1\npicture a 1 1\nmirror twice\n", "index.art:3: unexpected \"twice\""},
        {"art 1\npicture a 1 1\npixels 0 0\n| #\n| q", "index.art:5: 'q' has no `key`"},
        {"art 1\npicture a 1 1\nstamp a 0 0", "index.art:3: there is no finished picture"},
        {"art 1\nink red", "index.art:2: \"red\" is not rrggbb"},
        {"art 1\ninclude index.art", "index.art:2: includes are nested too deeply"},
        {"art 1\nface f\nglyphs 2 A\n| ##\n| #", "index.art:5: U+0041 is 1 wide here but 2 above"},
        {"art 1\nface f\nglyphs 1 A\n| #\nsame BC A", "index.art:5: the two words have different numbers"},
        {"art 1\nface f\npicture tiny 4 4\nfont f", "fonts.tsv:1: the face \"f\" has no U+0041"},
        {"art 1\nface f\nglyphs 1 A\n| ###\npicture tiny 4 4\nfont f", "is 3x1, but has room for 2x2"},
    };
    test_write("art/fonts.tsv", "tiny\t4\t1\tffffff\t-\t41=2x2@0,0\n");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        test_write("art/index.art", mistakes[i][0]);
        char *message = paint(test_path("art"), false);
        assert_contains(message, mistakes[i][1]);
        free(message);
    }
    free(output_of(mem_format("test -e '%s'", test_path("out")), false));
}
