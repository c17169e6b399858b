// The window, the sound output, the canvas and the settings:
// what lasts from one screen or battle to the next.
#pragma once

#include "app/session/replay.h"
#include "app/settings/settings.h"
#include "app/ui/canvas.h"
#include "audio/output.h"
#include "render/presenter.h"

typedef struct Stage {
    Presenter *presenter;
    Window *window;
    Output *output;
    Canvas canvas;
    double opened_at;

    Settings settings;
    SettingsFile settings_file;
    Error trouble; // with that file: printed already, and waiting for a screen that can show it
    char *dropped; // the path last dropped on the window; whoever deals with it frees and clears it
} Stage;

// Opens the window as the user's settings say.
bool stage_open(Stage *stage, Backend backend, Error *error);
void stage_close(Stage *stage);

// Puts a change of `settings` into effect, and saves it.
void stage_keep_settings(Stage *stage);

// The next event, once drops and the keys that work on every screen have been taken out.
bool stage_next_event(Stage *stage, WindowEvent *event);
// Whether to leave the present screen: the window is closing, or something has been dropped on it.
bool stage_is_interrupted(const Stage *stage);

// Starts a battle's clocks from the real ones, and describes the real machine to it.
void stage_describe(const Stage *stage, Origin *origin);
// Does to the window what a script has done to the battle's description of it since `*known`.
void stage_follow(Stage *stage, const Desktop *wanted, Desktop *known);
