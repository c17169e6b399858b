// An instrument: one oscillator, a filter and an envelope. tools/defaults/sounds/index.txt has the settings.
#pragma once

#include "base/random.h"

enum { SAMPLE_RATE = 44100 };

typedef enum Wave { WAVE_SINE, WAVE_TRIANGLE, WAVE_SAW, WAVE_PULSE, WAVE_NOISE, WAVE_COUNT } Wave;

// Each setting is an array of its numbers, in the order that they are written.
typedef struct Patch {
    Wave wave;
    float width[1];    // of a pulse
    float envelope[4]; // attack, decay, sustain, release
    float fm[3];       // ratio, depth, decay
    float bend[2];     // semitones, time
    float vibrato[3];  // semitones, hertz, onset
    float detune[1];   // cents
    float lowpass[4];  // from, to, time, resonance
    float highpass[1]; // hertz
    float echo[2];     // steps, gain
} Patch;

extern const Patch default_patch;

// One note, its release included, as an stb_ds array. `pitch` is a MIDI number: 69 is A4.
float *patch_play(const Patch *patch, float pitch, float seconds, Random *random);
