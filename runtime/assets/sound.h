// Decodes a sound file a piece at a time. The format is told by content, never by extension: WAV, Ogg
// Vorbis, Opus, FLAC, MP3 and whatever else libsndfile reads.
#pragma once

#include "files/files.h"

typedef struct Sound Sound;

// One instant of sound. Mono is doubled, and further channels are mixed down.
typedef struct StereoSample {
    int16_t left, right;
} StereoSample;

// A failure names the file. Reading needs `files`; closing does not.
Sound *sound_open(Files *files, const File *file, Error *error);
void sound_close(Sound *sound);

// Opens it just to learn how long it lasts.
bool sound_seconds(Files *files, const File *file, float *seconds, Error *error);

// In samples a second.
int sound_rate(const Sound *sound);
// In samples; may be 0.
int64_t sound_length(const Sound *sound);
// Decodes the rest of it, and gives how many samples it really has.
int64_t sound_count_samples(Sound *sound);
// Fills all of `out`, with silence where the file has ended or is damaged. Reading on from the end of the
// last read is quickest.
void sound_read(Sound *sound, int64_t start, StereoSample *out, int count);
