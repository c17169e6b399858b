#include "frontend/display/ui_text.h"

#include "base/utf8.h"
#include "frontend/display/wrap.h"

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

bool ui_text_open(UiText *ui_text, Canvas *canvas, Error *error) {
    *ui_text = (UiText){.canvas = canvas};
    for (Face face = 0; face < FACE_COUNT; face++) {
        ui_text->fonts[face] = assets_font(canvas->assets, faces[face].font, error);
        if (!ui_text->fonts[face]) return false;
    }
    return true;
}

void ui_text_close(UiText *ui_text) {
    system_font_free(&ui_text->system);
}

static Letter letter_for(UiText *ui_text, Face face, uint32_t character) {
    if (character <= ' ') return (Letter){.advance = faces[face].space};
    const Font *font = ui_text->fonts[face];
    const SystemGlyph *fallback =
        font_glyph(font, character) ? NULL
                                    : system_font_glyph(&ui_text->system, character, faces[face].system_size);
    if (fallback)
        return (Letter){&fallback->image, fallback->image.region, fallback->left, fallback->top,
                        fallback->advance};
    const FontGlyph *glyph = canvas_glyph(font, character);
    return (Letter){glyph->sheet, glyph->rect, 0, -glyph->offset_y - glyph->rect.height,
                    glyph->rect.width + faces[face].gap};
}

static float letter_advance(const Metrics *metrics, const char *at, uint32_t character) {
    (void)at;
    return (float)letter_for(metrics->font, (Face)metrics->size, character).advance;
}

#define METRICS(ui_text, face) (&(Metrics){letter_advance, ui_text, face})

static void write_span(UiText *ui_text, Style style, Vec2 *pen, Span span) {
    while (span.start < span.end) {
        Letter letter = letter_for(ui_text, style.face, utf8_next(&span.start, span.end));
        Rect place = {pen->x + letter.left, pen->y + letter.top, letter.source.width, letter.source.height};
        if (letter.image) canvas_part(ui_text->canvas, letter.image, letter.source, place, style.color);
        pen->x += letter.advance;
    }
}

static void write_line(UiText *ui_text, Style style, Rect box, Span span) {
    const Metrics *metrics = METRICS(ui_text, style.face);
    Span tail = span_of(span_width(metrics, span) > box.width ? ELLIPSIS : "");
    float room = box.width - span_width(metrics, tail);
    span = span_within(metrics, span, room);
    float spare = room - span_width(metrics, span);
    Vec2 pen = {floorf(box.x + spare * style.align / ALIGN_RIGHT),
                floorf(box.y + (box.height + faces[style.face].capital_height) / 2)};
    write_span(ui_text, style, &pen, span);
    write_span(ui_text, style, &pen, tail);
}

float ui_text_width(UiText *ui_text, Face face, const char *text) {
    return span_width(METRICS(ui_text, face), span_of(text));
}

void ui_text_line(UiText *ui_text, Style style, Rect box, const char *text) {
    write_line(ui_text, style, box, span_of(text));
}

float ui_text_height(UiText *ui_text, Face face, float width, const char *text) {
    return (float)(wrap_count_lines(METRICS(ui_text, face), text, width) * faces[face].line_height);
}

float ui_text_paragraph(UiText *ui_text, Style style, Rect box, const char *text) {
    Rect row = {box.x, box.y, box.width, (float)faces[style.face].line_height};
    float bottom = box.y + box.height;
    for (Span rest = span_of(text); rest.start < rest.end && row.y + row.height <= bottom;
         row.y += row.height) {
        Span line = wrap_take_line(METRICS(ui_text, style.face), &rest, box.width);
        if (row.y + 2 * row.height > bottom) line.end = rest.end; // the last to fit ends in an ellipsis
        write_line(ui_text, style, row, line);
    }
    return row.y - box.y;
}

void ui_text_page(UiText *ui_text, Style style, Rect box, const char *text, int first_line) {
    float height = ui_text_line_height(style.face);
    Rect row = {box.x, box.y - (float)first_line * height, box.width, height};
    for (Span rest = span_of(text); rest.start < rest.end && row.y + height <= box.y + box.height;
         row.y += height) {
        Span line = wrap_take_line(METRICS(ui_text, style.face), &rest, box.width);
        if (row.y >= box.y) write_line(ui_text, style, row, line);
    }
}

float ui_text_line_height(Face face) {
    return (float)faces[face].line_height;
}
