// Makes a font in CYF's form, a glyph sheet and its XML, from a face and a row of fonts.tsv.
// The table fixes every glyph's rectangle, because mods lay their own XML over the default sheets.
#pragma once

#include "base/buffer.h"
#include "paint/face.h"

typedef struct Sheet {
    const char *font; // its name in the table
    const Face *face;
    int scale;
    int margin; // kept free inside each rectangle, for an outline
    Canvas *canvas;
    Buffer *xml;
} Sheet;

// Each returns false if the table has no row for the font.

// Draws the glyphs of the font's row, in their rectangles.
bool sheet_fill(const Sheet *sheet, Source *table);
// Draws the face's glyphs outside ASCII that the row lacks, spaced as the row's are.
bool sheet_fill_extra(const Sheet *sheet, Source *table);
