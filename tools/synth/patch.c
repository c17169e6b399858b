#include "synth/patch.h"

#include "base/containers.h"
#include "base/geometry.h"

#include <math.h>

enum { CONTROL_SAMPLES = 16, A4_PITCH = 69, A4_HERTZ = 440, OCTAVE = 12, CENTS_PER_OCTAVE = 1200 };

#define TURN ((float)(2 * PI))
#define HIGHEST_STEP 0.45F // of a cycle in one sample: just under the Nyquist limit

const Patch default_patch = {
    .width = {0.5F},
    .envelope = {0.002F, 1, 1, 0.01F},
    .lowpass = {16000, 16000, 1, 0.7F},
    .highpass = {20},
};

// What changes slowly, and so is worked out once for every CONTROL_SAMPLES.
typedef struct Controls {
    float step; // of a cycle in one sample
    float fm_depth;
    float cutoff; // prewarped: the tangent that the filter's equations use
} Controls;

typedef struct Note {
    const Patch *patch;
    Random *random;
    float detune_ratio; // of the second oscillator's frequency to the first's
    float phase, detuned_phase, fm_phase;
    float band, low;           // the state of the low-pass filter
    float bass, highpass_rate; // what the high-pass filter removes, and how fast that follows the signal
} Note;

// From 1 towards 0, of which about a twentieth is left after `duration`.
static float decayed(float time, float duration) {
    return duration > 0 ? expf(-3 * time / duration) : 0;
}

static float level_at(const Patch *patch, float time, float held) {
    float attack = patch->envelope[0], sustain = patch->envelope[2], release = patch->envelope[3];
    float level =
        time < attack ? time / attack : sustain + (1 - sustain) * decayed(time - attack, patch->envelope[1]);
    float left = time <= held ? 1 : clamp_float(1 - (time - held) / release, 0, 1);
    return level * left * left;
}

static Controls controls_at(const Patch *patch, float pitch, float time) {
    const float *vibrato = patch->vibrato, *lowpass = patch->lowpass;
    pitch += patch->bend[0] * decayed(time, patch->bend[1]);
    pitch += vibrato[0] * sinf(TURN * vibrato[1] * time) * (1 - decayed(time, vibrato[2]));
    float cutoff = lowpass[1] * powf(lowpass[0] / lowpass[1], decayed(time, lowpass[2]));
    return (Controls){
        .step = fminf(A4_HERTZ * exp2f((pitch - A4_PITCH) / OCTAVE) / SAMPLE_RATE, HIGHEST_STEP),
        .fm_depth = patch->fm[1] * decayed(time, patch->fm[2]),
        .cutoff = tanf(TURN / 2 * fminf(cutoff / SAMPLE_RATE, HIGHEST_STEP)),
    };
}

static float wrapped(float phase) {
    return phase - (float)(int)phase;
}

// The jump is rounded off over a sample on either side (polyBLEP), which removes most aliasing.
static float saw(float phase, float step) {
    float after = 1 - phase / step, before = 1 + (phase - 1) / step;
    return 2 * phase - 1 + (after > 0 ? after * after : 0) - (before > 0 ? before * before : 0);
}

static float oscillate(Note *note, float phase, const Controls *controls) {
    switch (note->patch->wave) {
    case WAVE_SINE: return sinf(TURN * phase + controls->fm_depth * sinf(TURN * note->fm_phase));
    case WAVE_TRIANGLE: return 4 * fabsf(wrapped(phase + 0.75F) - 0.5F) - 1;
    case WAVE_SAW: return saw(phase, controls->step);
    case WAVE_PULSE:
        return saw(phase, controls->step) - saw(wrapped(phase + note->patch->width[0]), controls->step);
    default: return random_between(note->random, -1, 1);
    }
}

// A state-variable low-pass filter, which stays stable while it is swept, and then a one-pole high-pass.
static float filter(Note *note, float level, float cutoff) {
    float damping = 1 / note->patch->lowpass[3];
    float band = (note->band + cutoff * (level - note->low)) / (1 + cutoff * (cutoff + damping));
    float low = note->low + cutoff * band;
    note->band = 2 * band - note->band;
    note->low = 2 * low - note->low;
    note->bass += note->highpass_rate * (low - note->bass);
    return low - note->bass;
}

static float next_level(Note *note, const Controls *controls) {
    float level = oscillate(note, note->phase, controls);
    if (note->patch->detune[0] != 0) level = (level + oscillate(note, note->detuned_phase, controls)) / 2;
    note->phase = wrapped(note->phase + controls->step);
    note->detuned_phase = wrapped(note->detuned_phase + controls->step * note->detune_ratio);
    note->fm_phase = wrapped(note->fm_phase + controls->step * note->patch->fm[0]);
    return filter(note, level, controls->cutoff);
}

float *patch_play(const Patch *patch, float pitch, float seconds, Random *random) {
    Note note = {
        .patch = patch,
        .random = random,
        .detune_ratio = exp2f(patch->detune[0] / CENTS_PER_OCTAVE),
        .highpass_rate = 1 - expf(-TURN * patch->highpass[0] / SAMPLE_RATE),
    };
    pitch -= patch->detune[0] * OCTAVE / CENTS_PER_OCTAVE / 2; // so that the pair is centred on the note
    float *levels = NULL;
    for (int start = 0; start < (seconds + patch->envelope[3]) * SAMPLE_RATE; start += CONTROL_SAMPLES) {
        float time = (float)start / SAMPLE_RATE, level = level_at(patch, time, seconds);
        float change = level_at(patch, time + (float)CONTROL_SAMPLES / SAMPLE_RATE, seconds) - level;
        Controls controls = controls_at(patch, pitch, time);
        float *out = arraddnptr(levels, CONTROL_SAMPLES);
        for (int i = 0; i < CONTROL_SAMPLES; i++)
            out[i] = next_level(&note, &controls) * (level + change * i / CONTROL_SAMPLES);
    }
    return levels;
}
