// The best way through a turn that has been found so far, and the means to try another. Attempts run in the
// real battle, which is put back with snapshots. Frames are counted from the one on which the attempts began.
#pragma once

#include "session/dodge/route.h"
#include "session/snapshot.h"

// Other keys for the frames from `first` on. After them no arrow is held.
typedef struct Change {
    int first;
    ButtonSet *keys; // stb_ds array
} Change;

typedef struct Attempts {
    Session *session;
    FrameRecord *best; // stb_ds array
    bool is_complete;  // it reaches the end of the turn, or `longest`
    int longest;
    int64_t work; // in about the time of a simple frame
    Random random;
    HitMark *marks; // stb_ds array; every attempt that is hurt adds one

    // The rest is the module's own.
    Change latest; // that was kept; it may reach beyond `best`
    HazardKinds kinds;
    Snapshot **snapshots; // stb_ds array, along `best`
    int first_frame, turn;
    bool is_on_best; // the battle's past agrees with `best`
    bool wanders, had_disk;
    void (*listen)(void *listener, const LogLine *line);
} Attempts;

// With `wanders`, the soul moves about where nothing else has been decided.
void attempts_begin(Attempts *attempts, Session *session, int longest, bool wanders);
// Leaves the battle as it was found.
void attempts_end(Attempts *attempts);

// Plays on until `best` has this length or is complete.
void attempts_extend(Attempts *attempts, int length);
// Keeps the change unless it does worse around the frame `focus`. Frees its keys.
void attempts_try(Attempts *attempts, Change change, int focus);
