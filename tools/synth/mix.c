#include "synth/mix.h"

#include "base/containers.h"
#include "base/geometry.h"

#include <math.h>

enum {
    TAIL_SAMPLES = 4 * SAMPLE_RATE, // past a loop's end, for notes and reverberation to die away in
    ECHOES = 3,
    LOUDNESS_PASSES = 32,
    BASS_SAMPLES = 24,  // an average over about this many follows what is below 300 Hz
    STEREO_SPREAD = 23, // samples by which the right channel's reverb delays are longer
};

#define ECHO_PAN 0.7F
#define REVERB_FEEDBACK 0.8F
#define REVERB_DAMPING 0.35F
#define REVERB_GAIN 0.12F
#define LOUDNESS_TOLERANCE 0.003F
#define LIMITER_KNEE 0.6F // as a share of the highest peak allowed
#define FADE_SHARE 0.1F   // of a sound that does not loop

static void add_note(Mix *mix, const float *note, double seconds, float level, float pan) {
    float angle = (pan + 1) * (float)PI / 4;
    float gains[] = {mix->channels == 1 ? level : level * cosf(angle), level * sinf(angle)};
    int start = (int)lround(seconds * SAMPLE_RATE);
    int count = clamp_int(mix->length - start, 0, (int)arrlen(note));
    for (int channel = 0; channel < mix->channels && channel < (int)COUNT_OF(gains); channel++)
        for (int i = 0; i < count; i++)
            mix->levels[(start + i) * mix->channels + channel] += note[i] * gains[channel];
}

static void add_with_echoes(Mix *mix, const Track *track, const float *note, double start, double step) {
    const float *echo = track->patch.echo;
    add_note(mix, note, start * step, track->level, track->pan);
    for (int i = 1; i <= ECHOES && echo[1] > 0; i++)
        add_note(mix, note, (start + i * echo[0]) * step, track->level * powf(echo[1], (float)i),
                 i % 2 ? -ECHO_PAN : ECHO_PAN);
}

// A track repeats few notes many times, so each is synthesised once.
static void add_track(Mix *mix, const Track *track, double step, Random *random) {
    struct {
        Event key;
        float *value;
    } *notes = NULL;
    for (ptrdiff_t i = 0; i < arrlen(track->events); i++) {
        Event key = {.pitch = track->events[i].pitch, .length = track->events[i].length};
        if (hmgeti(notes, key) < 0)
            hmput(notes, key, patch_play(&track->patch, key.pitch, (float)(key.length * step), random));
        add_with_echoes(mix, track, hmget(notes, key), track->events[i].start, step);
    }
    for (ptrdiff_t i = 0; i < hmlen(notes); i++) arrfree(notes[i].value);
    hmfree(notes);
}

// Adds to `wet` the repeats of `dry`, each duller than the last.
static void add_comb(const float *dry, float *wet, int length, int delay) {
    float *line = mem_zeroed(length + delay, sizeof *line), dulled = 0;
    for (int i = 0; i < length; i++) {
        wet[i] += line[i];
        dulled = line[i] + (dulled - line[i]) * REVERB_DAMPING;
        line[i + delay] = dry[i] + dulled * REVERB_FEEDBACK;
    }
    mem_free(line);
}

// An all-pass filter, which smears the repeats together.
static void diffuse(float *levels, int length, int delay) {
    float *line = mem_zeroed(length + delay, sizeof *line);
    for (int i = 0; i < length; i++) {
        line[i + delay] = levels[i] + line[i] / 2;
        levels[i] = line[i] - line[i + delay] / 2;
    }
    mem_free(line);
}

