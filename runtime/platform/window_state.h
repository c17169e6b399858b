// What the files that make up the window share. Nothing outside platform/ includes this.
#pragma once

#include "platform/blitter.h"
#include "platform/gamepad.h"
#include "platform/key_latch.h"
#include "platform/window.h"

// As it was when last polled, in the desktop's units.
typedef struct CursorState {
    double x, y; // from the window's top-left corner
    Size window;
    double polled_at, moved_at;
} CursorState;

typedef struct Controls {
    WindowEvent *events; // stb_ds array, the oldest first; it owns their texts
    char *taken_text;    // of the event that was taken last
    KeyLatch latch;
    Key pressed_as[GLFW_KEY_LAST + 1]; // the layout may change while a key is down
    double scroll;                     // in notches, since input was last taken
    CursorState cursor;
    JoystickFilter joysticks[GLFW_JOYSTICK_LAST + 1];
    FrameInput gamepads;
    Key repeating; // the end of an axis that was last pushed
    double next_repeat;
} Controls;

struct Window {
    GLFWwindow *handle;
    char *title;
    Size picture;
    Size pixel_size; // of the whole window
    Scaling scaling;
    int zoom;
    bool shown, focused, minimized, cursor_hidden;
    int windowed_x, windowed_y; // where to return from fullscreen

    const Blitter *blitter; // NULL for SURFACE_OPENGL
    BlitterState *blitter_state;
    Viewport painted; // where the last pixels went
    bool damaged;

    Controls controls;
};

void controls_attach(Window *window);
void controls_free(Controls *controls);

bool window_is_on_wayland(void);
// Gives a window that is not fullscreen the size that its picture and zoom call for.
void window_fit_to_picture(Window *window);
