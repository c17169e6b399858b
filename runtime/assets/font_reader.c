#include "assets/font_reader.h"

#include "base/utf8.h"

#define DEFAULT_CHAR_SPACING 3.0F
#define LINE_SPACING_PER_SPACE_HEIGHT 1.5F

enum { LONGEST_COLOR = 8 };

static const struct {
    const char *name;
    char character;
} spelled_out[] = {
    {"space", ' '},    {"slash", '/'},     {"backslash", '\\'},   {"dot", '.'},
    {"pipe", '|'},     {"colon", ':'},     {"questionmark", '?'}, {"doublequote", '"'},
    {"asterisk", '*'}, {"ampersand", '&'}, {"lt", '<'},           {"rt", '>'},
};

// 0 for a name that stands for no character.
static uint32_t character_named(const char *name) {
    const char *rest = name;
    uint32_t first = *name ? utf8_next(&rest, name + strlen(name)) : 0;
    if (!*rest) return first < FONT_PAGE_COUNT * FONT_PAGE_SIZE ? first : 0;
    for (size_t i = 0; i < COUNT_OF(spelled_out); i++)
        if (strcmp(name, spelled_out[i].name) == 0) return (uint32_t)spelled_out[i].character;
    return 0;
}

static bool read_glyph(Font *font, const XmlElement *sprite, Region *region, Error *error) {
    Image cell = image_of_bitmap(font->sheet->bitmap);
    if (!xml_read_sprite(sprite, &cell, error)) return false;
    uint32_t character = character_named(cell.label);
    if (!character) return true;
    if (font_own_glyph(font, character))
        return error_at(error, sprite->file, sprite->line, "the glyph \"%s\" is defined twice", cell.label);

    FontGlyph *glyph = region_alloc(region, sizeof *glyph);
    *glyph = (FontGlyph){character, font->sheet, cell.region, cell.border.top - cell.border.bottom};
    const FontGlyph ***page = &font->pages[character / FONT_PAGE_SIZE];
    if (!*page) *page = region_alloc(region, FONT_PAGE_SIZE * sizeof **page);
    (*page)[character % FONT_PAGE_SIZE] = glyph;
    return true;
}

static bool read_glyphs(Font *font, const XmlElement *root, Region *region, Error *error) {
    const XmlElement *sheet = xml_child(root, "spritesheet");
    if (!sheet) return error_at(error, root->file, root->line, "<font> lacks its <spritesheet>");
    for (const XmlElement *child = sheet->children; child; child = child->next)
        if (strcmp(child->name, "sprite") == 0 && !read_glyph(font, child, region, error)) return false;
    font->space = font_own_glyph(font, ' ');
    return font->space || error_at(error, sheet->file, sheet->line, "a font needs a glyph named \"space\"");
}

static bool read_color(const XmlElement *element, Color *color, Error *error) {
    *color = COLOR_WHITE;
    if (!element) return true;
    size_t digits = strspn(element->text, "0123456789abcdefABCDEF");
    if (digits == 0 || digits > LONGEST_COLOR || element->text[digits])
        return error_at(error, element->file, element->line, "<color> needs the form rrggbb, not \"%s\"",
                        element->text);
    *color = color_from_hex((unsigned)strtoul(element->text, NULL, 16));
    return true;
}

bool font_read(Font *font, const XmlElement *root, Region *region, Error *error) {
    if (strcmp(root->name, "font") != 0)
        return error_at(error, root->file, root->line, "a font's root element is <font>, not <%s>",
                        root->name);
    if (!read_glyphs(font, root, region, error)) return false;
    const XmlElement *voice = xml_child(root, "voice");
    font->voice = voice && voice->text[0] ? region_string(region, voice->text) : NULL;
    font->char_spacing = DEFAULT_CHAR_SPACING;
    font->line_spacing = LINE_SPACING_PER_SPACE_HEIGHT * (float)font->space->rect.height;
    return xml_child_number(root, "charspacing", &font->char_spacing, error) &&
           xml_child_number(root, "linespacing", &font->line_spacing, error) &&
           read_color(xml_child(root, "color"), &font->color, error);
}
