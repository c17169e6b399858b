#include "paint/face.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"

#include <string.h>

enum { TALLEST_STRIP = 32, LETTER_GAP = 1, WORD_GAP = 4 };

const Glyph *face_find(const Face *face, uint32_t character) {
    for (ptrdiff_t i = 0; i < arrlen(face->glyphs); i++)
        if (face->glyphs[i].character == character) return &face->glyphs[i];
    return NULL;
}

const Glyph *face_glyph(const Face *face, uint32_t character, const Source *source) {
    const Glyph *glyph = face_find(face, character);
    if (!glyph) source_fail(source, "the face \"%s\" has no U+%04X", face->name, character);
    return glyph;
}

uint32_t face_read_character(Source *source) {
    const char *word = source_word(source, "a character"), *cursor = word;
    char *end;
    uint32_t number = starts_with(word, "U+") ? (uint32_t)strtoul(word + 2, &end, 16) : 0;
    if (number && !*end) return number;
    uint32_t character = utf8_next(&cursor, word + strlen(word));
    if (*cursor) source_fail(source, "\"%s\" is not one character", word);
    return character;
}

void face_add(Face *face, Glyph glyph, const Source *source) {
    if (face_find(face, glyph.character))
        source_fail(source, "U+%04X is already in this face", glyph.character);
    arrput(face->glyphs, glyph);
}

void face_read_copies(Face *face, Source *source) {
    const char *copies = source_word(source, "the new characters");
    const char *originals = source_word(source, "the characters that they look like");
    while (*copies && *originals) {
        const Glyph *original = face_glyph(face, utf8_next(&originals, strchr(originals, '\0')), source);
        Glyph copy = *original;
        copy.character = utf8_next(&copies, strchr(copies, '\0'));
        copy.canvas = canvas_new(original->canvas.width, original->canvas.height);
        canvas_stamp(&copy.canvas, &original->canvas, (Point){0}, 1, PIXEL_WHITE);
        face_add(face, copy, source);
    }
    if (*copies || *originals) source_fail(source, "the two words have different numbers of characters");
}

static void read_row(Glyph *glyph, int y, Source *source) {
    const char *row = source_word(source, "a glyph's row");
    int width = (int)strlen(row);
    if (y == 0) glyph->canvas = canvas_new(width, TALLEST_STRIP);
    if (width != glyph->canvas.width)
        source_fail(source, "U+%04X is %d wide here but %d above", glyph->character, width,
                    glyph->canvas.width);
    if (row[strspn(row, ".#")]) source_fail(source, "a glyph is made of . and #, unlike \"%s\"", row);
    for (int x = 0; x < width; x++)
        if (row[x] == '#') canvas_plot(&glyph->canvas, x, y, PIXEL_WHITE);
}

static bool row_is_blank(const Canvas *canvas, int y) {
    for (int x = 0; x < canvas->width; x++)
        if (canvas_get(canvas, x, y).a) return false;
    return true;
}

static void trim(Glyph *glyph, const Source *source) {
    Canvas *canvas = &glyph->canvas;
    while (canvas->height > 0 && row_is_blank(canvas, canvas->height - 1)) canvas->height--;
    if (canvas->height == 0) source_fail(source, "U+%04X is blank", glyph->character);
    int blank = 0;
    while (row_is_blank(canvas, blank)) blank++;
    canvas->height -= blank;
    glyph->top -= blank;
    memmove(canvas->pixels, canvas->pixels + blank * canvas->width,
            sizeof(Pixel) * canvas->width * canvas->height);
}

void face_read_strip(Face *face, Source *source) {
    ptrdiff_t first = arrlen(face->glyphs);
    int top = source_number(source, "the height above the baseline");
    while (source_has_word(source)) {
        uint32_t character = face_read_character(source);
        face_add(face, (Glyph){.character = character, .top = top, .base = character}, source);
    }
    for (int y = 0; source_next_row(source); y++) {
        if (y == TALLEST_STRIP) source_fail(source, "a glyph has at most %d rows", TALLEST_STRIP);
        for (ptrdiff_t i = first; i < arrlen(face->glyphs); i++) read_row(&face->glyphs[i], y, source);
    }
    for (ptrdiff_t i = first; i < arrlen(face->glyphs); i++) trim(&face->glyphs[i], source);
}

void face_write(const Face *face, Canvas *canvas, Point pen, int scale, Pixel ink, Source *source) {
    const char *text = source_rest_of_line(source, "the text"), *end = text + strlen(text);
    while (text < end) {
        uint32_t character = utf8_next(&text, end);
        const Glyph *glyph = character == ' ' ? NULL : face_glyph(face, character, source);
        if (glyph)
            canvas_stamp(canvas, &glyph->canvas, (Point){pen.x, pen.y - glyph->top * scale}, scale, ink);
        pen.x += scale * (glyph ? glyph->canvas.width + LETTER_GAP : WORD_GAP);
    }
}

void face_free(Face *face) {
    FOR_EACH (glyph, face->glyphs) canvas_free(&glyph->canvas);
    arrfree(face->glyphs);
    mem_free(face->name);
}
