// Decides where an explored battle goes. At each turn it tries, from a snapshot, every choice of the menus
// that it has not tried before, and then goes on with one. When the battle ends it goes back to an earlier
// turn.
#pragma once

#include "testing/explore/walk.h"

// How it goes on.
typedef enum Strategy {
    STRATEGY_CURIOUS,  // repeats a choice while that runs new lines of the mod, then takes another
    STRATEGY_PEACEFUL, // likewise, but does not attack
    STRATEGY_BOT,      // leaves the choice to the bot, until the battle ends or that brings nothing new
} Strategy;

// Until the walk is finished, or nothing new turns up. The session must allow snapshots.
void branching_play(Walk *walk, Strategy strategy);
