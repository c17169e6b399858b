// The window, the sound output and the canvas: what lasts from one screen or battle to the next.
#pragma once

#include "audio/output.h"
#include "frontend/display/canvas.h"
#include "render/presenter.h"
#include "session/replay.h"

typedef struct Display {
    Presenter *presenter;
    Window *window;
    Output *output;
    Canvas canvas;
    double opened_at;
    char *dropped;          // the path last dropped on the window
    const char *game_title; // of a standalone game, which plays nothing else; otherwise NULL

    // Set by the owner of the player's settings.
    UserKeys keys;           // these work the menus too
    bool prefers_fullscreen; // whatever a mod has done to the window
    void (*on_fullscreen_key)(void *listener);
    void *listener;
} Display;

bool display_open(Display *display, const WindowOptions *options, Backend backend, Error *error);
void display_close(Display *display);

// The next event, once drops and the keys that work on every screen have been taken out.
bool display_next_event(Display *display, WindowEvent *event);
// The caller frees the path. NULL if nothing has been dropped.
char *display_take_drop(Display *display);
// Whether to leave the present screen: the window is closing, or something has been dropped on it.
bool display_is_interrupted(const Display *display);

// Starts a battle's clocks from the real ones, and describes the real machine to it.
void display_describe_machine(const Display *display, StartState *start);
// Does to the window what a script has done to the battle's description of it since `*known`.
void display_apply_desktop(Display *display, const Desktop *wanted, Desktop *known);
