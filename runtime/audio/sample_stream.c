#include "audio/sample_stream.h"

#include "base/containers.h"

enum {
    BLOCK_SAMPLES = 8192,
    SHORT_SECONDS = 12,
    DECODER_BYTES = 256 << 10, // roughly what an open Vorbis file costs
};

typedef struct Block {
    int64_t index;
    StereoSample samples[BLOCK_SAMPLES];
} Block;

struct SampleStream {
    Sound *sound;
    bool is_shared;
    int64_t slot_count;
    Block **slots; // block i goes in slot i % slot_count
};

static int64_t count_blocks(const Sound *sound) {
    return (sound_length(sound) + BLOCK_SAMPLES - 1) / BLOCK_SAMPLES;
}

static bool reserve_room(SoundCache *cache, const File *file, const Sound *sound) {
    if (file->is_written || sound_length(sound) > (int64_t)SHORT_SECONDS * sound_rate(sound)) return false;
    int64_t bytes =
        count_blocks(sound) * (int64_t)sizeof(Block) + files_size(cache->files, file) + DECODER_BYTES;
    if (bytes > cache->room) return false;
    cache->room -= bytes;
    return true;
}

static SampleStream *open_sample_stream(SoundCache *cache, const File *file) {
    Sound *sound = sound_open(cache->files, file, NULL);
    if (!sound || sound_length(sound) == 0) {
        sound_close(sound);
        return NULL;
    }
    SampleStream *samples = NEW(SampleStream);
    samples->sound = sound;
    samples->is_shared = reserve_room(cache, file, sound);
    samples->slot_count = samples->is_shared ? count_blocks(sound) : 1;
    samples->slots = mem_zeroed(samples->slot_count, sizeof(Block *));
    return samples;
}

static void close_sample_stream(SampleStream *samples) {
    for (int64_t i = 0; i < samples->slot_count; i++) mem_free(samples->slots[i]);
    mem_free(samples->slots);
    sound_close(samples->sound);
    mem_free(samples);
}

SampleStream *sound_cache_open(SoundCache *cache, const File *file) {
    ptrdiff_t index = hmgeti(cache->streams, file);
    if (index >= 0) return cache->streams[index].value;
    SampleStream *samples = open_sample_stream(cache, file);
    if (!samples || samples->is_shared) hmput(cache->streams, file, samples);
    return samples;
}

bool sound_cache_has(SoundCache *cache, const File *file) {
    return hmgeti(cache->streams, file) >= 0;
}

void sample_stream_release(SampleStream *samples) {
    if (!samples->is_shared) close_sample_stream(samples);
}

void sound_cache_free(SoundCache *cache) {
    for (ptrdiff_t i = 0; i < hmlen(cache->streams); i++)
        if (cache->streams[i].value) close_sample_stream(cache->streams[i].value);
    hmfree(cache->streams);
}

int sample_stream_rate(const SampleStream *samples) {
    return sound_rate(samples->sound);
}

int64_t sample_stream_length(const SampleStream *samples) {
    return sound_length(samples->sound);
}

static const Block *load_block(SampleStream *samples, int64_t index) {
    Block **slot = &samples->slots[index % samples->slot_count];
    if (*slot && (*slot)->index == index) return *slot;
    if (!*slot) *slot = NEW(Block);
    (*slot)->index = index;
    sound_read(samples->sound, index * BLOCK_SAMPLES, (*slot)->samples, BLOCK_SAMPLES);
    return *slot;
}

int sample_stream_read(SampleStream *samples, StreamCursor *cursor, StereoSample *out, int count) {
    int64_t length = sample_stream_length(samples), end = cursor->backwards ? 0 : length;
    const Block *block = NULL;
    for (int i = 0; i < count; i++) {
        if (cursor->position == end) {
            if (!cursor->loop) return i;
            cursor->position = length - end;
        }
        int64_t sample = cursor->backwards ? --cursor->position : cursor->position++;
        if (!block || block->index != sample / BLOCK_SAMPLES)
            block = load_block(samples, sample / BLOCK_SAMPLES);
        out[i] = block->samples[sample % BLOCK_SAMPLES];
    }
    return count;
}
