// A finished picture in memory. Start from `Frame frame = {0};`.
#pragma once

#include "render/pixel.h"

typedef struct Frame {
    int width, height;
    uint8_t *pixels; // RGBA, the top row first, as png_save takes them; alpha is always 255
} Frame;

// The pixels are unspecified afterwards, unless the size stays.
void frame_resize(Frame *frame, int width, int height);
void frame_free(Frame *frame);

// Turns an image upside down. OpenGL has the bottom row first.
void flip_rows(Pixel *pixels, int width, int height);
