// Decides where an explored battle goes. It keeps points to go back to, tries each choice of the menus once,
// and follows a branch for as long as that finds something new.
#pragma once

#include "testing/explore/walk.h"

typedef enum Strategy {
    STRATEGY_CURIOUS,
    STRATEGY_PEACEFUL, // attacks only once, to try it
    STRATEGY_FIGHTER,  // first attacks for as long as that gets anywhere
} Strategy;

// Until the walk is finished, or nothing new turns up. `named_waves` is an stb_ds array of the paths that it
// hopes to reach. The session must allow snapshots.
void branching_play(Walk *walk, Strategy strategy, char *const *named_waves);
