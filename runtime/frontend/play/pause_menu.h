// The menus over a battle: paused, game over, and the results. They are modal, so the battle stands still.
#pragma once

#include "frontend/play/attempt.h"

// Whether one should be shown now: it is wanted, or the battle has ended.
bool pause_menu_is_due(const PlayState *play);
// Returns once the player has chosen. A seek may then have begun, or they may be leaving.
void pause_menu_run(PlayState *play);

// Returns true if the player has gone back to an earlier moment.
bool practice_menu_run(PlayState *play);

typedef enum ContinueChoice { CHOICE_CONTINUE, CHOICE_START_OVER, CHOICE_BACK } ContinueChoice;

// Before a battle that was left at that turn.
ContinueChoice continue_menu_run(const PlayerData *player, int turn);
