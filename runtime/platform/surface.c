#include "platform/surface.h"

#include "platform/os.h"
#include "platform/window_state.h"

#include <string.h>

#ifdef __SANITIZE_ADDRESS__
// Once a graphics driver is unloaded, whatever its globals held looks like a leak of ours. So it never is.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

bool surface_may_be_accelerated(void) {
#ifdef __linux__
    return os_path_info("/dev/dri").kind == PATH_FOLDER ||
           os_path_info("/proc/driver/nvidia").kind == PATH_FOLDER;
#else
    return true;
#endif
}

bool surface_take_damage(Window *window) {
    bool damaged = window->damaged;
    window->damaged = false;
    return damaged;
}

typedef uint32_t FourPixels __attribute__((vector_size(16), aligned(1), may_alias));

// From RGBA in memory to 0xAARRGGBB, for one pixel or for four.
#define SWAP_RED_AND_BLUE(pixel) (((pixel)&0xFF00FF00) | ((pixel) >> 16 & 0xFF) | ((pixel)&0xFF) << 16)

static void convert_row(uint32_t *out, const uint32_t *row, int width) {
    int x = 0;
    for (; x + 4 <= width; x += 4) *(FourPixels *)&out[x] = SWAP_RED_AND_BLUE(*(const FourPixels *)&row[x]);
    for (; x < width; x++) out[x] = SWAP_RED_AND_BLUE(row[x]);
}

static void paint_scaled(uint32_t *out, Viewport view, const uint32_t *pixels, Size picture) {
    uint32_t *row = mem_zeroed(picture.width, sizeof *row);
    int *columns = mem_zeroed(view.width, sizeof *columns);
    for (int x = 0; x < view.width; x++) columns[x] = viewport_source(x, view.width, picture.width);

    for (int y = 0, previous = -1; y < view.height; y++, out += view.window.width) {
        int source = viewport_source(y, view.height, picture.height);
        if (source == previous) {
            memcpy(out, out - view.window.width, view.width * sizeof *out);
            continue;
        }
        convert_row(row, pixels + source * picture.width, picture.width);
        for (int x = 0; x < view.width; x++) out[x] = row[columns[x]];
        previous = source;
    }
    mem_free(columns);
    mem_free(row);
}

static void paint(uint32_t *canvas, Viewport view, const uint32_t *pixels, Size picture) {
    uint32_t *out = canvas + view.top * view.window.width + view.left;
    if (!size_equal(picture, (Size){view.width, view.height})) {
        paint_scaled(out, view, pixels, picture);
        return;
    }
    for (int y = 0; y < view.height; y++)
        convert_row(out + y * view.window.width, pixels + y * picture.width, picture.width);
}

void surface_show_pixels(Window *window, const uint8_t *pixels) {
    Viewport view = window_viewport(window);
    uint32_t *canvas = window->blitter->canvas(window->blitter_state, view.window);
    // The bars around the picture are painted only when they move.
    if (memcmp(&view, &window->painted, sizeof view) != 0)
        memset(canvas, 0, (size_t)view.window.width * view.window.height * sizeof *canvas);
    window->painted = view;
    paint(canvas, view, (const uint32_t *)pixels, window->picture);
    window->blitter->show(window->blitter_state);
}

void surface_swap(Window *window) {
    glfwSwapBuffers(window->handle);
}
