// The window's life and appearance.
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h> // first, or GLFW defines parts of it itself
#endif

#include "platform/window_state.h"

#include "base/geometry.h"
#include "base/utf8.h"
#include "platform/interrupt.h"

#include <string.h>

#define PROGRAM_NAME "understudy"
#define DEFAULT_TITLE "Understudy"

enum { MOST_TITLE_BYTES = 200 };

static Window *fail_to_create(Error *error, const char *problem) {
    const char *reason = NULL;
    glfwGetError(&reason);
    error_set(error, "%s (%s)", problem, reason ? reason : "no reason was given");
    glfwTerminate();
    return NULL;
}

static void set_hints(SurfaceKind surface) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, PROGRAM_NAME);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, PROGRAM_NAME);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, PROGRAM_NAME); // leads the desktop to the icon
#endif
    glfwWindowHint(GLFW_CLIENT_API, surface == SURFACE_PIXELS ? GLFW_NO_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    if (surface != SURFACE_OPENGL) return;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

static void on_refresh(GLFWwindow *handle) {
    ((Window *)glfwGetWindowUserPointer(handle))->damaged = true;
}

static void on_resize(GLFWwindow *handle, int width, int height) {
    Window *window = glfwGetWindowUserPointer(handle);
    window->pixel_size = (Size){width, height};
    window->damaged = true;
}

static void on_minimize(GLFWwindow *handle, int minimized) {
    ((Window *)glfwGetWindowUserPointer(handle))->minimized = minimized;
}

static void on_focus(GLFWwindow *handle, int focused) {
    ((Window *)glfwGetWindowUserPointer(handle))->focused = focused;
}

static Window *wrap(GLFWwindow *handle) {
    Window *window = NEW(Window);
    window->handle = handle;
    window->picture = (Size){SCREEN_WIDTH, SCREEN_HEIGHT};
    glfwSetWindowUserPointer(handle, window);
    glfwSetWindowRefreshCallback(handle, on_refresh);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowFocusCallback(handle, on_focus);
    glfwSetWindowIconifyCallback(handle, on_minimize);
    controls_attach(window);
    return window;
}

static void start_surface(Window *window, SurfaceKind surface) {
    if (surface != SURFACE_PIXELS) {
        glfwMakeContextCurrent(window->handle);
        // Waiting for the screen is only against tearing: the pacer sets the speed. Wayland never tears, and
        // would make a hidden window wait until it is shown again.
        glfwSwapInterval(window_is_on_wayland() ? 0 : 1);
    }
    if (surface == SURFACE_OPENGL) return;
    window->blitter = surface == SURFACE_PIXELS ? native_blitter() : &opengl_blitter;
    window->blitter_state = window->blitter->create(window->handle);
}

// GLFW unloads these as it ends, while threads that they started may still be running their code.
static void keep_input_libraries_loaded(void) {
#ifdef _WIN32
    LoadLibraryExW(L"xinput1_4.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    LoadLibraryExW(L"dinput8.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
#endif
}

static bool start_glfw(void) {
    keep_input_libraries_loaded();
    glfwInitHint(GLFW_JOYSTICK_HAT_BUTTONS, GLFW_FALSE);
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
#ifdef GLFW_PLATFORM
    // GLFW 3.4 prefers Wayland, where a window can neither move itself, as some mods ask, nor set its icon.
    bool has_x11 = getenv("DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11);
    glfwInitHint(GLFW_PLATFORM, has_x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
    return glfwInit();
}

bool window_is_on_wayland(void) {
#ifdef GLFW_PLATFORM
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return strstr(glfwGetVersionString(), "Wayland") != NULL;
#endif
}

bool window_has_display(void) {
    bool is_there = start_glfw();
    glfwTerminate();
    return is_there;
}

Window *window_create(const WindowOptions *options, SurfaceKind surface, Error *error) {
    if (!start_glfw()) return fail_to_create(error, "there is no display to open a window on");
    if (surface == SURFACE_PIXELS && !native_blitter()) surface = SURFACE_PIXELS_VIA_OPENGL;
    set_hints(surface);
    GLFWwindow *handle = glfwCreateWindow(SCREEN_WIDTH, SCREEN_HEIGHT, DEFAULT_TITLE, NULL, NULL);
    if (!handle)
        return fail_to_create(error,
                              surface == SURFACE_OPENGL ? "cannot start OpenGL 3.3" : "cannot open a window");

    Window *window = wrap(handle);
    start_surface(window, surface);
    window->scaling = options->scaling;
    window_set_zoom(window, options->zoom);
    window_set_title(window, options->title ? options->title : DEFAULT_TITLE);
    window_set_fullscreen(window, options->fullscreen);
    return window;
}

void window_destroy(Window *window) {
    if (!window) return;
    if (window->blitter) window->blitter->destroy(window->blitter_state);
    glfwTerminate();
    controls_free(&window->controls);
    mem_free(window->title);
    mem_free(window);
}

void window_show(Window *window) {
    if (window->shown) return;
    window->shown = true;
    glfwShowWindow(window->handle);
}

bool window_should_close(const Window *window) {
    return glfwWindowShouldClose(window->handle) || interrupt_is_pending();
}

bool window_has_focus(const Window *window) {
    return window->focused;
}

bool window_is_minimized(const Window *window) {
    return window->minimized;
}

static char *safe_title(const char *title) {
    char *valid = utf8_repaired(title, strlen(title));
    Buffer safe = {0};
    utf8_add_printable(&safe, valid);
    mem_free(valid);

    char *text = buffer_take(&safe);
    const char *cut = text, *end = text + strlen(text);
    while (cut < end && cut - text < MOST_TITLE_BYTES) utf8_next(&cut, end);
    text[cut - text] = '\0';
    for (char *blank = text; (blank = strpbrk(blank, "\t\n"));) *blank = ' ';
    return text;
}

void window_set_title(Window *window, const char *title) {
    if (window->title && strcmp(window->title, title) == 0) return;
    mem_free(window->title);
    window->title = mem_string(title);
    char *safe = safe_title(title);
    glfwSetWindowTitle(window->handle, safe);
    mem_free(safe);
}

void window_set_icon(Window *window, const uint8_t *pixels, int width, int height) {
    glfwSetWindowIcon(window->handle, 1, &(GLFWimage){width, height, (unsigned char *)pixels});
}

void window_set_cursor_visible(Window *window, bool visible) {
    if (window->cursor_hidden != visible) return;
    window->cursor_hidden = !visible;
    glfwSetInputMode(window->handle, GLFW_CURSOR, visible ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
}

void window_set_scaling(Window *window, Scaling scaling) {
    window->damaged |= scaling != window->scaling;
    window->scaling = scaling;
}

void window_set_zoom(Window *window, int zoom) {
    if (zoom < 1) zoom = 1;
    if (zoom == window->zoom) return;
    window->zoom = zoom;
    window_fit_to_picture(window);
}

void window_set_picture_size(Window *window, Size size) {
    if (size_equal(size, window->picture)) return;
    window->picture = size;
    window_fit_to_picture(window);
}

Viewport window_viewport(const Window *window) {
    return viewport_fit(window->picture, window->pixel_size, window->scaling);
}

const char *window_clipboard(Window *window) {
    const char *text = glfwGetClipboardString(window->handle);
    return text ? text : "";
}

void window_set_clipboard(Window *window, const char *text) {
    glfwSetClipboardString(window->handle, text);
}
