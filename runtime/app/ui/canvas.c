#include "app/ui/canvas.h"

#include "app/session/installation.h"
#include "base/containers.h"
#include "base/utf8.h"

#include <utf8proc.h>

enum { DESCENT = 3 }; // of the font's cells, below the baseline

bool canvas_open(Canvas *canvas, Error *error) {
    char *defaults = installed_path("Default");
    *canvas = (Canvas){.context = context_create(0),
                       .files = files_open(&(FilesOptions){.defaults = defaults}, error)};
    free(defaults);
    if (canvas->files) canvas->assets = assets_create(canvas->context, canvas->files);
    if (canvas->assets) canvas->font = assets_font(canvas->assets, "understudy-mono", error);
    if (!canvas->font) canvas_close(canvas);
    return canvas->font != NULL;
}

void canvas_close(Canvas *canvas) {
    draw_list_free(&canvas->list);
    if (canvas->assets) assets_destroy(canvas->assets);
    if (canvas->files) files_close(canvas->files);
    context_destroy(canvas->context);
    *canvas = (Canvas){0};
}

void canvas_begin(Canvas *canvas, int width, int height) {
    draw_list_reset(&canvas->list, width, height);
}

static void add_quad(Canvas *canvas, const Image *image, PixelRect source, Rect place, Color tint) {
    DrawQuad quad = {.image = image,
                     .source = {source.x, source.y, source.width, source.height},
                     .origin = {place.x, canvas->list.height - place.y - place.height},
                     .across = {place.width, 0},
                     .up = {0, place.height},
                     .tint = tint};
    arrput(canvas->list.items, ((DrawItem){.quad = quad, .mask = DRAW_NONE, .shader = DRAW_NONE}));
}

void canvas_fill(Canvas *canvas, Rect place, Color color) {
    add_quad(canvas, NULL, (PixelRect){0, 0, 1, 1}, place, color);
}

void canvas_image(Canvas *canvas, const Image *image, Rect place, Color tint) {
    add_quad(canvas, image, image->region, place, tint);
}

// The font has only ASCII, so a letter loses its accent, and anything else is a question mark.
static const FontGlyph *glyph_for(const Font *font, uint32_t character) {
    int32_t parts[4] = {'?'};
    if (character < ' ') return font->space;
    utf8proc_decompose_char((int32_t)character, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                            NULL);
    const FontGlyph *glyph = font_glyph(font, (uint32_t)parts[0]);
    return glyph ? glyph : font_glyph(font, '?');
}

static void write_row(Canvas *canvas, const Pen *pen, const char *text, const char *end) {
    for (int column = 0; text < end; column++) {
        const FontGlyph *glyph = glyph_for(canvas->font, utf8_next(&text, end));
        if (!glyph || glyph == canvas->font->space) continue;
        int top = CELL_HEIGHT - DESCENT - glyph->offset_y - glyph->rect.height;
        Rect place = {pen->x + column * CELL_WIDTH * pen->scale, pen->y + top * pen->scale,
                      glyph->rect.width * pen->scale, glyph->rect.height * pen->scale};
        add_quad(canvas, canvas->font->sheet, glyph->rect, place, pen->color);
    }
}

static const char *row_end(const char *text, const char *end, int columns) {
    const char *last_space = NULL;
    for (int column = 0; text < end && *text != '\n'; column++) {
        if (*text == ' ' && column > 0) last_space = text;
        if (column >= columns && column > 0) return last_space ? last_space : text;
        utf8_next(&text, end);
    }
    return text;
}

void canvas_write(Canvas *canvas, Pen *pen, const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    int columns = (int)pen->width / (CELL_WIDTH * pen->scale), height = CELL_HEIGHT * pen->scale;
    const char *text = buffer_text(&buffer), *end = text + buffer.length;
    for (; text < end && pen->y + height <= pen->limit; pen->y += height) {
        const char *stop = row_end(text, end, columns);
        write_row(canvas, pen, text, stop);
        text = stop + (stop < end && (*stop == ' ' || *stop == '\n'));
    }
    buffer_free(&buffer);
}
