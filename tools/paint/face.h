// A typeface: the drawing of each character, apart from any sheet that holds it.
#pragma once

#include "paint/canvas.h"
#include "paint/source.h"

typedef struct Glyph {
    uint32_t character;
    Canvas canvas; // white, with no blank row above or below
    int top;       // in rows above the baseline
    uint32_t base; // the character that it was copied or built from; its own if it was drawn
} Glyph;

typedef struct Face {
    char *name;
    Glyph *glyphs;
} Face;

// Reads the rest of a `glyphs` line, and the rows below it in which those glyphs stand side by side.
void face_read_strip(Face *face, Source *source);
// Reads the rest of a `same` line: two words, where each character of the first looks like that of the
// second.
void face_read_copies(Face *face, Source *source);
// Adds a glyph, which then belongs to the face.
void face_add(Face *face, Glyph glyph, const Source *source);
// Reads a word that is one character, or its number such as U+0301.
uint32_t face_read_character(Source *source);

// NULL if the face lacks it.
const Glyph *face_find(const Face *face, uint32_t character);
// A character that the face lacks is a mistake at the source's current line.
const Glyph *face_glyph(const Face *face, uint32_t character, const Source *source);
// Writes the rest of the source's line. `pen` is the left end of the baseline.
void face_write(const Face *face, Canvas *canvas, Point pen, int scale, Pixel ink, Source *source);
void face_free(Face *face);
