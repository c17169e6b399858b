// The cost of each frame of a battle, as the window's thread would pay it.
#pragma once

#include "rig.h"

#define FRAME_SECONDS (1.0 / FRAMES_PER_SECOND)

// Adds the processor time of up to `frames` frames to the stb_ds array. Each is a step, the draw list, and
// the decoding of images that it shows for the first time; with `paints`, the software renderer's work too.
void time_frames(Rig *rig, int frames, bool paints, double **times);
