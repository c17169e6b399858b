#include "frontend/display/canvas.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "frontend/display/wrap.h"
#include "session/installation.h"

#include <math.h>
#include <utf8proc.h>

enum { DESCENT = 3 }; // of the font's cells, below the baseline

bool canvas_open(Canvas *canvas, Error *error) {
    char *defaults = installed_path("Default");
    *canvas = (Canvas){.context = context_create(0),
                       .files = files_open(&(FilesOptions){.defaults = defaults}, error)};
    mem_free(defaults);
    if (canvas->files) canvas->assets = assets_create(canvas->context, canvas->files);
    if (canvas->assets) canvas->font = assets_font(canvas->assets, "understudy-mono", error);
    if (!canvas->font) canvas_close(canvas);
    return canvas->font != NULL;
}

void canvas_close(Canvas *canvas) {
    draw_list_free(&canvas->list);
    assets_destroy(canvas->assets);
    files_close(canvas->files);
    context_destroy(canvas->context);
    *canvas = (Canvas){0};
}

void canvas_begin(Canvas *canvas, int width, int height) {
    draw_list_reset(&canvas->list, width, height);
}

void canvas_part(Canvas *canvas, const Image *image, PixelRect source, Rect place, Color tint) {
    DrawQuad quad = {.image = image,
                     .source = {source.x, source.y, source.width, source.height},
                     .origin = {place.x, canvas->list.height - place.y - place.height},
                     .across = {place.width, 0},
                     .up = {0, place.height},
                     .tint = tint};
    arrput(canvas->list.items, ((DrawItem){.quad = quad, .mask = DRAW_NONE, .shader = DRAW_NONE}));
}

void canvas_fill(Canvas *canvas, Rect place, Color color) {
    canvas_part(canvas, NULL, (PixelRect){0, 0, 1, 1}, place, color);
}

void canvas_image(Canvas *canvas, const Image *image, Rect place, Color tint) {
    canvas_part(canvas, image, image->region, place, tint);
}

void canvas_outline(Canvas *canvas, Rect place, Color color) {
    canvas_fill(canvas, (Rect){place.x, place.y, place.width, 1}, color);
    canvas_fill(canvas, (Rect){place.x, place.y + place.height - 1, place.width, 1}, color);
    canvas_fill(canvas, (Rect){place.x, place.y, 1, place.height}, color);
    canvas_fill(canvas, (Rect){place.x + place.width - 1, place.y, 1, place.height}, color);
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, Color color) {
    Vec2 along = {to.x - from.x, from.y - to.y};
    float length = sqrtf(along.x * along.x + along.y * along.y);
    if (length < 1) return;
    canvas_fill(canvas, (Rect){from.x, from.y, 0, 0}, color);
    DrawQuad *quad = &arrlast(canvas->list.items).quad;
    quad->across = along;
    quad->up = (Vec2){-along.y / length, along.x / length};
}

void canvas_panel(Canvas *canvas, Rect place) {
    canvas_fill(canvas, place, faded(PAPER, 0.94F));
    canvas_outline(canvas, place, faded(INK_FAINT, 0.4F));
}

const FontGlyph *canvas_glyph(const Font *font, uint32_t character) {
    int32_t parts[4] = {'?'};
    if (character < ' ') return font->space;
    if (font_glyph(font, character)) return font_glyph(font, character);
    utf8proc_decompose_char((int32_t)character, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                            NULL);
    const FontGlyph *glyph = font_glyph(font, (uint32_t)parts[0]);
    return glyph ? glyph : font_glyph(font, '?');
}

void canvas_character(Canvas *canvas, uint32_t character, Vec2 at, int scale, float slant, Color color) {
    const FontGlyph *glyph = canvas_glyph(canvas->font, character);
    if (!glyph || glyph == canvas->font->space) return;
    int top = CELL_HEIGHT - DESCENT - glyph->offset_y - glyph->rect.height;
    Rect place = {at.x + slant * glyph->offset_y * scale, at.y + top * scale, glyph->rect.width * scale,
                  glyph->rect.height * scale};
    canvas_part(canvas, glyph->sheet, glyph->rect, place, color);
    arrlast(canvas->list.items).quad.up.x = slant * place.height;
}

static float cell_advance(const Metrics *metrics, const char *at, uint32_t character) {
    (void)at, (void)character;
    return (float)(CELL_WIDTH * metrics->size);
}

static const Metrics unscaled = {cell_advance, NULL, 1};

void canvas_write(Canvas *canvas, Pen *pen, const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    Metrics metrics = {cell_advance, NULL, pen->scale};
    int height = CELL_HEIGHT * pen->scale;
    for (Span rest = span_of(buffer_text(&buffer)); rest.start < rest.end && pen->y + height <= pen->limit;
         pen->y += height) {
        Span row = wrap_take_line(&metrics, &rest, pen->width);
        for (Vec2 at = {pen->x, pen->y}; row.start < row.end; at.x += CELL_WIDTH * pen->scale)
            canvas_character(canvas, utf8_next(&row.start, row.end), at, pen->scale, 0, pen->color);
    }
    buffer_free(&buffer);
}

int canvas_rows(const char *text, float width) {
    return wrap_count_lines(&unscaled, text, width);
}

float canvas_text_width(const char *text) {
    return span_width(&unscaled, span_of(text));
}

float canvas_label(Canvas *canvas, Vec2 at, float width, Color color, const char *format, ...) {
    enum { DOTS_WIDTH = 3 * CELL_WIDTH };
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    const char *text = buffer_text(&buffer), *end = text + buffer.length;
    float right = at.x + width, dots_from = canvas_text_width(text) > width ? right - DOTS_WIDTH : right;
    for (; text < end && at.x + CELL_WIDTH <= right; at.x += CELL_WIDTH) {
        uint32_t character = utf8_next(&text, end);
        canvas_character(canvas, at.x + CELL_WIDTH > dots_from ? '.' : character, at, 1, 0, color);
    }
    buffer_free(&buffer);
    return at.x;
}
