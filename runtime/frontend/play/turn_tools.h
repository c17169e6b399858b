// Working on one turn: looping it, going to its start, and noticing that an edit has moved it.
#pragma once

#include "battle/battle.h"

typedef struct PlayState PlayState;

// Where a frame lies among the turns.
typedef struct TurnPlace {
    int turn;       // the latest to have begun, from 1; or 0
    bool is_over;   // DEFENDING has ended since
    char wave[128]; // that turn's first; may be empty
} TurnPlace;

// Start from `TurnTools tools = {0};`.
typedef struct TurnTools {
    int looped;          // a turn, or 0
    TurnPlace watched;   // when the last edit was saved
    bool offers_watched; // since that edit moved it
} TurnTools;

TurnPlace turn_place_of(const Battle *battle);
// Adds "in turn 3 (rain)", "after turn 3 (rain)" or "before the first turn".
void turn_place_describe(const TurnPlace *place, Buffer *out);

void turn_tools_toggle_loop(PlayState *play);
// Call it after each frame. It may begin a seek.
void turn_tools_keep_looping(PlayState *play);
// To the start of the wave that was offered, or else of the latest turn.
void turn_tools_go_to_start(PlayState *play);

// After a reload: whether a turn is looped, and the battle is in it with the same wave as before.
bool turn_tools_is_in_looped_wave(const PlayState *play);
// After a reload. If the frame now lies elsewhere, this stops looping, pauses, says so and makes the offer.
void turn_tools_notice_shift(PlayState *play);
