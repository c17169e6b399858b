// Counts the hits that a mod deals without Player.Hurt, for a player's hit counter and record. Fights with a
// health bar of their own, or with karma, take HP directly or only play the sound. No script sees this count.
#pragma once

#include "battle/battle.h"

typedef struct ScriptedHits {
    int count;
    int counts_from; // the frame; harm that comes sooner belongs to the last hit
    int64_t next_cue;
    int hits, deaths_prevented; // the player's, a frame ago
} ScriptedHits;

// At the end of each frame, with the player's HP at its start.
void scripted_hits_update(Battle *battle, float hp_before);
