// Reads the text that describes the sounds. tools/defaults/sounds/index.txt explains the format.
#pragma once

#include "base/error.h"
#include "synth/patch.h"

typedef struct Event {
    float pitch;
    float start, length; // in steps
} Event;

typedef struct Track {
    Patch patch;
    float level, pan;
    Event *events; // stb_ds array
} Track;

// One file to be made.
typedef struct Piece {
    char *path;
    float seconds;
    float step[1];     // in seconds
    float loop[1];     // the steps in a piece that loops, or 0
    float bar[1];      // in steps
    float loudness[2]; // the RMS level and the highest peak allowed, in decibels below full scale
    float reverb[1];
    Track *tracks; // stb_ds array
} Piece;

// Reads index.txt and all that it includes, into an stb_ds array. NULL with an error that names the line.
Piece *score_read(const char *folder, Error *error);
void score_free(Piece *pieces);
