// The blitters that take their pixels from ordinary memory.
#ifdef _WIN32
#include <windows.h> // first, or GLFW and epoxy define parts of it themselves
#endif

#include "platform/blitter.h"

#include <epoxy/gl.h>

struct BlitterState {
    GLFWwindow *window;
    Size size;
    uint32_t *pixels;
};

static BlitterState *create(GLFWwindow *window) {
    BlitterState *state = NEW(BlitterState);
    state->window = window;
    return state;
}

static void destroy(BlitterState *state) {
    mem_free(state->pixels);
    mem_free(state);
}

static uint32_t *canvas(BlitterState *state, Size size) {
    if (!size_equal(size, state->size))
        state->pixels = mem_resize(state->pixels, (size_t)size.width * size.height * sizeof(uint32_t));
    state->size = size;
    return state->pixels;
}

static void show_through_opengl(BlitterState *state) {
    glViewport(0, 0, state->size.width, state->size.height);
    glRasterPos2f(-1, 1);
    glPixelZoom(1, -1);
    glDrawPixels(state->size.width, state->size.height, GL_BGRA, GL_UNSIGNED_BYTE, state->pixels);
    glfwSwapBuffers(state->window);
}

const Blitter opengl_blitter = {create, destroy, canvas, show_through_opengl};

#if defined _WIN32

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

static void show_through_gdi(BlitterState *state) {
    Size size = state->size;
    BITMAPINFO format = {.bmiHeader = {
                             .biSize = sizeof format.bmiHeader,
                             .biWidth = size.width,
                             .biHeight = -size.height, // the top row first
                             .biPlanes = 1,
                             .biBitCount = 32,
                             .biCompression = BI_RGB,
                         }};
    HWND window = glfwGetWin32Window(state->window);
    HDC device = GetDC(window);
    SetDIBitsToDevice(device, 0, 0, size.width, size.height, 0, 0, 0, size.height, state->pixels, &format,
                      DIB_RGB_COLORS);
    ReleaseDC(window, device);
}

const Blitter *native_blitter(void) {
    static const Blitter gdi_blitter = {create, destroy, canvas, show_through_gdi};
    return &gdi_blitter;
}

#elif defined __APPLE__

const Blitter *native_blitter(void) {
    return NULL;
}

#endif
