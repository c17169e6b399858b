// A sound file's samples, to be read from anywhere and in either direction. They are decoded a block at a
// time as they are reached, so nothing waits for a whole file. A short file's tape keeps its blocks and is
// shared by all who play it; a long one's holds a single block, and each player has its own.
#pragma once

#include "assets/sound.h"

typedef struct Tape Tape;

// The shared tapes of one battle. Fill in the first two fields and zero the rest.
typedef struct Shelf {
    Files *files;
    int64_t room; // in bytes; tapes that would not fit are treated as long
    struct {
        const File *key;
        Tape *value; // NULL for a file that cannot be decoded
    } * tapes;
} Shelf;

// NULL if the file cannot be decoded or has no samples.
Tape *shelf_take(Shelf *shelf, const File *file);
// Whether shelf_take would open no file.
bool shelf_holds(Shelf *shelf, const File *file);
void tape_release(Tape *tape);
// Release the tapes first. Does not use `files`.
void shelf_free(Shelf *shelf);

int tape_rate(const Tape *tape);
int64_t tape_length(const Tape *tape);

// A place between two samples, and the way that reading goes from there.
typedef struct TapeHead {
    int64_t position; // from 0 to the length
    bool backwards, loop;
} TapeHead;

// Returns how many samples it gave, which is short of `count` only at the end of a tape that does not loop.
int tape_read(Tape *tape, TapeHead *head, StereoSample *out, int count);
