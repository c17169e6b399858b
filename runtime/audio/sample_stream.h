// A sound file's samples, to be read from anywhere and in either direction. They are decoded a block at a
// time as they are reached, so nothing waits for a whole file. A short file's stream keeps its blocks and
// is shared by all that play it; a long one's holds a single block and is not shared.
#pragma once

#include "assets/sound.h"

typedef struct SampleStream SampleStream;

// The shared streams of one battle. Fill in the first two fields and zero the rest.
typedef struct SoundCache {
    Files *files;
    int64_t room; // in bytes; streams that would not fit are treated as long
    struct {
        const File *key;
        SampleStream *value; // NULL for a file that cannot be decoded
    } * streams;
} SoundCache;

// NULL if the file cannot be decoded or has no samples.
SampleStream *sound_cache_open(SoundCache *cache, const File *file);
// Whether sound_cache_open would open no file.
bool sound_cache_has(SoundCache *cache, const File *file);
void sample_stream_release(SampleStream *samples);
// Release the streams first. Does not use `files`.
void sound_cache_free(SoundCache *cache);

int sample_stream_rate(const SampleStream *samples);
int64_t sample_stream_length(const SampleStream *samples);

// A place between two samples, and the way that reading goes from there.
typedef struct StreamCursor {
    int64_t position; // from 0 to the length
    bool backwards, loop;
} StreamCursor;

// Returns how many samples it gave, which is less than `count` only at the end, when not looping.
int sample_stream_read(SampleStream *samples, StreamCursor *cursor, StereoSample *out, int count);
