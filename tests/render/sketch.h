// Draw lists and images made in a few lines, and pictures checked as text.
#pragma once

#include "base/containers.h"
#include "render/software.h"
#include "support/test.h"

typedef struct Sketch {
    DrawList list;
    Image **images; // stb_ds array
} Sketch;

Sketch sketch_start(int width, int height);
void sketch_free(Sketch *sketch);

// The sketch frees the pixels.
Image *sketch_adopt_pixels(Sketch *sketch, Pixel *pixels, int width, int height);
// Rows from the top, separated by '/', of the letters R G B C M Y W, '.' for black and ' ' for clear.
Image *sketch_image(Sketch *sketch, const char *rows);

// The whole image at its own size, with its bottom-left corner at (x, y).
DrawQuad quad_of(const Image *image, float x, float y);
DrawQuad quad_solid(Rect rect, Color color);
// These two keep the quad's middle in place.
DrawQuad quad_scaled(DrawQuad quad, float x, float y);
DrawQuad quad_turned(DrawQuad quad, float degrees);

// The item is valid until the next is added. The others return an index.
DrawItem *sketch_add(Sketch *sketch, DrawQuad quad);
int sketch_mask(Sketch *sketch, DrawQuad quad, DrawMaskKind kind, int outer);
int sketch_shader(Sketch *sketch, DrawShader shader);

Pixel frame_pixel(const Frame *frame, int x, int row);
// In the letters of sketch_image, with '?' for any other colour. The caller frees it.
char *frame_as_text(const Frame *frame);
// How many pixels differ by more than `tolerance` in some channel.
int frame_differences(const Frame *a, const Frame *b, int tolerance);

// Draws the sketch in software, and frees it.
#define assert_draws(sketch, rows) sketch_assert_draws(sketch, rows, __FILE__, __LINE__)
void sketch_assert_draws(Sketch *sketch, const char *rows, const char *file, int line);
