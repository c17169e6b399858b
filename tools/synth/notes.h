// Turns a row of written notes into events.
#pragma once

#include "synth/score.h"

typedef struct Phrase {
    char *key;
    char **value; // its words
} Phrase;

typedef struct NoteReader {
    Phrase *phrases; // stb_ds map
    float bar;       // in steps
    Event *events;   // so far
    float position;  // of the next note, in steps
    int depth;       // of phrases within phrases
} NoteReader;

// Whether the whole of `word` is a number.
bool read_number(const char *word, float *number);
bool notes_read(NoteReader *notes, char *const *words, int count, float transposition, Error *error);