// Schroeder's reverberator. The delays are primes, so that their repeats seldom coincide. The bass gets no
// reverb, which would only make it boom.
static void add_reverb(Mix *mix, int channel, float amount) {
    static const int combs[] = {1123, 1283, 1429, 1559, 1693, 1871}, diffusers[] = {557, 443, 227};
    float *dry = mem_zeroed(mix->length, sizeof *dry), *wet = mem_zeroed(mix->length, sizeof *wet);
    float *levels = mix->levels + channel, bass = 0;
    for (int i = 0; i < mix->length; i++) {
        bass += (levels[i * mix->channels] - bass) / BASS_SAMPLES;
        dry[i] = levels[i * mix->channels] - bass;
    }
    for (size_t i = 0; i < COUNT_OF(combs); i++)
        add_comb(dry, wet, mix->length, combs[i] + channel * STEREO_SPREAD);
    for (size_t i = 0; i < COUNT_OF(diffusers); i++)
        diffuse(wet, mix->length, diffusers[i] + channel * STEREO_SPREAD);
    for (int i = 0; i < mix->length; i++) levels[i * mix->channels] += wet[i] * amount * REVERB_GAIN;
    mem_free(dry);
    mem_free(wet);
}

// Sound that lasts past a loop's end is added to its start, so that the join cannot be heard.
static void fold_tail(Mix *mix, int length) {
    for (int i = length * mix->channels; i < mix->length * mix->channels; i++)
        mix->levels[i % (length * mix->channels)] += mix->levels[i];
    mix->length = length;
}

static void fade_out(Mix *mix) {
    int count = (int)(mix->length * FADE_SHARE);
    for (int i = 0; i < count; i++) mix->levels[mix->length - 1 - i] *= (1 - cosf((float)PI * i / count)) / 2;
}

// Leaves a level under the knee alone, and bends the rest smoothly so that it never passes 1.
static float soft_limit(float level) {
    float excess = fabsf(level) - LIMITER_KNEE, room = 1 - LIMITER_KNEE;
    return excess <= 0 ? level : copysignf(LIMITER_KNEE + room * excess / (room + excess), level);
}

// The limiter cuts a lopsided wave more on one side of zero, which would leave it off centre. So the heavier
// side is then scaled down to match the other.
typedef struct Limited {
    float scales[2]; // for levels above zero, and below
    float rms;
} Limited;

static Limited try_gain(const Mix *mix, float gain) {
    int count = mix->length * mix->channels;
    double sums[2] = {0}, squares[2] = {0}, energy = 0;
    for (int i = 0; i < count; i++) {
        float level = soft_limit(mix->levels[i] * gain);
        sums[level < 0] += fabsf(level);
        squares[level < 0] += level * level;
    }
    Limited limited;
    for (int side = 0; side < 2; side++) {
        double scale = sums[side] > sums[!side] ? sums[!side] / sums[side] : 1;
        limited.scales[side] = (float)scale;
        energy += squares[side] * scale * scale;
    }
    limited.rms = (float)sqrt(energy / count);
    return limited;
}

static float from_decibels(float decibels) {
    return powf(10, decibels / 20);
}

// The limiter takes away some of each rise in gain, so the right gain is found by repeated correction.
static void set_loudness(Mix *mix, float rms, float peak) {
    float gain = 1;
    Limited limited = try_gain(mix, gain);
    for (int pass = 0; pass < LOUDNESS_PASSES && limited.rms > 0; pass++) {
        float correction = rms / (peak * limited.rms);
        if (fabsf(correction - 1) < LOUDNESS_TOLERANCE) break;
        gain *= correction;
        limited = try_gain(mix, gain);
    }
    for (int i = 0; i < mix->length * mix->channels; i++) {
        float level = soft_limit(mix->levels[i] * gain);
        mix->levels[i] = peak * level * limited.scales[level < 0];
    }
}

Mix mix_piece(const Piece *piece) {
    bool loops = piece->loop[0] > 0;
    int length = (int)lround((double)piece->seconds * SAMPLE_RATE);
    Mix mix = {.length = length + (loops ? TAIL_SAMPLES : 0), .channels = loops ? 2 : 1};
    mix.levels = mem_zeroed(mix.length, mix.channels * sizeof *mix.levels);
    Random random = {0};
    for (ptrdiff_t i = 0; i < arrlen(piece->tracks); i++)
        add_track(&mix, &piece->tracks[i], piece->step[0], &random);
    for (int channel = 0; channel < mix.channels && piece->reverb[0] > 0; channel++)
        add_reverb(&mix, channel, piece->reverb[0]);
    if (loops)
        fold_tail(&mix, length);
    else
        fade_out(&mix);
    set_loudness(&mix, from_decibels(piece->loudness[0]), from_decibels(piece->loudness[1]));
    return mix;
}
