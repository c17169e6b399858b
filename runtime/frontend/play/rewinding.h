// Going back and forth in time by hand: Page Up held down, and the bar that shows while the battle is paused.
#pragma once

#include "frontend/display/canvas.h"

typedef struct PlayState PlayState;

typedef enum Gesture { GESTURE_NONE, GESTURE_HOLD, GESTURE_DRAG } Gesture;

// Start from `Rewinding rewinding = {0};`.
typedef struct Rewinding {
    Gesture gesture;
    int from_frame;
    double began_at;
} Rewinding;

enum { SEEK_BAR_HEIGHT = 20 };

// Runs the battle backwards until Page Up is let go.
void rewinding_begin_hold(PlayState *play);
// False if the mouse is not on the bar.
bool rewinding_begin_drag(PlayState *play);
// Call it once a frame. It may begin a seek.
void rewinding_continue(PlayState *play);

bool rewinding_shows_bar(const PlayState *play);
// Along the bottom edge.
void rewinding_draw_bar(const PlayState *play, Canvas *canvas);
