#include "audio/output.h"

#include "audio/device.h"
#include "audio/state.h"
#include "audio/stream.h"
#include "base/containers.h"
#include "base/geometry.h"

#include <AL/al.h>
#include <math.h>

enum {
    MOST_ONE_SHOTS = 64,     // heard at once; the oldest is stopped to make room
    MOST_NEW_ONE_SHOTS = 16, // in one sync
    MOST_NEW_FILES = 4,      // that one sync opens for them, since an Ogg takes about two milliseconds
    MOST_STEPS_LATE = FRAMES_PER_SECOND / 4,
};

// How far a stream may drift from its channel before it seeks to the channel's position.
#define DRIFT_SECONDS 0.25
// A clip that began this recently, in steps that ran without a sync, is still heard from its start.
#define ATTACK_SECONDS 0.06
// Offline, a stream that is further than this from its channel is sped up or slowed by at most that share.
#define HARMLESS_DRIFT 0.001F
#define MOST_CORRECTION 0.003F

typedef struct OneShot {
    const File *file;
    bool is_large;
    Stream *stream;       // NULL while it waits for its file to be unpacked or opened
    int64_t steps_missed; // meanwhile
    float volume;
    bool paused;
} OneShot;

// The stream that plays one channel.
typedef struct ChannelStream {
    int64_t generation;
    const File *file;
    Stream *stream; // NULL once the clip has played to its end
    int64_t last_sync;
} ChannelStream;

struct Output {
    Device *device;
    float volume, music_volume, effects_volume, speed;
    bool paused, is_offline;

    Audio *audio;
    SoundCache cache;
    int64_t cue_cursor, syncs;
    int64_t steps_at_sync;
    OneShot *one_shots; // oldest first
    struct {
        const Channel *key; // may have been freed
        ChannelStream value;
    } * channel_streams;
};

static Output *create_on(Device *device) {
    Output *output = NEW(Output);
    *output = (Output){.device = device, .volume = 1, .music_volume = 1, .effects_volume = 1, .speed = 1};
    return output;
}

Output *output_create(void) {
    return create_on(device_open());
}

Output *output_create_loopback(int rate) {
    Device *device = device_open_loopback(rate);
    return device ? create_on(device) : NULL;
}

Output *output_create_offline(int rate) {
    Output *output = output_create_loopback(rate);
    if (output) output->is_offline = true;
    return output;
}

void output_destroy(Output *output) {
    if (!output) return;
    output_attach(output, NULL);
    device_close(output->device);
    mem_free(output);
}

static void stop_one_shots(Output *output) {
    FOR_EACH (shot, output->one_shots) stream_close(shot->stream);
    arrfree(output->one_shots);
}

static void close_streams(Output *output) {
    stop_one_shots(output);
    for (ptrdiff_t i = 0; i < hmlen(output->channel_streams); i++)
        stream_close(output->channel_streams[i].value.stream);
    hmfree(output->channel_streams);
}

void output_attach(Output *output, Audio *audio) {
    close_streams(output);
    sound_cache_free(&output->cache);
    output->audio = audio;
    if (!audio) return;
    output->cache =
        (SoundCache){.files = audio->files, .room = audio->context->limits.most[LIMIT_SOUND_BYTES]};
    // What a battle plays as it starts is still to be heard.
    output->cue_cursor = audio->steps == 0 ? 0 : audio->cue_count;
}

static void remove_one_shot(Output *output, ptrdiff_t index) {
    stream_close(output->one_shots[index].stream);
    arrdel(output->one_shots, index);
}

static void add_one_shot(Output *output, const Cue *cue) {
    if (!cue->clip->file) return;
    if (arrlen(output->one_shots) == MOST_ONE_SHOTS) remove_one_shot(output, 0);
    OneShot shot = {.file = cue->clip->file, .is_large = cue->clip->is_large, .volume = cue->volume};
    arrput(output->one_shots, shot);
}

static void take_cues(Output *output) {
    int started = 0;
    for (const Cue *cue; (cue = audio_next_cue(output->audio, &output->cue_cursor));) {
        if (cue->kind == CUE_ONE_SHOT && started++ < MOST_NEW_ONE_SHOTS) add_one_shot(output, cue);
        if (cue->kind == CUE_STOP_ALL) stop_one_shots(output);
        if (cue->kind == CUE_PAUSE_ALL || cue->kind == CUE_UNPAUSE_ALL)
            FOR_EACH (shot, output->one_shots) shot->paused = cue->kind == CUE_PAUSE_ALL;
    }
}

static void count_missed_steps(Output *output) {
    FOR_EACH (shot, output->one_shots)
        if (!shot->stream && !shot->paused)
            shot->steps_missed += output->audio->steps - output->steps_at_sync;
    output->steps_at_sync = output->audio->steps;
}

// To keep frames short, a long sound in a zip starts only once it is unpacked, and many new sounds are
// opened over several frames.
static bool must_wait(Output *output, const OneShot *shot, int *new_files) {
    if (output->is_offline || sound_cache_has(&output->cache, shot->file)) return false;
    return (shot->is_large && !files_prepare(shot->file)) || ++*new_files > MOST_NEW_FILES;
}

