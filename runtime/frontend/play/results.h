// How the attempt has gone, for the top of the menus over a battle.
#pragma once

#include "frontend/play/attempt.h"

enum { SUMMARY_HEIGHT = 24, RESULTS_HEIGHT = 128 };

// One line.
void results_draw_summary(const PlayState *play, Gui *gui, Rect place);
// Its time, hits and turns, beside the player's record.
void results_draw(const PlayState *play, Gui *gui, Rect place);
