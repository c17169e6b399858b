// The small panels that a player sees over a battle: the wait before it goes on, the hit counter, the way out
// of a game over, and a button that opens the pause menu.
#pragma once

#include "frontend/play/attempt.h"

// It appears for a while when the mouse moves.
typedef struct PauseButton {
    double shown_until;
    Rect place;
    Vec2 mouse; // in the picture, from its top left
    bool had_mouse;
} PauseButton;

void player_badges_draw(PlayState *play, Canvas *canvas);
bool pause_button_is_under_mouse(const PauseButton *button);
