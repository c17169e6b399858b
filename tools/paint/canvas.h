// A picture being drawn. The origin is its top-left corner, y grows downward, and nothing is antialiased.
// All arithmetic is in integers, so that every machine paints the same pixels.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Pixel {
    uint8_t r, g, b, a;
} Pixel;

typedef struct Point {
    int x, y;
} Point;

typedef struct Box {
    int x, y, width, height;
} Box;

typedef struct Canvas {
    int width, height;
    Pixel *pixels;
} Canvas;

#define PIXEL_WHITE ((Pixel){255, 255, 255, 255})

Canvas canvas_new(int width, int height);
void canvas_free(Canvas *canvas);

// Outside the canvas, pixels read as clear and drawing does nothing.
Pixel canvas_get(const Canvas *canvas, int x, int y);
// Translucent ink blends with what is there; wholly clear ink erases it.
void canvas_plot(Canvas *canvas, int x, int y, Pixel ink);

void canvas_box(Canvas *canvas, Box box, int corner_radius, Pixel ink);
void canvas_ellipse(Canvas *canvas, Box box, Pixel ink);
// Corners lie between pixels, as a box's do.
void canvas_polygon(Canvas *canvas, const Point *corners, int count, Pixel ink);
// Ends are pixels; the pen is round.
void canvas_line(Canvas *canvas, Point from, Point to, int pen, Pixel ink);

// Draws the visible pixels of `stamp`, each as a square of `scale` multiplied by `tint`.
void canvas_stamp(Canvas *canvas, const Canvas *stamp, Point at, int scale, Pixel tint);
// Inks the clear pixels within `distance` of a visible one.
void canvas_outline(Canvas *canvas, int distance, Pixel ink);
void canvas_flip(Canvas *canvas);
// Replaces the right half with the left half's reflection.
void canvas_mirror(Canvas *canvas);
