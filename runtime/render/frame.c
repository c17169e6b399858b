#include "render/frame.h"

#include <string.h>

void frame_resize(Frame *frame, int width, int height) {
    if (width == frame->width && height == frame->height) return;
    *frame = (Frame){width, height, mem_resize(frame->pixels, (size_t)width * height * sizeof(Pixel))};
}

void frame_free(Frame *frame) {
    mem_free(frame->pixels);
    *frame = (Frame){0};
}

void flip_rows(Pixel *pixels, int width, int height) {
    size_t row_bytes = width * sizeof(Pixel);
    Pixel *spare = mem_resize(NULL, row_bytes);
    for (int y = 0; y < height / 2; y++) {
        Pixel *top = pixels + (ptrdiff_t)y * width, *bottom = pixels + (ptrdiff_t)(height - 1 - y) * width;
        memcpy(spare, top, row_bytes);
        memcpy(top, bottom, row_bytes);
        memcpy(bottom, spare, row_bytes);
    }
    mem_free(spare);
}
