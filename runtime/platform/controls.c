// The window's input: GLFW's callbacks in, events and each frame's input out.
#include "platform/window_state.h"

#include "base/containers.h"
#include "base/geometry.h"
#include "base/utf8.h"
#include "platform/gamepad.h"
#include "platform/keymap.h"
#include "platform/os.h"

#include <math.h>

enum { MOST_EVENTS = 512 };

// In seconds. The system repeats keys but not gamepad directions, and sends no events for gamepads.
#define REPEAT_DELAY 0.4
#define REPEAT_INTERVAL 0.06
#define POLLING_INTERVAL 0.02

// Polling the cursor waits on the display server, so a cursor at rest is polled rarely. It still must be,
// because no event reports movement outside the window.
#define CURSOR_SETTLING_TIME 1.0
#define RESTING_CURSOR_INTERVAL 0.2

static Controls *controls_of(GLFWwindow *handle) {
    return &((Window *)glfwGetWindowUserPointer(handle))->controls;
}

static void add_event(Controls *controls, WindowEvent event) {
    if (arrlen(controls->events) == MOST_EVENTS) {
        mem_free((char *)controls->events[0].text);
        arrdel(controls->events, 0);
    }
    arrput(controls->events, event);
}

static unsigned modifiers_of(int mods) {
    return (mods & GLFW_MOD_SHIFT ? MODIFIER_SHIFT : 0) | (mods & GLFW_MOD_CONTROL ? MODIFIER_CONTROL : 0) |
           (mods & GLFW_MOD_ALT ? MODIFIER_ALT : 0) | (mods & GLFW_MOD_SUPER ? MODIFIER_SUPER : 0);
}

static void report_key(Controls *controls, Key key, int action, int mods) {
    if (key == KEY_NONE) return;
    if (action != GLFW_REPEAT) key_latch_set(&controls->latch, key, action == GLFW_PRESS);
    if (action == GLFW_RELEASE) return;
    add_event(controls, (WindowEvent){WINDOW_KEY, key, modifiers_of(mods), action == GLFW_REPEAT, NULL});
}

static void on_key(GLFWwindow *handle, int glfw_key, int scancode, int action, int mods) {
    if (glfw_key == GLFW_KEY_UNKNOWN) return;
    Controls *controls = controls_of(handle);
    Key *key = &controls->pressed_as[glfw_key];
    if (action == GLFW_PRESS) *key = keymap_translate(glfw_key, glfwGetKeyName(glfw_key, scancode));
    report_key(controls, *key, action, mods);
}

static void on_mouse_button(GLFWwindow *handle, int button, int action, int mods) {
    if (button < MOUSE_BUTTON_COUNT) report_key(controls_of(handle), KEY_MOUSE_0 + button, action, mods);
}

static void on_scroll(GLFWwindow *handle, double right, double up) {
    (void)right;
    controls_of(handle)->scroll += up;
}

static void on_cursor_move(GLFWwindow *handle, double x, double y) {
    (void)x, (void)y;
    controls_of(handle)->cursor.moved_at = glfwGetTime();
}

static void on_cursor_crossing(GLFWwindow *handle, int entered) {
    (void)entered;
    on_cursor_move(handle, 0, 0);
}

static void on_window_move_or_resize(GLFWwindow *handle, int x, int y) {
    on_cursor_move(handle, x, y);
}

static void on_character(GLFWwindow *handle, unsigned character) {
    Buffer text = {0};
    utf8_add(&text, character);
    add_event(controls_of(handle), (WindowEvent){.kind = WINDOW_TEXT, .text = buffer_take(&text)});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    for (int i = 0; i < count; i++) {
        char *path = mem_string(paths[i]);
        os_normalize_path(path);
        add_event(controls_of(handle), (WindowEvent){.kind = WINDOW_DROP, .text = path});
    }
}

void controls_attach(Window *window) {
    glfwSetKeyCallback(window->handle, on_key);
    glfwSetMouseButtonCallback(window->handle, on_mouse_button);
    glfwSetScrollCallback(window->handle, on_scroll);
    glfwSetCursorPosCallback(window->handle, on_cursor_move);
    glfwSetCursorEnterCallback(window->handle, on_cursor_crossing);
    glfwSetWindowPosCallback(window->handle, on_window_move_or_resize);
    glfwSetWindowSizeCallback(window->handle, on_window_move_or_resize);
    glfwSetCharCallback(window->handle, on_character);
    glfwSetDropCallback(window->handle, on_drop);
    window->controls.cursor.moved_at = glfwGetTime();
}

void controls_free(Controls *controls) {
    FOR_EACH (event, controls->events) mem_free((char *)event->text);
    arrfree(controls->events);
    mem_free(controls->taken_text);
}

