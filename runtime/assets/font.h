// Bitmap fonts: a sheet, and an XML file that says where each glyph is.
#pragma once

#include "assets/image.h"
#include "base/geometry.h"

typedef struct FontGlyph {
    uint32_t character;
    const Image *sheet;
    PixelRect rect; // in the sheet; cut short where the XML reaches beyond it
    int offset_y;   // up is positive
} FontGlyph;

enum { FONT_PAGE_SIZE = 256, FONT_PAGE_COUNT = 256 }; // as in CYF, glyphs go up to U+FFFF

typedef struct Font {
    const char *name; // as first asked for
    const Image *sheet;
    const char *voice; // in Sounds/Voices; NULL is silent
    Color color;
    float char_spacing, line_spacing;
    const FontGlyph *space; // every font has one
    const FontGlyph **pages[FONT_PAGE_COUNT];

    // A font on one of our own default sheets has its characters outside ASCII in a second font, which
    // `assets` loads when one is first needed. The name is NULL for any other font.
    const char *extra_name;
    struct Assets *assets;
} Font;

// NULL unless the font's own XML has it.
static inline const FontGlyph *font_own_glyph(const Font *font, uint32_t character) {
    uint32_t page = character / FONT_PAGE_SIZE;
    return page < FONT_PAGE_COUNT && font->pages[page] ? font->pages[page][character % FONT_PAGE_SIZE] : NULL;
}

const FontGlyph *font_extra_glyph(const Font *font, uint32_t character);

// NULL if the font lacks it.
static inline const FontGlyph *font_glyph(const Font *font, uint32_t character) {
    const FontGlyph *glyph = font_own_glyph(font, character);
    return glyph ? glyph : font_extra_glyph(font, character);
}
