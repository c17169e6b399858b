// One playing sound: an OpenAL source whose queue is filled from a SampleStream. Loops and reversal happen
// in the filling, so a loop has no gap and OpenAL never needs a negative pitch.
#pragma once

#include "audio/sample_stream.h"

typedef struct Stream Stream;

// Silent until stream_update. NULL if the file cannot be decoded, or OpenAL has no source left.
Stream *stream_open(SoundCache *cache, const File *file);
void stream_close(Stream *stream);

// Drops what is queued, to go on from a time that may lie outside the clip.
void stream_seek(Stream *stream, double seconds, bool backwards, bool loop);
// Call it every frame. A speed of 0 pauses. Returns false once the sound has ended.
bool stream_update(Stream *stream, float volume, float speed);
// The time of the last seek, plus or minus the time played since.
double stream_offset(const Stream *stream);
