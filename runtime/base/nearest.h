// Finds the existing name that a missing one was probably meant to be.
//
//     Nearest nearest = {.wanted = name};
//     for (...) nearest_offer(&nearest, candidate);
//     nearest_suggest(&nearest, error);
#pragma once

#include "base/error.h"

typedef struct Nearest {
    const char *wanted;
    char best[256]; // empty until something is offered
    int distance;   // in edits, ignoring ASCII case
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);
// Appends `; the nearest name is "x"` if anything was offered. Returns false.
bool nearest_suggest(const Nearest *nearest, Error *error);
