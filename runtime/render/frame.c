#include "render/frame.h"

void frame_resize(Frame *frame, int width, int height) {
    if (width == frame->width && height == frame->height) return;
    *frame = (Frame){width, height, mem_resize(frame->pixels, (size_t)width * height * sizeof(Pixel))};
}

void frame_free(Frame *frame) {
    mem_free(frame->pixels);
    *frame = (Frame){0};
}
