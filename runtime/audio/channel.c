// The playback of one clip, after Unity's AudioSource.
#include "audio/state.h"
#include "base/geometry.h"
#include "base/utf8.h"

#include <float.h>
#include <math.h>

double channel_offset(const Channel *channel) {
    if (channel->state != CHANNEL_PLAYING) return channel->base_offset;
    double steps = (double)(channel->audio->steps - channel->base_step);
    return channel->base_offset + steps * channel->pitch / FRAMES_PER_SECOND;
}

// Must come before any change to what channel_offset reads.
static void save_offset(Channel *channel) {
    channel->base_offset = channel_offset(channel);
    channel->base_step = channel->audio->steps;
}

static void jump(Channel *channel, double seconds) {
    channel->base_offset = seconds;
    channel->base_step = channel->audio->steps;
    channel->generation = ++channel->audio->last_generation;
}

// Lengths are floats, as scripts see them, so that seeking to `totaltime` lands exactly on the end.
static double offset_as_float(const Channel *channel) {
    double offset = channel_offset(channel);
    return fabs(offset) < FLT_MAX ? (float)offset : offset;
}

// Lets a song's first frames run without reading its length, which in a zip means unpacking all of it.
static bool is_surely_within_clip(const Channel *channel) {
    double offset = channel_offset(channel);
    return channel->clip && channel->clip->is_large && offset >= 0 && offset < SECONDS_OF_ANY_LARGE_CLIP;
}

static bool has_ended(const Channel *channel) {
    if (channel->state == CHANNEL_STOPPED || channel->loop || is_surely_within_clip(channel)) return false;
    double offset = offset_as_float(channel), length = channel_length(channel);
    return offset < 0 || offset > length || (offset == length && channel->pitch > 0);
}

// Must come before anything that could bring a channel back inside a clip that it has left.
static void stop_if_ended(Channel *channel) {
    if (has_ended(channel)) channel_stop(channel);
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
    if (channel->state == CHANNEL_PAUSED && !has_ended(channel)) {
        channel_unpause(channel);
        return;
    }
    jump(channel,
         channel->state == CHANNEL_STOPPED ? channel->base_offset : 0); // it may have been given a time
    channel->state = CHANNEL_PLAYING;
    audio_add_cue(channel->audio, CUE_CHANNEL, channel->clip, channel->volume);
}

void channel_stop(Channel *channel) {
    jump(channel, 0);
    channel->state = CHANNEL_STOPPED;
}

void channel_pause(Channel *channel) {
    if (channel->state != CHANNEL_PLAYING) return;
    save_offset(channel);
    channel->state = CHANNEL_PAUSED;
}

void channel_unpause(Channel *channel) {
    if (channel->state != CHANNEL_PAUSED) return;
    save_offset(channel);
    channel->state = CHANNEL_PLAYING;
}

void channel_seek(Channel *channel, float seconds) {
    if (!channel->clip) return;
    stop_if_ended(channel);
    jump(channel, clamp_float(seconds, 0, FLT_MAX));
}

void channel_set_volume(Channel *channel, float volume) {
    channel->volume = clamp_float(volume, 0, 1);
}

void channel_set_pitch(Channel *channel, float pitch) {
    if (!isfinite(pitch) || pitch == channel->pitch) return;
    bool reverses = (pitch < 0) != (channel->pitch < 0);
    if (reverses || pitch == 0) stop_if_ended(channel);
    save_offset(channel);
    if (reverses) jump(channel, channel->base_offset);
    channel->pitch = pitch;
}

float channel_volume(const Channel *channel) {
    return channel->volume;
}

float channel_pitch(const Channel *channel) {
    return channel->pitch;
}

bool channel_is_playing(const Channel *channel) {
    return channel->state == CHANNEL_PLAYING && !has_ended(channel);
}

float channel_time(const Channel *channel) {
    double offset = channel_offset(channel);
    if (offset == 0 || has_ended(channel)) return 0;
    if (is_surely_within_clip(channel)) return (float)offset;
    float length = channel_length(channel);
    if (!channel->loop || length == 0) return (float)fmin(fmax(offset, 0), length);
    double within = fmod(offset, length);
    float time = (float)(within < 0 ? within + length : within);
    return time < length ? time : 0;
}

float channel_length(const Channel *channel) {
    return channel->clip ? clip_length(channel->audio, channel->clip) : 0;
}

const char *channel_clip_label(const Channel *channel) {
    return channel->label ? channel->label : "empty";
}
