// The cost of each frame of a battle, as the window's thread would pay it.
#pragma once

#include "fixture.h"

#define FRAME_SECONDS (1.0 / FRAMES_PER_SECOND)

typedef enum Pace {
    UNPACED,   // one frame straight after another, which leaves other threads less time than a window does
    REAL_TIME, // 60 frames a second, as in the window
} Pace;

// Opens the battle, and gives an stb_ds array of the times of up to `frames` frames. Each is a step, the
// feeding of sound, the draw list, the loading of images that it shows for the first time, and the software
// renderer's work.
//
// That is processor time, but time on the clock for a frame that had to wait, as for another thread.
//
// `flushes` is optional; see fixture_count_flushes.
double *time_frames(Launch launch, int frames, Pace pace, int *flushes);
