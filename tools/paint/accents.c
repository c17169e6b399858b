#include "paint/accents.h"

#include "base/geometry.h"

#include <utf8proc.h>

enum { GAP_ABOVE = 1, DOTLESS_I = 0x131, DOTLESS_J = 0x237, OGONEK = 0x328 };

static bool is_above(const Glyph *accent) {
    return accent->top > 0;
}

// An accent above i or j takes the place of its dot.
static const Glyph *letter_for(const Face *face, const Glyph *letter, const Glyph *accent) {
    if (!is_above(accent) || (letter->base != 'i' && letter->base != 'j')) return letter;
    return face_find(face, letter->base == 'i' ? DOTLESS_I : DOTLESS_J);
}

// An accent is centred, except that an ogonek hangs from the right.
static Glyph combine(const Glyph *letter, const Glyph *accent) {
    int width = max_int(letter->canvas.width, accent->canvas.width), spare = width - accent->canvas.width;
    int letter_bottom = letter->top - letter->canvas.height;
    int accent_top =
        is_above(accent) ? letter->top + GAP_ABOVE + accent->canvas.height : letter_bottom + accent->top;
    int top = max_int(letter->top, accent_top);
    int bottom = is_above(accent) ? letter_bottom : accent_top - accent->canvas.height;

    Glyph glyph = {.canvas = canvas_new(width, top - bottom), .top = top};
    Point letter_at = {(width - letter->canvas.width) / 2, top - letter->top};
    Point accent_at = {accent->character == OGONEK ? spare : spare / 2, top - accent_top};
    canvas_stamp(&glyph.canvas, &letter->canvas, letter_at, 1, PIXEL_WHITE);
    canvas_stamp(&glyph.canvas, &accent->canvas, accent_at, 1, PIXEL_WHITE);
    return glyph;
}

static void compose(Face *face, uint32_t character, const Source *source) {
    int32_t parts[2];
    if (utf8proc_decompose_char((int32_t)character, parts, 2, UTF8PROC_DECOMPOSE, NULL) != 2) return;
    const Glyph *plain = face_find(face, (uint32_t)parts[0]), *accent = face_find(face, (uint32_t)parts[1]);
    const Glyph *letter = plain && accent ? letter_for(face, plain, accent) : NULL;
    if (!letter) return;
    Glyph glyph = combine(letter, accent);
    glyph.character = character;
    glyph.base = plain->base;
    face_add(face, glyph, source);
}

void accents_compose(Face *face, uint32_t first, uint32_t last, const Source *source) {
    for (uint32_t character = first; character <= last; character++)
        if (!face_find(face, character)) compose(face, character, source);
}
