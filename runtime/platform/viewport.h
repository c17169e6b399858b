// How a picture of a logical size is enlarged to fill a window, with black bars around it.
#pragma once

#include <stdbool.h>

typedef enum Scaling {
    SCALING_INTEGER, // the largest whole multiple that fits, so that all pixels are the same size
    SCALING_FIT,     // as large as fits
} Scaling;

typedef struct Size {
    int width, height;
} Size;

static inline bool size_equal(Size a, Size b) {
    return a.width == b.width && a.height == b.height;
}

// In the window's real pixels, of which a HiDPI screen has several to each unit of the desktop.
typedef struct Viewport {
    Size window;
    int left, top, width, height;
} Viewport;

// The viewport is at least one pixel each way, and lies within the window.
Viewport viewport_fit(Size picture, Size window, Scaling scaling);

// Which of the picture's `count` columns or rows the one at `index` of the viewport's `extent` shows.
static inline int viewport_source(int index, int extent, int count) {
    return (2 * index + 1) * count / (2 * extent);
}
