// Decides where an explored battle goes. It keeps points to go back to, tries each choice of the menus once,
// and follows a branch for as long as that finds something new.
#pragma once

#include "testing/explore/walk.h"

typedef enum Strategy {
    STRATEGY_CURIOUS,
    STRATEGY_PEACEFUL, // attacks only once, to try it
    STRATEGY_FIGHTER,  // first attacks for as long as that gets anywhere
} Strategy;

typedef struct BranchingOptions {
    Strategy strategy;
    char **named_waves;   // stb_ds array of the paths that it hopes to reach
    int shortest_fight;   // frames; a turn that runs no new line can still fail, as when a list runs out
    bool uses_all_frames; // rather than stopping once nothing new turns up
} BranchingOptions;

// The session must allow snapshots.
void branching_play(Walk *walk, BranchingOptions options);