// False once it has ended.
static bool update_one_shot(Output *output, OneShot *shot, float speed, int *new_files) {
    if (!shot->stream) {
        if (must_wait(output, shot, new_files)) return true;
        shot->stream = stream_open(&output->cache, shot->file);
        if (!shot->stream) return false;
        double missed = (double)shot->steps_missed / FRAMES_PER_SECOND;
        if (missed >= ATTACK_SECONDS) stream_seek(shot->stream, missed, false, false);
    }
    return stream_update(shot->stream, shot->volume * output->effects_volume, shot->paused ? 0 : speed);
}

static void update_one_shots(Output *output, float speed) {
    int new_files = 0;
    for (ptrdiff_t i = 0; i < arrlen(output->one_shots);) {
        if (update_one_shot(output, &output->one_shots[i], speed, &new_files))
            i++;
        else
            remove_one_shot(output, i);
    }
}

static void seek_to_channel(const Output *output, Stream *stream, const Channel *channel) {
    double offset = channel_offset(channel);
    if (!output->is_offline && channel->pitch > 0 && offset > 0 && offset < ATTACK_SECONDS) offset = 0;
    stream_seek(stream, offset, channel->pitch < 0, channel->loop);
}

static void restart_stream(Output *output, ChannelStream *playing, const Channel *channel) {
    if (!playing->stream || playing->file != channel->clip->file) {
        stream_close(playing->stream);
        playing->file = channel->clip->file;
        playing->stream = stream_open(&output->cache, playing->file);
    }
    playing->generation = channel->generation;
    if (playing->stream) seek_to_channel(output, playing->stream, channel);
}

// OpenAL rounds the ratio of two sample rates, which over ten minutes can put a song a fifth of a second out.
// The correction is too small to be heard. `lag` is in seconds.
static float correct_drift(float speed, float lag) {
    float excess = lag - clamp_float(lag, -HARMLESS_DRIFT, HARMLESS_DRIFT);
    return speed * (1 + clamp_float(excess, -MOST_CORRECTION, MOST_CORRECTION));
}

static void update_channel(Output *output, ChannelStream *playing, const Channel *channel, float game_speed) {
    playing->last_sync = output->syncs;
    // A song in a zip starts only once it has been unpacked, so that no frame waits for it.
    if (playing->generation != channel->generation && channel->clip->is_large && !output->is_offline &&
        !files_prepare(channel->clip->file)) {
        stream_close(playing->stream);
        playing->stream = NULL;
        return;
    }
    if (playing->generation != channel->generation) restart_stream(output, playing, channel);
    if (!playing->stream) return;
    float speed = channel->state == CHANNEL_PLAYING ? fabsf(channel->pitch) * game_speed : 0;
    double lag = (channel_offset(channel) - stream_offset(playing->stream)) * (channel->pitch < 0 ? -1 : 1);
    if (speed > 0 && fabs(lag) > DRIFT_SECONDS * fmaxf(speed, 1))
        seek_to_channel(output, playing->stream, channel);
    else if (output->is_offline)
        speed = correct_drift(speed, (float)lag);
    float share = channel->clip->kind == CLIP_MUSIC ? output->music_volume : output->effects_volume;
    if (stream_update(playing->stream, channel->volume * share, speed)) return;
    stream_close(playing->stream);
    playing->stream = NULL;
}

static void update_channels(Output *output, float speed) {
    for (ptrdiff_t i = 0; i < shlen(output->audio->channels); i++) {
        const Channel *channel = output->audio->channels[i].value;
        if (channel->state == CHANNEL_STOPPED || !channel->clip->file) continue;
        if (hmgeti(output->channel_streams, channel) < 0)
            hmput(output->channel_streams, channel, (ChannelStream){0});
        update_channel(output, &hmgetp(output->channel_streams, channel)->value, channel, speed);
    }
}

// Their channels have stopped or gone.
static void drop_idle_streams(Output *output) {
    for (ptrdiff_t i = hmlen(output->channel_streams) - 1; i >= 0; i--) {
        if (output->channel_streams[i].value.last_sync == output->syncs) continue;
        stream_close(output->channel_streams[i].value.stream);
        const Channel *channel = output->channel_streams[i].key;
        (void)hmdel(output->channel_streams, channel);
    }
}

void output_sync(Output *output) {
    if (!output->audio) return;
    if (!device_is_ready(output->device)) {
        close_streams(output); // the channels' are opened again, at the simulation's positions
        device_retry(output->device);
        // Sounds from the very start may wait for the device; later than that they would be out of place.
        if (output->audio->steps > MOST_STEPS_LATE) output->cue_cursor = output->audio->cue_count;
        return;
    }
    output->syncs++;
    float speed = output->paused ? 0 : output->speed;
    alListenerf(AL_GAIN, output->volume);
    count_missed_steps(output);
    take_cues(output);
    update_one_shots(output, speed);
    update_channels(output, speed);
    drop_idle_streams(output);
}

void output_set_volume(Output *output, float volume) {
    output->volume = clamp_float(volume, 0, 1);
}

void output_set_balance(Output *output, float music, float effects) {
    output->music_volume = clamp_float(music, 0, 1);
    output->effects_volume = clamp_float(effects, 0, 1);
}

void output_set_paused(Output *output, bool paused) {
    output->paused = paused;
}

void output_set_speed(Output *output, float speed) {
    output->speed = speed;
}

void output_render(Output *output, float *levels, int count) {
    device_render(output->device, levels, count);
}
