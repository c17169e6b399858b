// gl_context.h for Windows, where a context needs a window: this one is never shown. It is not GLFW's,
// because closing the visible window ends all of GLFW's.
#include "platform/gl_context.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct Binding {
    HDC device;
    HGLRC handle;
} Binding;

struct GlContext {
    Binding own, interrupted;
    HGLRC(WINAPI *create)(HDC);
    BOOL(WINAPI *make_current)(HDC, HGLRC);
    HDC(WINAPI *current_device)(void);
    HGLRC(WINAPI *current_handle)(void);
};

// By way of the one function type that may be cast to any other.
#define LOAD(target, library, name)                                                                          \
    ((target) = (__typeof__(target))(void (*)(void))GetProcAddress(library, name))

static bool load_functions(GlContext *context) {
    HMODULE library = LoadLibraryW(L"opengl32.dll");
    return library && LOAD(context->create, library, "wglCreateContext") &&
           LOAD(context->make_current, library, "wglMakeCurrent") &&
           LOAD(context->current_device, library, "wglGetCurrentDC") &&
           LOAD(context->current_handle, library, "wglGetCurrentContext");
}

// Drivers answer wglCreateContext with their newest version, in the compatibility profile.
static bool create_in(GlContext *context, HWND window) {
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .iPixelType = PFD_TYPE_RGBA,
                                          .cColorBits = 24};
    HDC device = GetDC(window);
    if (device && SetPixelFormat(device, ChoosePixelFormat(device, &format), &format))
        context->own = (Binding){device, context->create(device)};
    return context->own.handle != NULL;
}

GlContext *gl_context_create(Error *error) {
    GlContext *context = NEW(GlContext);
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0, 1, 1,
                                NULL, NULL, NULL, NULL);
    if (window && load_functions(context) && create_in(context, window)) return context;
    if (window) DestroyWindow(window);
    mem_free(context);
    error_set(error, "Windows has no OpenGL driver");
    return NULL;
}

bool gl_context_enter(GlContext *context, Error *error) {
    context->interrupted = (Binding){context->current_device(), context->current_handle()};
    if (context->make_current(context->own.device, context->own.handle)) return true;
    gl_context_leave(context);
    return error_set(error, "the OpenGL driver cannot draw to a hidden window");
}

void gl_context_leave(GlContext *context) {
    context->make_current(context->interrupted.device, context->interrupted.handle);
}

#endif
