#include "render/screen.h"

#include "support/test.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void screen_read(Frame *frame, int left, int top, int width, int height) {
    BITMAPINFO format = {.bmiHeader = {sizeof format.bmiHeader, width, -height, 1, 32, BI_RGB}};
    uint32_t *read;
    HDC screen = GetDC(NULL), copy = CreateCompatibleDC(screen);
    HBITMAP bitmap = CreateDIBSection(screen, &format, DIB_RGB_COLORS, (void **)&read, NULL, 0);
    SelectObject(copy, bitmap);
    assert_true(BitBlt(copy, 0, 0, width, height, screen, left, top, SRCCOPY));
    frame_resize(frame, width, height);
    Pixel *pixels = (Pixel *)frame->pixels;
    for (int i = 0; i < width * height; i++) pixels[i] = pixel_from_color(color_from_hex(read[i]));
    DeleteDC(copy);
    DeleteObject(bitmap);
    ReleaseDC(NULL, screen);
}

void screen_keep_driver_loaded(void) {
}

#else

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

#endif
