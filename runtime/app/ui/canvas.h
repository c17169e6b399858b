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
#define PAPER color_from_hex(0x12101A)
#define PAPER_RAISED color_from_hex(0x242034)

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
