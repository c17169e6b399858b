// Walks the pages of an Ogg file without decoding them. That finds damage in about a millisecond a megabyte,
// and tells the sound from what else the file may hold: a cover picture, or a tagger's additions.
#pragma once

#include "files/files.h"

typedef struct FileSpan {
    int64_t offset, length;
} FileSpan;

typedef struct OggPages {
    FileSpan *sound;    // where the first sound's pages are; an stb_ds array, NULL if there is no sound
    const char *damage; // NULL if the sound is whole
} OggPages;

// The caller arrfrees `sound`.
OggPages ogg_find_pages(Files *files, const File *file);
