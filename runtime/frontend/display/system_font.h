// Characters that the default pack lacks, drawn from the system's fonts, so that a mod named in Russian or
// Japanese can be told from the next.
// Start from `SystemFont font = {0};`; nothing is read until it is needed.
#pragma once

#include "assets/image.h"

typedef struct SystemGlyph {
    Bitmap bitmap;
    Image image;
    int left, top; // of the image, from the pen on the baseline, with y down
    int advance;
} SystemGlyph;

typedef struct SystemFont {
    struct Typeface *typefaces; // stb_ds array, the best first
    struct {
        uint64_t key;
        SystemGlyph *value;
    } * glyphs;
} SystemFont;

// `size` is the em, in pixels. NULL if no font has the character. A glyph lasts until system_font_free.
const SystemGlyph *system_font_glyph(SystemFont *font, uint32_t character, int size);
void system_font_free(SystemFont *font);