static void report_gamepad_key(Controls *controls, Key key, bool down) {
    report_key(controls, key, down ? GLFW_PRESS : GLFW_RELEASE, 0);
    if (down && key >= KEY_FIRST_AXIS && controls->repeating == KEY_NONE) {
        controls->repeating = key;
        controls->next_repeat = glfwGetTime() + REPEAT_DELAY;
    }
    if (!down && key == controls->repeating) controls->repeating = KEY_NONE;
}

static void poll_gamepads(Controls *controls, bool reads_gamepads) {
    FrameInput now = reads_gamepads ? gamepad_poll_all(controls->joysticks) : (FrameInput){0};
    for (Key key = KEY_JOYSTICK_BUTTON_0; key < KEY_COUNT; key++) {
        bool down = key_set_has(&now.down, key);
        if (down != key_set_has(&controls->gamepads.down, key)) report_gamepad_key(controls, key, down);
    }
    bool escape = gamepad_presses_escape(&now);
    if (escape != gamepad_presses_escape(&controls->gamepads))
        report_gamepad_key(controls, KEY_ESCAPE, escape);
    controls->gamepads = now;

    if (controls->repeating != KEY_NONE && glfwGetTime() >= controls->next_repeat) {
        report_key(controls, controls->repeating, GLFW_REPEAT, 0);
        controls->next_repeat = glfwGetTime() + REPEAT_INTERVAL;
    }
}

void window_wait(Window *window, double seconds) {
    bool is_connected = gamepad_is_connected(), reads_gamepads = window->focused && is_connected;
    if (!is_connected) memset(window->controls.joysticks, 0, sizeof window->controls.joysticks);
    if (reads_gamepads) seconds = fmin(seconds, POLLING_INTERVAL);
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    poll_gamepads(&window->controls, reads_gamepads);
}

bool window_next_event(Window *window, WindowEvent *event) {
    Controls *controls = &window->controls;
    if (arrlen(controls->events) == 0) return false;
    *event = controls->events[0];
    arrdel(controls->events, 0);
    mem_free(controls->taken_text);
    controls->taken_text = (char *)event->text;
    return true;
}

static int16_t to_int16(double value) {
    return (int16_t)clamp_float(floor(value), INT16_MIN, INT16_MAX);
}

static void poll_cursor(GLFWwindow *handle, CursorState *cursor) {
    double now = glfwGetTime(), old_x = cursor->x, old_y = cursor->y;
    bool is_resting = cursor->polled_at > cursor->moved_at + CURSOR_SETTLING_TIME;
    if (is_resting && now < cursor->polled_at + RESTING_CURSOR_INTERVAL) return;
    if (!is_resting) glfwGetWindowSize(handle, &cursor->window.width, &cursor->window.height);
    glfwGetCursorPos(handle, &cursor->x, &cursor->y);
    cursor->polled_at = now;
    if (cursor->x != old_x || cursor->y != old_y) cursor->moved_at = now;
}

static void add_mouse(const Window *window, FrameInput *pressed) {
    Size units = window->controls.cursor.window;
    double x = window->controls.cursor.x, y = window->controls.cursor.y;
    if (units.width < 1 || units.height < 1) return;
    pressed->mouse_in_window = x >= 0 && y >= 0 && x < units.width && y < units.height;

    // The middle of the pixel under the cursor, from the window's bottom-left corner.
    Viewport view = window_viewport(window);
    x = x * view.window.width / units.width + 0.5;
    y = view.window.height - y * view.window.height / units.height - 0.5;
    double scale = (double)window->picture.height / view.height;
    pressed->window_x = to_int16(x * scale);
    pressed->window_y = to_int16(y * scale);
    // A picture of any size has the middle of screen space at its own middle.
    pressed->mouse_x = to_int16((x - view.left - view.width / 2.0) * scale + SCREEN_WIDTH / 2.0);
    pressed->mouse_y =
        to_int16((y - view.window.height + view.top + view.height / 2.0) * scale + SCREEN_HEIGHT / 2.0);
}

FrameInput window_take_input(Window *window) {
    Controls *controls = &window->controls;
    FrameInput pressed = controls->gamepads;
    pressed.down = key_latch_take(&controls->latch);
    pressed.scroll = to_int16(round(controls->scroll * SCROLL_NOTCH));
    controls->scroll = 0;
    poll_cursor(window->handle, &controls->cursor);
    add_mouse(window, &pressed);
    return pressed;
}

void window_swallow_key(Window *window, Key key) {
    key_latch_forget(&window->controls.latch, key);
}

bool window_withdraw_key(Window *window, Key key) {
    Controls *controls = &window->controls;
    ptrdiff_t count = arrlen(controls->events);
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        const WindowEvent *event = &controls->events[i];
        if (event->kind == WINDOW_KEY && event->key == key && !event->is_repeat) arrdel(controls->events, i);
    }
    if (arrlen(controls->events) == count) return false;
    window_swallow_key(window, key);
    return true;
}
