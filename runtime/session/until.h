// A point in a battle that is named by what begins there, as --until does. All zeroes is no point.
#pragma once

#include "battle/battle.h"

typedef enum UntilKind { UNTIL_NOTHING, UNTIL_WAVE, UNTIL_STATE, UNTIL_TURN } UntilKind;

typedef struct Until {
    UntilKind kind;
    const char *name; // of the wave or state; borrowed
    int turn;         // from 1
} Until;

// Reads "wave:NAME", "state:NAME" or "turn:N".
bool until_parse(const char *text, Until *until, Error *error);
// True from the frame on which it first begins.
bool until_is_reached(const Until *until, const Battle *battle);
// Says that the battle never got there, and how far it did get.
void until_explain_miss(const Until *until, const Battle *battle, Error *error);
