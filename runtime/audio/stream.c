#include "audio/stream.h"

#include <AL/al.h>
#include <math.h>

enum { CHUNK_SAMPLES = 4096 };

#define SECONDS_AHEAD 0.4 // the longest frame that leaves no gap
#define FASTEST 16.0F     // bounds the decoding that one frame can need

struct Stream {
    ALuint source;
    SampleStream *samples;
    StreamCursor cursor;
    bool is_fully_queued;
    double start;           // the time of the last seek
    int64_t played, queued; // samples that have left the queue since then, and those in it
};

static ALint source_int(const Stream *stream, ALenum property) {
    ALint value = 0;
    alGetSourcei(stream->source, property, &value);
    return value;
}

Stream *stream_open(SoundCache *cache, const File *file) {
    SampleStream *samples = sound_cache_open(cache, file);
    if (!samples) return NULL;
    ALuint source = 0;
    alGenSources(1, &source);
    if (!alIsSource(source)) {
        sample_stream_release(samples);
        return NULL;
    }
    Stream *stream = NEW(Stream);
    *stream = (Stream){.source = source, .samples = samples};
    return stream;
}

static void drop_played_chunks(Stream *stream) {
    for (ALint count = source_int(stream, AL_BUFFERS_PROCESSED); count > 0; count--) {
        ALuint buffer = 0;
        ALint bytes = 0;
        alSourceUnqueueBuffers(stream->source, 1, &buffer);
        alGetBufferi(buffer, AL_SIZE, &bytes);
        alDeleteBuffers(1, &buffer);
        int samples = bytes / (int)sizeof(StereoSample);
        stream->queued -= samples;
        stream->played += samples;
    }
}

static void empty_queue(Stream *stream) {
    alSourceStop(stream->source); // which makes every chunk count as played
    drop_played_chunks(stream);
}

void stream_close(Stream *stream) {
    if (!stream) return;
    empty_queue(stream);
    alDeleteSources(1, &stream->source);
    sample_stream_release(stream->samples);
    mem_free(stream);
}

void stream_seek(Stream *stream, double seconds, bool backwards, bool loop) {
    empty_queue(stream);
    double length = (double)sample_stream_length(stream->samples),
           position = round(seconds * sample_stream_rate(stream->samples));
    if (loop) position -= floor(position / length) * length;
    stream->cursor = (StreamCursor){(int64_t)fmin(fmax(position, 0), length), backwards, loop};
    stream->is_fully_queued = false;
    stream->start = seconds;
    stream->played = stream->queued = 0;
}

static void queue_chunk(Stream *stream) {
    StereoSample samples[CHUNK_SAMPLES];
    int count = sample_stream_read(stream->samples, &stream->cursor, samples, CHUNK_SAMPLES);
    stream->is_fully_queued = count < CHUNK_SAMPLES;
    if (count == 0) return;
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_STEREO16, samples, count * (int)sizeof *samples,
                 sample_stream_rate(stream->samples));
    alSourceQueueBuffers(stream->source, 1, &buffer);
    stream->queued += count;
}

// The chunk at the front may be almost finished, so it does not count.
static void fill_queue(Stream *stream, float speed) {
    int64_t wanted =
        CHUNK_SAMPLES + (int64_t)ceil(SECONDS_AHEAD * speed * sample_stream_rate(stream->samples));
    while (!stream->is_fully_queued && stream->queued < wanted) queue_chunk(stream);
}

bool stream_update(Stream *stream, float volume, float speed) {
    if (speed <= 0) {
        alSourcePause(stream->source);
        return true;
    }
    speed = fminf(speed, FASTEST);
    // Asked first, or a source that ends in between would be made to play its last chunk again.
    bool was_playing = source_int(stream, AL_SOURCE_STATE) == AL_PLAYING;
    drop_played_chunks(stream);
    fill_queue(stream, speed);
    if (stream->queued == 0) return false;
    alSourcef(stream->source, AL_GAIN, volume);
    alSourcef(stream->source, AL_PITCH, speed);
    if (!was_playing) alSourcePlay(stream->source);
    return true;
}

double stream_offset(const Stream *stream) {
    bool ran_dry = source_int(stream, AL_SOURCE_STATE) == AL_STOPPED;
    int64_t samples = stream->played + (ran_dry ? stream->queued : source_int(stream, AL_SAMPLE_OFFSET));
    double seconds = (double)samples / sample_stream_rate(stream->samples);
    return stream->start + (stream->cursor.backwards ? -seconds : seconds);
}
