#include "audio/output.h"

#include "audio/device.h"
#include "audio/state.h"
#include "audio/stream.h"
#include "base/containers.h"
#include "base/geometry.h"

#include <AL/al.h>
#include <math.h>

enum {
    MOST_ONE_SHOTS = 64,     // heard at once; the oldest gives way
    MOST_NEW_ONE_SHOTS = 16, // in one sync, which bounds the files that it may open
    PATIENCE_STEPS = FRAMES_PER_SECOND / 4,
};

// How far a channel may stray from the simulation before it is made to jump.
#define DRIFT_SECONDS 0.25
// A clip that began this recently, in steps that ran without a sync, is still heard from its start.
#define ATTACK_SECONDS 0.06

typedef struct OneShot {
    Stream *stream;
    float volume;
    bool paused;
} OneShot;

// Follows one channel.
typedef struct Follower {
    int64_t take;
    const File *file;
    Stream *stream; // NULL once the take has been heard to its end
    int64_t last_sync;
} Follower;

struct Output {
    Device *device;
    float volume, speed;
    bool paused;

    Audio *audio;
    Shelf shelf;
    int64_t cue_cursor, syncs;
    OneShot *one_shots; // oldest first
    struct {
        const Channel *key; // may have been freed
        Follower value;
    } * followers;
};

static Output *create_on(Device *device) {
    Output *output = NEW(Output);
    *output = (Output){.device = device, .volume = 1, .speed = 1};
    return output;
}

Output *output_create(void) {
    return create_on(device_open());
}

Output *output_create_loopback(int rate) {
    Device *device = device_open_loopback(rate);
    return device ? create_on(device) : NULL;
}

void output_destroy(Output *output) {
    if (!output) return;
    output_attach(output, NULL);
    device_close(output->device);
    free(output);
}

static void stop_one_shots(Output *output) {
    FOR_EACH (shot, output->one_shots) stream_close(shot->stream);
    arrfree(output->one_shots);
}

void output_attach(Output *output, Audio *audio) {
    stop_one_shots(output);
    for (ptrdiff_t i = 0; i < hmlen(output->followers); i++) stream_close(output->followers[i].value.stream);
    hmfree(output->followers);
    shelf_free(&output->shelf);
    output->audio = audio;
    if (!audio) return;
    output->shelf = (Shelf){.files = audio->files, .room = audio->context->limits.most[LIMIT_SOUND_BYTES]};
    // What a battle plays as it starts is still to be heard.
    output->cue_cursor = audio->steps == 0 ? 0 : audio->cue_count;
}

static void remove_one_shot(Output *output, ptrdiff_t index) {
    stream_close(output->one_shots[index].stream);
    arrdel(output->one_shots, index);
}

static void start_one_shot(Output *output, const Cue *cue) {
    Stream *stream = cue->clip->file ? stream_open(&output->shelf, cue->clip->file) : NULL;
    if (!stream) return;
    if (arrlen(output->one_shots) == MOST_ONE_SHOTS) remove_one_shot(output, 0);
    arrput(output->one_shots, ((OneShot){.stream = stream, .volume = cue->volume}));
}

static void take_cues(Output *output) {
    int started = 0;
    for (const Cue *cue; (cue = audio_next_cue(output->audio, &output->cue_cursor));) {
        if (cue->kind == CUE_ONE_SHOT && started++ < MOST_NEW_ONE_SHOTS) start_one_shot(output, cue);
        if (cue->kind == CUE_STOP_ALL) stop_one_shots(output);
        if (cue->kind == CUE_PAUSE_ALL || cue->kind == CUE_UNPAUSE_ALL)
            FOR_EACH (shot, output->one_shots) shot->paused = cue->kind == CUE_PAUSE_ALL;
    }
}

static void update_one_shots(Output *output, float speed) {
    for (ptrdiff_t i = arrlen(output->one_shots) - 1; i >= 0; i--) {
        const OneShot *shot = &output->one_shots[i];
        if (!stream_update(shot->stream, shot->volume, shot->paused ? 0 : speed)) remove_one_shot(output, i);
    }
}

static void catch_up(Stream *stream, const Channel *channel) {
    double travel = channel_travel(channel);
    if (channel->pitch > 0 && travel > 0 && travel < ATTACK_SECONDS) travel = 0;
    stream_seek(stream, travel, channel->pitch < 0, channel->loop);
}

static void start_take(Output *output, Follower *follower, const Channel *channel) {
    if (!follower->stream || follower->file != channel->clip->file) {
        stream_close(follower->stream);
        follower->file = channel->clip->file;
        follower->stream = stream_open(&output->shelf, follower->file);
    }
    follower->take = channel->take;
    if (follower->stream) catch_up(follower->stream, channel);
}

static void follow(Output *output, Follower *follower, const Channel *channel, float game_speed) {
    follower->last_sync = output->syncs;
    // A song in a zip joins in once it has been unpacked, so that no frame waits for it.
    if (follower->take != channel->take && channel->clip->is_large && !files_prepare(channel->clip->file)) {
        stream_close(follower->stream);
        follower->stream = NULL;
        return;
    }
    if (follower->take != channel->take) start_take(output, follower, channel);
    if (!follower->stream) return;
    float speed = channel->state == CHANNEL_PLAYING ? fabsf(channel->pitch) * game_speed : 0;
    double drift = fabs(stream_travel(follower->stream) - channel_travel(channel));
    if (speed > 0 && drift > DRIFT_SECONDS * fmaxf(speed, 1)) catch_up(follower->stream, channel);
    if (stream_update(follower->stream, channel->volume, speed)) return;
    stream_close(follower->stream);
    follower->stream = NULL;
}

static void follow_channels(Output *output, float speed) {
    for (ptrdiff_t i = 0; i < shlen(output->audio->channels); i++) {
        const Channel *channel = output->audio->channels[i].value;
        if (channel->state == CHANNEL_STOPPED || !channel->clip->file) continue;
        if (hmgeti(output->followers, channel) < 0) hmput(output->followers, channel, (Follower){0});
        follow(output, &hmgetp(output->followers, channel)->value, channel, speed);
    }
}

// Their channels have stopped or gone.
static void drop_idle_followers(Output *output) {
    for (ptrdiff_t i = hmlen(output->followers) - 1; i >= 0; i--) {
        if (output->followers[i].value.last_sync == output->syncs) continue;
        stream_close(output->followers[i].value.stream);
        const Channel *channel = output->followers[i].key;
        (void)hmdel(output->followers, channel);
    }
}

void output_sync(Output *output) {
    if (!output->audio) return;
    if (!device_is_ready(output->device)) {
        // Sounds from the very start may wait for the device; later than that they would be out of place.
        if (output->audio->steps > PATIENCE_STEPS) output->cue_cursor = output->audio->cue_count;
        return;
    }
    output->syncs++;
    float speed = output->paused ? 0 : output->speed;
    alListenerf(AL_GAIN, output->volume);
    take_cues(output);
    update_one_shots(output, speed);
    follow_channels(output, speed);
    drop_idle_followers(output);
}

void output_set_volume(Output *output, float volume) {
    output->volume = clamp_float(volume, 0, 1);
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
