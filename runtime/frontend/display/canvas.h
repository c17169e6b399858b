// Draws the program's own screens and overlays into a DrawList, in its monospace font.
// Unlike the scene's, these coordinates start at the top left, with y down.
#pragma once

#include "assets/assets.h"
#include "scene/draw_list.h"

enum { CELL_WIDTH = 6, CELL_HEIGHT = 12 };

#define INK_PLAIN color_from_hex(0xEDEDF2)
#define INK_FAINT color_from_hex(0x9494A8)
#define INK_ACCENT color_from_hex(0xFFD24A)
#define INK_ALARM color_from_hex(0xFF6B6B)
#define INK_GOOD color_from_hex(0x7EE09A)
#define INK_COOL color_from_hex(0x6FC8FF)
#define PAPER color_from_hex(0x12101A)
#define PAPER_RAISED color_from_hex(0x242034)

static inline Color faded(Color color, float alpha) {
    return (Color){color.r, color.g, color.b, alpha};
}

typedef struct Canvas {
    DrawList list;
    Context *context;
    Files *files; // the default pack alone
    Assets *assets;
    const Font *font;
} Canvas;

// Fails if the default pack is missing.
bool canvas_open(Canvas *canvas, Error *error);
void canvas_close(Canvas *canvas);
void canvas_begin(Canvas *canvas, int width, int height);

// `place` is from its top-left corner.
void canvas_fill(Canvas *canvas, Rect place, Color color);
void canvas_image(Canvas *canvas, const Image *image, Rect place, Color tint);
void canvas_part(Canvas *canvas, const Image *image, PixelRect source, Rect place, Color tint);
// One pixel wide, just inside `place`.
void canvas_outline(Canvas *canvas, Rect place, Color color);
// One pixel wide, at any angle.
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, Color color);
// A backing for text that lies over the game.
void canvas_panel(Canvas *canvas, Rect place);

// A letter that the font lacks loses its accent, and anything else is a question mark.
const FontGlyph *canvas_glyph(const Font *font, uint32_t character);

// Where the next line of text goes, and how it looks.
typedef struct Pen {
    float x, y;
    float width; // lines wrap here
    float limit; // nothing is drawn below this
    int scale;
    Color color;
} Pen;

// Writes lines, wrapping between words, and moves the pen below them.
void canvas_write(Canvas *canvas, Pen *pen, const char *format, ...) PRINTF_LIKE(3, 4);
// How many rows canvas_write would take, at scale 1.
int canvas_rows(const char *text, float width);
// Writes one row at scale 1, cut short with dots if it is wider than `width`. Returns where it ends.
float canvas_label(Canvas *canvas, Vec2 at, float width, Color color, const char *format, ...)
    PRINTF_LIKE(5, 6);
// Of one row at scale 1.
float canvas_text_width(const char *text);
// One character whose cell has its top left at `at`. Its top leans right by `slant` of its height.
void canvas_character(Canvas *canvas, uint32_t character, Vec2 at, int scale, float slant, Color color);
