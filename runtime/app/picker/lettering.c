#include "app/picker/lettering.h"

#include "base/utf8.h"

#include <math.h>

#define ELLIPSIS "..."

static const struct {
    const char *font;
    int capital_height, line_height, gap, space;
    int system_size; // that gives capitals as high
} faces[FACE_COUNT] = {
    [FACE_TITLE] = {"uidamagetext", 28, 32, 0, 14, 32},
    [FACE_LARGE] = {"uidialognew", 18, 28, 2, 10, 22},
    [FACE_BODY] = {"monster", 12, 19, 1, 6, 14},
    [FACE_SMALL] = {"understudy-mono", 7, 13, 0, CELL_WIDTH, 10},
};

typedef struct Letter {
    const Image *image; // NULL for a space
    PixelRect source;
    int left, top; // from the pen on the baseline
    int advance;
} Letter;

typedef struct Span {
    const char *start, *end;
} Span;

bool lettering_open(Lettering *lettering, Canvas *canvas, Error *error) {
    *lettering = (Lettering){.canvas = canvas};
    for (Face face = 0; face < FACE_COUNT; face++) {
        lettering->fonts[face] = assets_font(canvas->assets, faces[face].font, error);
        if (!lettering->fonts[face]) return false;
    }
    return true;
}

void lettering_close(Lettering *lettering) {
    system_font_free(&lettering->system);
}

static Letter letter_for(Lettering *lettering, Face face, uint32_t character) {
    if (character <= ' ') return (Letter){.advance = faces[face].space};
    const Font *font = lettering->fonts[face];
    const SystemGlyph *foreign =
        font_glyph(font, character)
            ? NULL
            : system_font_glyph(&lettering->system, character, faces[face].system_size);
    if (foreign)
        return (Letter){&foreign->image, foreign->image.region, foreign->left, foreign->top,
                        foreign->advance};
    const FontGlyph *glyph = canvas_glyph(font, character);
    return (Letter){font->sheet, glyph->rect, 0, -glyph->offset_y - glyph->rect.height,
                    glyph->rect.width + faces[face].gap};
}

static Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

static float span_width(Lettering *lettering, Face face, Span span) {
    int width = 0;
    while (span.start < span.end)
        width += letter_for(lettering, face, utf8_next(&span.start, span.end)).advance;
    return (float)width;
}

// The longest start of the span that fits, but at least one character.
static Span span_within(Lettering *lettering, Face face, Span span, float width) {
    for (const char *at = span.start; at < span.end;) {
        const char *before = at;
        width -= (float)letter_for(lettering, face, utf8_next(&at, span.end)).advance;
        if (width < 0 && before > span.start) return (Span){span.start, before};
    }
    return span;
}

static void write_span(Lettering *lettering, Style style, Vec2 *pen, Span span) {
    while (span.start < span.end) {
        Letter letter = letter_for(lettering, style.face, utf8_next(&span.start, span.end));
        Rect place = {pen->x + letter.left, pen->y + letter.top, letter.source.width, letter.source.height};
        if (letter.image) canvas_part(lettering->canvas, letter.image, letter.source, place, style.color);
        pen->x += letter.advance;
    }
}

static void write_line(Lettering *lettering, Style style, Rect box, Span span) {
    Span tail = span_of(span_width(lettering, style.face, span) > box.width ? ELLIPSIS : "");
    float room = box.width - span_width(lettering, style.face, tail);
    span = span_within(lettering, style.face, span, room);
    float spare = room - span_width(lettering, style.face, span);
    Vec2 pen = {floorf(box.x + spare * style.align / ALIGN_RIGHT),
                floorf(box.y + (box.height + faces[style.face].capital_height) / 2)};
    write_span(lettering, style, &pen, span);
    write_span(lettering, style, &pen, tail);
}

float lettering_width(Lettering *lettering, Face face, const char *text) {
    return span_width(lettering, face, span_of(text));
}

void lettering_line(Lettering *lettering, Style style, Rect box, const char *text) {
    write_line(lettering, style, box, span_of(text));
}

// A line breaks at a space, or else after a slash, which suits paths.
static Span take_line(Lettering *lettering, Face face, Span *rest, float width) {
    Span whole = {rest->start, rest->start + strcspn(rest->start, "\n")};
    Span line = span_within(lettering, face, whole, width);
    const char *cut = line.end;
    while (line.end < whole.end && cut > line.start && *cut != ' ' && cut[-1] != '/') cut--;
    if (cut > line.start) line.end = cut;
    rest->start = line.end + (*line.end == ' ' || *line.end == '\n');
    return line;
}

float lettering_height(Lettering *lettering, Face face, float width, const char *text) {
    int lines = 0;
    for (Span rest = span_of(text); rest.start < rest.end; lines++) take_line(lettering, face, &rest, width);
    return (float)(lines * faces[face].line_height);
}

float lettering_paragraph(Lettering *lettering, Style style, Rect box, const char *text) {
    Rect row = {box.x, box.y, box.width, (float)faces[style.face].line_height};
    float bottom = box.y + box.height;
    for (Span rest = span_of(text); rest.start < rest.end && row.y + row.height <= bottom;
         row.y += row.height) {
        Span line = take_line(lettering, style.face, &rest, box.width);
        if (row.y + 2 * row.height > bottom) line.end = rest.end; // the last to fit ends in an ellipsis
        write_line(lettering, style, row, line);
    }
    return row.y - box.y;
}
