#include "render/screen.h"

#include "support/test.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <epoxy/glx.h>

void screen_read(Frame *frame, int left, int top, int width, int height) {
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    XImage *image =
        XGetImage(display, DefaultRootWindow(display), left, top, width, height, AllPlanes, ZPixmap);
    frame_resize(frame, width, height);
    Pixel *pixels = (Pixel *)frame->pixels;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) *pixels++ = pixel_from_color(color_from_hex(XGetPixel(image, x, y)));
    XDestroyImage(image);
    XCloseDisplay(display);
}

void screen_keep_driver_loaded(void) {
    static Display *display;
    if (display) return;
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    glXQueryExtensionsString(display, DefaultScreen(display));
}
