// The window, the sound output and the canvas: what lasts from one screen or battle to the next.
#pragma once

#include "app/session/replay.h"
#include "app/ui/canvas.h"
#include "audio/output.h"
#include "render/presenter.h"

typedef struct Stage {
    Presenter *presenter;
    Window *window;
    Output *output;
    Canvas canvas;
    double opened_at;
} Stage;

bool stage_open(Stage *stage, Backend backend, Error *error);
void stage_close(Stage *stage);

// The next event, once the keys that work on every screen have been taken out.
bool stage_next_event(Stage *stage, WindowEvent *event);
// Starts a battle's clocks from the real ones, and describes the real machine to it.
void stage_describe(const Stage *stage, Origin *origin);
// Does to the window what a script has done to the battle's description of it since `*known`.
void stage_follow(Stage *stage, const Desktop *wanted, Desktop *known);
