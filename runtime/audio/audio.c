#include "audio/state.h"

#include "base/containers.h"
#include "base/geometry.h"
#include "base/nearest.h"

#define MUSIC_CHANNEL "src"

static Channel *make_channel(Audio *audio, const char *name) {
    Channel *channel = NEW(Channel);
    *channel = (Channel){.audio = audio, .volume = 1, .pitch = 1};
    shput(audio->channels, name, channel);
    return channel;
}

static void free_channel(Channel *channel) {
    mem_free(channel->label);
    mem_free(channel);
}

static void for_each_channel(Audio *audio, void (*action)(Channel *)) {
    work_spend(audio->context, shlen(audio->channels));
    for (ptrdiff_t i = 0; i < shlen(audio->channels); i++) action(audio->channels[i].value);
}

Audio *audio_create(Context *context, Files *files) {
    Audio *audio = NEW(Audio);
    audio->context = context;
    audio->files = files;
    clips_start(audio);
    sh_new_strdup(audio->channels);
    audio->music = make_channel(audio, MUSIC_CHANNEL);
    audio->music->volume = VOLUME_MUSIC;
    return audio;
}

void audio_destroy(Audio *audio) {
    if (!audio) return;
    for_each_channel(audio, free_channel);
    shfree(audio->channels);
    clips_free(audio);
    mem_free(audio);
}

void audio_use_prefetcher(Audio *audio, Prefetcher *prefetcher) {
    audio->prefetcher = prefetcher;
}

void audio_step(Audio *audio) {
    audio->steps++;
    clips_check_unpacked(audio);
}

static void digest_channel(const Channel *channel, Digest *digest) {
    digest_string(digest, channel->label);
    digest_int(digest, channel->state);
    digest_int(digest, channel->loop);
    digest_number(digest, channel->volume);
    digest_number(digest, channel->pitch);
    digest_number(digest, channel_offset(channel));
}

void audio_digest(const Audio *audio, Digest *digest) {
    for (ptrdiff_t i = 0; i < shlen(audio->channels); i++) {
        digest_string(digest, audio->channels[i].key);
        digest_channel(audio->channels[i].value, digest);
    }
    for (int kind = 0; kind < CLIP_KIND_COUNT; kind++)
        for (ptrdiff_t i = 0; i < shlen(audio->clips[kind]); i++) {
            digest_string(digest, audio->clips[kind][i].key);
            digest_int(digest, audio->clips[kind][i].value->plays);
        }
}

bool audio_fail(Audio *audio, const Error *failure, Error *error) {
    if (error)
        *error = *failure;
    else
        log_fail(&audio->context->log, failure);
    return false;
}

bool audio_has_room(Audio *audio, int64_t count, const char *subject, Error *error) {
    const Limits *limits = &audio->context->limits;
    if (count < limits->most[LIMIT_OBJECTS]) return true;
    Error failure = {0};
    limit_exceeded(limits, LIMIT_OBJECTS, subject, &failure);
    return audio_fail(audio, &failure, error);
}

void audio_add_cue(Audio *audio, CueKind kind, Clip *clip, float volume) {
    if (clip) clip->plays++;
    audio->cues[audio->cue_count++ % CUES_KEPT] = (Cue){kind, audio->context->clock.frame, volume, clip};
}

const Cue *audio_next_cue(const Audio *audio, int64_t *cursor) {
    if (*cursor < audio->cue_count - CUES_KEPT) *cursor = audio->cue_count - CUES_KEPT;
    return *cursor < audio->cue_count ? &audio->cues[(*cursor)++ % CUES_KEPT] : NULL;
}

void audio_play_clip(Audio *audio, Clip *clip, float volume) {
    if (clip) audio_add_cue(audio, CUE_ONE_SHOT, clip, clamp_float(volume, 0, 1));
}

bool audio_play_sound(Audio *audio, const char *name, float volume, Error *error) {
    Clip *clip = audio_clip(audio, CLIP_SOUND, name, error);
    audio_play_clip(audio, clip, volume);
    return clip != NULL;
}

bool audio_play_voice(Audio *audio, const char *name, Error *error) {
    Clip *clip = audio_clip(audio, CLIP_VOICE, name, error);
    audio_play_clip(audio, clip, VOLUME_SOUND);
    return clip != NULL;
}

Channel *audio_music(Audio *audio) {
    return audio->music;
}

void audio_begin(Audio *audio) {
    audio->has_begun = true;
    channel_play(audio->music);
}

bool audio_has_begun(const Audio *audio) {
    return audio->has_begun;
}

Channel *audio_find_channel(Audio *audio, const char *name, Error *error) {
    Channel *channel = shget(audio->channels, name);
    if (channel || !error) return channel;
    Nearest nearest = {.wanted = name};
    for (ptrdiff_t i = 0; i < shlen(audio->channels); i++) nearest_offer(&nearest, audio->channels[i].key);
    error_set(error, "the audio channel \"%s\" doesn't exist", name);
    nearest_suggest(&nearest, error);
    return NULL;
}

Channel *audio_add_channel(Audio *audio, const char *name, Error *error) {
    Channel *channel = audio_find_channel(audio, name, NULL);
    if (channel) return channel;
    if (!audio_has_room(audio, shlen(audio->channels), "the number of audio channels", error)) return NULL;
    return make_channel(audio, name);
}

bool audio_remove_channel(Audio *audio, const char *name, Error *error) {
    Channel *channel = audio_find_channel(audio, name, error);
    if (!channel) return false;
    if (channel == audio->music)
        return error_set(error, "the audio channel \"%s\" cannot be destroyed", name);
    free_channel(channel);
    (void)shdel(audio->channels, name);
    return true;
}

void audio_stop_all(Audio *audio) {
    for_each_channel(audio, channel_stop);
    audio_add_cue(audio, CUE_STOP_ALL, NULL, 0);
}

void audio_pause_all(Audio *audio) {
    for_each_channel(audio, channel_pause);
    audio_add_cue(audio, CUE_PAUSE_ALL, NULL, 0);
}

void audio_unpause_all(Audio *audio) {
    for_each_channel(audio, channel_unpause);
    audio_add_cue(audio, CUE_UNPAUSE_ALL, NULL, 0);
}
