// A record of the battle's turns. A turn is one DEFENDING. Start from `Turns turns = {0};`.
#pragma once

#include "base/containers.h"

typedef struct Turn {
    int frame;         // on which it began
    int hits;          // how often the player was hurt in it
    int scripted_hits; // in it, as scripted_hits.h counts them
    int first_wave, wave_count;
} Turn;

typedef struct Turns {
    Turn *all;          // these two are stb_ds arrays
    const char **waves; // of each turn, one after another
} Turns;

// Replaces a turn that began on the same frame, since that one was never played.
void turns_begin(Turns *turns, int frame);
// To the latest turn. The name is borrowed.
void turns_add_wave(Turns *turns, const char *name);
void turns_free(Turns *turns);

static inline int turns_count(const Turns *turns) {
    return (int)arrlen(turns->all);
}

static inline int turn_all_hits(const Turn *turn) {
    return turn->hits + turn->scripted_hits;
}

static inline const char *turn_wave(const Turns *turns, const Turn *turn, int index) {
    return turns->waves[turn->first_wave + index];
}
