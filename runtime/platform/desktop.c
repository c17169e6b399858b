// The window's place and size among the monitors.
#include "platform/window_state.h"

#include "base/geometry.h"

#include <math.h>

enum { LEAST_VISIBLE = 64 }; // of a window that a mod moves, each way

// In the desktop's units, with y down.
typedef struct Area {
    int left, top, width, height;
} Area;

static Area window_area(const Window *window) {
    Area area;
    glfwGetWindowPos(window->handle, &area.left, &area.top);
    glfwGetWindowSize(window->handle, &area.width, &area.height);
    return area;
}

static Area monitor_area(GLFWmonitor *monitor) {
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode) return (Area){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    Area area = {.width = mode->width, .height = mode->height};
    glfwGetMonitorPos(monitor, &area.left, &area.top);
    if (window_is_on_wayland()) { // whose modes alone are in pixels
        float scale = 1;
        glfwGetMonitorContentScale(monitor, &scale, NULL);
        area.width = (int)((float)area.width / scale);
        area.height = (int)((float)area.height / scale);
    }
    return area;
}

static bool holds_middle_of(Area outer, Area inner) {
    int x = inner.left + inner.width / 2 - outer.left, y = inner.top + inner.height / 2 - outer.top;
    return x >= 0 && y >= 0 && x < outer.width && y < outer.height;
}

// NULL if none is connected.
static GLFWmonitor *monitor_of(const Window *window) {
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 1; i < count; i++)
        if (holds_middle_of(monitor_area(monitors[i]), window_area(window))) return monitors[i];
    return glfwGetPrimaryMonitor();
}

// Where the desktop counts in real pixels, a dense screen needs a larger window. It grows by a whole factor,
// so that the picture stays sharp.
static int density_zoom(const Window *window) {
    if (window_is_on_wayland()) return 1; // the buffer is scaled only once the window is shown
    float content_scale;
    int units, pixels;
    glfwGetWindowContentScale(window->handle, &content_scale, NULL);
    glfwGetWindowSize(window->handle, &units, NULL);
    glfwGetFramebufferSize(window->handle, &pixels, NULL);
    return units == pixels ? (int)fmaxf(1, roundf(content_scale)) : 1;
}

static Size wanted_size(const Window *window) {
    Area monitor = monitor_area(monitor_of(window));
    Size picture = window->picture;
    double fitting = fmin((double)monitor.width / picture.width, (double)monitor.height / picture.height);
    int zoom = (int)fmax(1, fmin(fitting, (double)window->zoom * density_zoom(window)));
    return (Size){picture.width * zoom, picture.height * zoom};
}

static void note_new_size(Window *window) {
    glfwGetFramebufferSize(window->handle, &window->pixel_size.width, &window->pixel_size.height);
    window->damaged = true;
}

// A window grows to the right and down, which may take it off the monitor.
static void resize_on_monitor(Window *window, Size size) {
    Area monitor = monitor_area(monitor_of(window)), area = window_area(window);
    glfwSetWindowSize(window->handle, size.width, size.height);
    int left = (int)fmax(monitor.left, fmin(area.left, monitor.left + monitor.width - size.width));
    int top = (int)fmax(monitor.top, fmin(area.top, monitor.top + monitor.height - size.height));
    if (left != area.left || top != area.top) glfwSetWindowPos(window->handle, left, top);
}

void window_fit_to_picture(Window *window) {
    if (!window_is_fullscreen(window)) resize_on_monitor(window, wanted_size(window));
    note_new_size(window);
}

bool window_is_fullscreen(const Window *window) {
    return glfwGetWindowMonitor(window->handle) != NULL;
}

// The monitor keeps its mode, which makes the switch quick and leaves other windows alone.
static void enter_fullscreen(Window *window) {
    GLFWmonitor *monitor = monitor_of(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode) return;
    glfwGetWindowPos(window->handle, &window->windowed_x, &window->windowed_y);
    glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

static void leave_fullscreen(Window *window) {
    Size size = wanted_size(window);
    glfwSetWindowMonitor(window->handle, NULL, window->windowed_x, window->windowed_y, size.width,
                         size.height, GLFW_DONT_CARE);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen == window_is_fullscreen(window)) return;
    if (fullscreen)
        enter_fullscreen(window);
    else
        leave_fullscreen(window);
    note_new_size(window);
}

Size window_monitor_size(const Window *window) {
    Area monitor = monitor_area(monitor_of(window));
    return (Size){monitor.width, monitor.height};
}

void window_position(const Window *window, int *x, int *y) {
    Area monitor = monitor_area(monitor_of(window)), area = window_area(window);
    *x = area.left - monitor.left;
    *y = monitor.top + monitor.height - area.top - area.height;
}

void window_move_to(Window *window, int x, int y) {
    if (window_is_fullscreen(window)) return;
    Area monitor = monitor_area(monitor_of(window)), area = window_area(window);
    x = clamp_int(x, LEAST_VISIBLE - area.width, monitor.width - LEAST_VISIBLE);
    y = clamp_int(y, LEAST_VISIBLE - area.height, monitor.height - LEAST_VISIBLE);
    glfwSetWindowPos(window->handle, monitor.left + x, monitor.top + monitor.height - y - area.height);
}
