// Plays an Audio on the sound device. The output only ever reads the simulation, so a battle runs the same
// without one.
//
//     Output *output = output_create();      // once, for the window
//     output_attach(output, battle->audio);  // for each battle
//     each frame: step the battle as often as is due, then output_sync(output);
//
// With no sound device, or after it is lost, it is silent until there is one again.
// A process has one output at a time.
#pragma once

#include "audio/audio.h"

typedef struct Output Output;

// Returns at once: the device opens in the background, and the music starts once it is open.
NEVER_NULL Output *output_create(void);
void output_destroy(Output *output);

// Silences the previous Audio, which may already be destroyed, and plays this one's channels from their
// positions. One-shots that it has already played are not heard. NULL attaches nothing.
void output_attach(Output *output, Audio *audio);
// Starts, stops and feeds what the Audio is playing. Call it every frame, also while the game is paused.
void output_sync(Output *output);

// From 0 to 1; 1 at first.
void output_set_volume(Output *output, float volume);
// These scale it for what is loaded as music, and for sounds and voices. Likewise from 0 to 1.
void output_set_balance(Output *output, float music, float effects);
// For while the battle is not being stepped.
void output_set_paused(Output *output, bool paused);
// How many times faster than real time the battle is being stepped. The pitch follows.
void output_set_speed(Output *output, float speed);

// An output that mixes only when asked, into memory. NULL if OpenAL cannot.
Output *output_create_loopback(int rate);
// Likewise, for a video: it waits for any file rather than start its sound late, and keeps each channel
// within a few milliseconds of the simulation. Render one step's worth after each sync.
Output *output_create_offline(int rate);
// Gives the next `count` pairs of left and right levels.
void output_render(Output *output, float *levels, int count);
