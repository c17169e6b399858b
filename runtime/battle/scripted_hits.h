// Counts the hits that a mod deals without Player.Hurt, for a player's hit counter and record. Fights with a
// health bar of their own, or with karma, take HP directly or only play the sound. No script sees this count.
#pragma once

#include "battle/battle.h"

typedef struct ScriptedHits {
    int count;
    int counts_from; // the frame; harm that comes sooner belongs to the last hit
    int64_t next_cue;
    // The player's, a frame ago.
    float hp;
    int hits, deaths_prevented;
} ScriptedHits;

// At the end of each frame.
void scripted_hits_update(Battle *battle);
