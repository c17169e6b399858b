// One sound being heard: an OpenAL source whose queue is kept filled from a tape. Loops and reversal happen
// in the filling, so a loop has no gap and OpenAL never needs a negative pitch.
#pragma once

#include "audio/sample_stream.h"

typedef struct Stream Stream;

// Silent until stream_update. NULL if the file cannot be decoded, or OpenAL has no source left.
Stream *stream_open(SoundCache *cache, const File *file);
void stream_close(Stream *stream);

// Drops what is queued, to go on from a time that may lie outside the clip.
void stream_seek(Stream *stream, double seconds, bool backwards, bool loop);
// Call it every frame. A speed of 0 pauses. Returns false once all has been heard.
bool stream_update(Stream *stream, float volume, float speed);
// The time of the last seek, plus or minus all that has been heard since.
double stream_travel(const Stream *stream);
