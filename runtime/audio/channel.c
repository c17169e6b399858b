// The playback of one clip, after Unity's AudioSource.
#include "audio/state.h"
#include "base/geometry.h"
#include "base/utf8.h"

#include <float.h>
#include <math.h>

double channel_travel(const Channel *channel) {
    if (channel->state != CHANNEL_PLAYING) return channel->origin;
    double steps = (double)(channel->audio->steps - channel->since);
    return channel->origin + steps * channel->pitch / FRAMES_PER_SECOND;
}

// Must come before any change to what channel_travel reads.
static void mark_travel(Channel *channel) {
    channel->origin = channel_travel(channel);
    channel->since = channel->audio->steps;
}

static void jump(Channel *channel, double seconds) {
    channel->origin = seconds;
    channel->since = channel->audio->steps;
    channel->take = ++channel->audio->takes;
}

// Lengths are floats, as scripts see them, so that seeking to `totaltime` lands exactly on the end.
static double travel_as_seen(const Channel *channel) {
    double travel = channel_travel(channel);
    return fabs(travel) < FLT_MAX ? (float)travel : travel;
}

// Spares a song's first frames the reading of its length, which in a zip means unpacking it.
static bool has_only_begun(const Channel *channel) {
    double travel = channel_travel(channel);
    return channel->clip && channel->clip->is_large && travel >= 0 && travel < SECONDS_OF_ANY_LARGE_CLIP;
}

static bool has_run_out(const Channel *channel) {
    if (channel->state == CHANNEL_STOPPED || channel->loop || has_only_begun(channel)) return false;
    double travel = travel_as_seen(channel), length = channel_length(channel);
    return travel < 0 || travel > length || (travel == length && channel->pitch > 0);
}

// Must come before anything that could bring a channel back inside a clip that it has left.
static void stop_if_run_out(Channel *channel) {
    if (has_run_out(channel)) channel_stop(channel);
}

static void set_label(Channel *channel, ClipKind kind, const char *name) {
    static const char *const prefixes[CLIP_KIND_COUNT] = {"music", "sound", "voice"};
    char *lower = utf8_lower(name);
    mem_free(channel->label);
    channel->label = mem_format("%s:%s", prefixes[kind], lower);
    mem_free(lower);
}

bool audio_load(Audio *audio, Channel *channel, ClipKind kind, const char *name, bool loop, Error *error) {
    channel_stop(channel);
    Clip *clip = audio_clip(audio, kind, name, error);
    if (!clip) return false;
    channel->clip = clip;
    channel->loop = loop;
    set_label(channel, kind, name);
    return true;
}

void channel_play(Channel *channel) {
    if (!channel->clip) return;
    if (channel->state == CHANNEL_PAUSED && !has_run_out(channel)) {
        channel_unpause(channel);
        return;
    }
    jump(channel, channel->state == CHANNEL_STOPPED ? channel->origin : 0); // it may have been given a time
    channel->state = CHANNEL_PLAYING;
    audio_add_cue(channel->audio, CUE_CHANNEL, channel->clip, channel->volume);
}

void channel_stop(Channel *channel) {
    jump(channel, 0);
    channel->state = CHANNEL_STOPPED;
}

void channel_pause(Channel *channel) {
    if (channel->state != CHANNEL_PLAYING) return;
    mark_travel(channel);
    channel->state = CHANNEL_PAUSED;
}

void channel_unpause(Channel *channel) {
    if (channel->state != CHANNEL_PAUSED) return;
    mark_travel(channel);
    channel->state = CHANNEL_PLAYING;
}

void channel_seek(Channel *channel, float seconds) {
    if (!channel->clip) return;
    stop_if_run_out(channel);
    jump(channel, clamp_float(seconds, 0, FLT_MAX));
}

void channel_set_volume(Channel *channel, float volume) {
    channel->volume = clamp_float(volume, 0, 1);
}

void channel_set_pitch(Channel *channel, float pitch) {
    if (!isfinite(pitch) || pitch == channel->pitch) return;
    bool turns_round = (pitch < 0) != (channel->pitch < 0);
    if (turns_round || pitch == 0) stop_if_run_out(channel);
    mark_travel(channel);
    if (turns_round) jump(channel, channel->origin);
    channel->pitch = pitch;
}

float channel_volume(const Channel *channel) {
    return channel->volume;
}

float channel_pitch(const Channel *channel) {
    return channel->pitch;
}

bool channel_is_playing(const Channel *channel) {
    return channel->state == CHANNEL_PLAYING && !has_run_out(channel);
}

float channel_time(const Channel *channel) {
    double travel = channel_travel(channel);
    if (travel == 0 || has_run_out(channel)) return 0;
    if (has_only_begun(channel)) return (float)travel;
    float length = channel_length(channel);
    if (!channel->loop || length == 0) return (float)fmin(fmax(travel, 0), length);
    double within = fmod(travel, length);
    float time = (float)(within < 0 ? within + length : within);
    return time < length ? time : 0;
}

float channel_length(const Channel *channel) {
    return channel->clip ? clip_length(channel->audio, channel->clip) : 0;
}

const char *channel_clip_label(const Channel *channel) {
    return channel->label ? channel->label : "empty";
}
