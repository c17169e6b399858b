// How a picture of a logical size is enlarged to fill a window, with black bars around it.
#pragma once

typedef enum Scaling {
    SCALING_INTEGER, // the largest whole multiple that fits, so that all pixels are the same size
    SCALING_FIT,     // as large as fits
} Scaling;

typedef struct Size {
    int width, height;
} Size;

// In the window's real pixels, of which a HiDPI screen has several to each unit of the desktop.
typedef struct Viewport {
    Size window;
    int left, top, width, height;
} Viewport;

// The viewport is at least one pixel each way, and lies within the window.
Viewport viewport_fit(Size picture, Size window, Scaling scaling);
