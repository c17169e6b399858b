// Whether an explored battle is still finding anything new, in any of its branches.
#pragma once

#include "testing/explore/walk.h"

// From the least to the most.
typedef enum Gain {
    GAIN_NONE,
    GAIN_LINES,  // of the mod that had not run
    GAIN_DAMAGE, // the enemies are weaker than they have been in this phase
    GAIN_WAVE,
} Gain;

typedef struct Progress {
    Walk *walk;
    char *const *named_waves; // stb_ds array of those that the encounter's scripts name
    ptrdiff_t wave_count;
    int64_t highest_hp, lowest_hp; // of the enemies together; the lowest is since the latest refill
    int refills;                   // the most in any branch
    int last_gain, last_wave;      // the walk's frames_left at each
} Progress;

Progress progress_start(Walk *walk, char *const *named_waves);
// The greatest since the last call.
Gain progress_note(Progress *progress);
// Whether a named wave is left, and the last new one came within this many frames.
bool progress_awaits_wave(const Progress *progress, int frames);
// True once nothing has been gained for a while, which is longer if many lines have not run.
bool progress_has_stopped(const Progress *progress);
