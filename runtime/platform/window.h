// The window, and all that the player does in it. render/presenter.h opens one and draws in it. A loop is:
//
//     window_wait(window, pacer_time_left(&pacer, now));
//     while (window_next_event(window, &event)) ...            for the program's own keys and screens
//     for each step that is due: pressed = window_take_input(window) ...
//
// A process has one window at a time, and uses it from the main thread only.
#pragma once

#include "base/error.h"
#include "input/frame_input.h"
#include "platform/viewport.h"

typedef struct Window Window;

typedef struct WindowOptions {
    const char *title; // may be NULL
    int zoom;          // the window is this many times the picture's size, if that fits; 0 is 1
    bool fullscreen;
    Scaling scaling;
} WindowOptions;

// How pictures reach the window; see surface.h.
typedef enum SurfaceKind {
    SURFACE_PIXELS,            // from memory, without OpenGL where the system allows
    SURFACE_PIXELS_VIA_OPENGL, // from memory, through any version of OpenGL
    SURFACE_OPENGL,            // drawn in an OpenGL 3.3 context, which is made current
} SurfaceKind;

// Ask only while no window is open.
bool window_has_display(void);
// The window stays hidden until window_show. Fails when there is no display, or no such surface.
Window *window_create(const WindowOptions *options, SurfaceKind surface, Error *error);
void window_destroy(Window *window);
void window_show(Window *window);

// --- Events

typedef enum Modifier {
    MODIFIER_SHIFT = 1,
    MODIFIER_CONTROL = 2,
    MODIFIER_ALT = 4,
    MODIFIER_SUPER = 8
} Modifier;

typedef enum WindowEventKind {
    WINDOW_KEY,  // a key, mouse button, gamepad button or end of an axis went down, or a key repeats
    WINDOW_TEXT, // a character was typed
    WINDOW_DROP, // a file or folder was dropped on the window
} WindowEventKind;

typedef struct WindowEvent {
    WindowEventKind kind;
    Key key;
    unsigned modifiers; // Modifier bits
    bool is_repeat;
    const char *text; // the character or the path, in UTF-8; valid until the next window_next_event
} WindowEvent;

// Collects events, first sleeping for up to `seconds` if there are none. It may return sooner.
void window_wait(Window *window, double seconds);
// False when there are no more. Events that nobody takes are dropped after a few hundred.
bool window_next_event(Window *window, WindowEvent *event);

// The input for one step. A key that went down since the last call is down in this one however short the tap.
FrameInput window_take_input(Window *window);
// Leaves a key out of the frames' input until it is pressed anew: for the Return of Alt+Return, say.
void window_swallow_key(Window *window, Key key);
// Whether a press of that key is among the events not yet taken. If so, it is removed and swallowed.
bool window_withdraw_key(Window *window, Key key);

// Also while an interrupt is being put off; see interrupt.h.
bool window_should_close(const Window *window);
bool window_has_focus(const Window *window);
bool window_is_minimized(const Window *window);

// --- Appearance. Setting the present value again costs nothing.

// Control characters are made visible, and a long title is cut.
void window_set_title(Window *window, const char *title);
// RGBA, the top row first.
void window_set_icon(Window *window, const uint8_t *pixels, int width, int height);
void window_set_cursor_visible(Window *window, bool visible);
void window_set_fullscreen(Window *window, bool fullscreen);
bool window_is_fullscreen(const Window *window);
void window_set_scaling(Window *window, Scaling scaling);
void window_set_zoom(Window *window, int zoom);

// The logical size of what is shown; the presenter sets it. Unless it is fullscreen, the window follows.
void window_set_picture_size(Window *window, Size size);
// Where the picture lies in the window.
Viewport window_viewport(const Window *window);

// --- The desktop

// In the desktop's units, of the monitor that the window is on.
Size window_monitor_size(const Window *window);
// The window's bottom-left corner from that monitor's, with y up.
void window_position(const Window *window, int *x, int *y);
// Stops short of leaving the monitor altogether.
void window_move_to(Window *window, int x, int y);

// The text is valid until the next call of either function.
NEVER_NULL const char *window_clipboard(Window *window);
void window_set_clipboard(Window *window, const char *text);
