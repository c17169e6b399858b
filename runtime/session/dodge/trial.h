// The best way through a turn that has been found so far, and the means to try another. Trials run in the
// real battle, which is put back with snapshots. Frames are counted from the one on which the trials began.
#pragma once

#include "session/dodge/route.h"
#include "session/snapshot.h"

// Other keys for the frames from `first` on. After them no arrow is held.
typedef struct Change {
    int first;
    ButtonSet *keys; // stb_ds array
} Change;

typedef struct Trials {
    Session *session;
    Moment *best;     // stb_ds array
    bool is_complete; // it reaches the end of the turn, or `longest`
    int longest;
    int64_t work; // in about the time of a simple frame
    Random random;
    HitMark *marks; // stb_ds array; every trial that is hurt adds one

    // The rest is the module's own.
    Change latest; // that was kept; it may reach beyond `best`
    HazardKinds kinds;
    Snapshot **snapshots; // stb_ds array, along `best`
    int first_frame, turn;
    bool is_on_best; // the battle's past agrees with `best`
    bool wanders, had_disk;
    void (*listen)(void *listener, const LogLine *line);
} Trials;

// With `wanders`, the soul moves about where nothing else has been decided.
void trials_begin(Trials *trials, Session *session, int longest, bool wanders);
// Leaves the battle as it was found.
void trials_end(Trials *trials);

// Plays on until `best` has this length or is complete.
void trials_extend(Trials *trials, int length);
// Keeps the change unless it does worse around the frame `focus`. Frees its keys.
void trials_try(Trials *trials, Change change, int focus);
