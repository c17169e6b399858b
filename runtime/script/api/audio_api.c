// Audio, which drives the music and one-shot sounds, and NewAudio, which drives channels by name.
#include "audio/audio.h"
#include "battle/battle.h"
#include "script/api/declarations.h"

#include <math.h>

enum { MOST_MUSIC_PITCH = 3 };

static Audio *audio_of(const ApiCall *call) {
    return call->battle->audio;
}

static bool is_music_ready(ApiCall *call) {
    return audio_has_begun(audio_of(call)) ||
           error_set(call->error,
                     "the Audio object has not been initialized yet; wait until EncounterStarting");
}

// These two give NULL with the error set.

static Channel *music(ApiCall *call) {
    return is_music_ready(call) ? audio_music(audio_of(call)) : NULL;
}

static Channel *named_channel(ApiCall *call) {
    return audio_find_channel(audio_of(call), arg_string(call, 0), call->error);
}

static Value apply(Channel *channel, void (*action)(Channel *)) {
    if (channel) action(channel);
    return value_none();
}

static Value write_number(Channel *channel, void (*setter)(Channel *, float), float value) {
    if (channel) setter(channel, value);
    return value_none();
}

static Value read_number(const Channel *channel, float (*getter)(const Channel *)) {
    return channel ? value_number(getter(channel)) : value_none();
}

static Value stop_all(ApiCall *call) {
    audio_stop_all(audio_of(call));
    return value_none();
}

static Value pause_all(ApiCall *call) {
    audio_pause_all(audio_of(call));
    return value_none();
}

static Value unpause_all(ApiCall *call) {
    audio_unpause_all(audio_of(call));
    return value_none();
}

static const ApiMember every_sound_members[] = {
    API_METHOD("StopAll", "()", stop_all, "Stops the music, every channel and every sound."),
    API_METHOD("PauseAll", "()", pause_all, "Pauses the music, every channel and every sound."),
    API_METHOD("UnpauseAll", "()", unpause_all, "Resumes everything that is paused."),
    {0},
};

// Audio

static Value play_music(ApiCall *call) {
    return apply(music(call), channel_play);
}

static Value stop_music(ApiCall *call) {
    return apply(music(call), channel_stop);
}

static Value pause_music(ApiCall *call) {
    return apply(music(call), channel_pause);
}

static Value unpause_music(ApiCall *call) {
    return apply(music(call), channel_unpause);
}

static Value set_music_volume(ApiCall *call) {
    return write_number(music(call), channel_set_volume, arg_float(call, 0));
}

static Value set_music_pitch(ApiCall *call) {
    float pitch = arg_float(call, 0);
    if (!isnan(pitch)) pitch = clamp_float(pitch, -MOST_MUSIC_PITCH, MOST_MUSIC_PITCH);
    return write_number(music(call), channel_set_pitch, pitch);
}

static Value get_music_time(ApiCall *call) {
    return read_number(music(call), channel_time);
}

static Value set_music_time(ApiCall *call) {
    return write_number(music(call), channel_seek, arg_float(call, 0));
}

static Value get_music_length(ApiCall *call) {
    return read_number(music(call), channel_length);
}

static Value is_music_playing(ApiCall *call) {
    const Channel *channel = music(call);
    return value_boolean(channel && channel_is_playing(channel));
}

static Value get_music_name(ApiCall *call) {
    return value_string(channel_clip_label(audio_music(audio_of(call))));
}

// Every release of CYF only warns of this.
static bool has_name(ApiCall *call) {
    if (!arg_string(call, 0)) log_warn(&call->context->log, "the name of the audio to play is nil");
    return arg_string(call, 0) != NULL;
}

// In CYF 0.6.4 alone, the functions that play a file said whether there was one.
static Value was_found(const Clip *clip) {
    return value_boolean(clip && !clip_is_missing(clip));
}

static Value load_music(ApiCall *call) {
    const char *name = arg_string(call, 0);
    Channel *channel = has_name(call) ? music(call) : NULL;
    if (!channel || !audio_load(audio_of(call), channel, CLIP_MUSIC, name, true, call->error))
        return value_boolean(false);
    channel_play(channel);
    return was_found(audio_clip(audio_of(call), CLIP_MUSIC, name, call->error));
}

static Value play_one_shot(ApiCall *call) {
    Clip *clip =
        has_name(call) ? audio_clip(audio_of(call), CLIP_SOUND, arg_string(call, 0), call->error) : NULL;
    audio_play_clip(audio_of(call), clip, arg_float(call, 1));
    return was_found(clip);
}

static Value get_replacement(ApiCall *call) {
    return value_string(audio_replacement(audio_of(call), arg_string(call, 0)));
}

static Value set_replacement(ApiCall *call) {
    if (strcmp(arg_string(call, 0), "RESETDICTIONARY") == 0)
        audio_clear_replacements(audio_of(call));
    else
        audio_replace_sound(audio_of(call), arg_string(call, 0), arg_string(call, 1), call->error);
    return value_none();
}

static const ApiMember audio_members[] = {
    API_METHOD("Play", "()", play_music, "Starts the music again, or resumes it if it is paused."),
    API_METHOD("Stop", "()", stop_music, "Stops the music and rewinds it."),
    API_METHOD("Pause", "()", pause_music, "Pauses the music."),
    API_METHOD("Unpause", "()", unpause_music, "Resumes the music if it is paused."),
    API_METHOD("Volume", "(value: float)", set_music_volume, "Sets the music's volume, from 0 to 1."),
    API_METHOD("Pitch", "(value: float)", set_music_pitch,
               "Sets the music's speed, from -3 to 3; below 0 it plays backwards."),
    API_METHOD(
        "LoadFile", "(name: music?) -> boolean", load_music,
        "Loops a file from Audio/ as the music, keeping the volume and pitch. False if it is missing."),
    API_METHOD("PlaySound", "(name: sound?, volume: float = 0.65) -> boolean", play_one_shot,
               "Plays a file from Sounds/ once, over whatever else is playing. False if it is missing."),
    API_PROPERTY("playtime", "float", get_music_time, set_music_time, "Seconds from the start of the music."),
    API_PROPERTY("totaltime", "float", get_music_length, NULL, "The music's length in seconds."),
    API_PROPERTY("IsPlaying", "boolean", is_music_playing, NULL,
                 "False while the music is paused or stopped."),
    API_PROPERTY("isplaying", "boolean", is_music_playing, NULL, "The same as IsPlaying."),
    API_PROPERTY("filename", "string", get_music_name, NULL,
                 "An older form of `NewAudio.GetAudioName(\"src\")`."),
    API_METHOD("GetSoundDictionary", "(key: id) -> string", get_replacement,
               "The sound that plays in place of `key`, or else `key` itself."),
    API_METHOD("SetSoundDictionary", "(key: id, value: sound?)", set_replacement,
               "Plays `value` whenever `key` is asked for in lower case. The key \"RESETDICTIONARY\" clears "
               "every entry."),
    API_INDEXER("(key: id, value: sound?) -> string", get_replacement, set_replacement,
                "Short for GetSoundDictionary and SetSoundDictionary."),
    {0},
};

const ApiClass audio_class = {
    .name = "Audio",
    .class_name = "MusicManager",
    .doc = "The music, which is ready from EncounterStarting on, and sounds that play once.",
    .tables = {audio_members, every_sound_members},
};

// NewAudio

static Value create_channel(ApiCall *call) {
    audio_add_channel(audio_of(call), arg_string(call, 0), call->error);
    return value_none();
}

static Value destroy_channel(ApiCall *call) {
    audio_remove_channel(audio_of(call), arg_string(call, 0), call->error);
    return value_none();
}

static Value channel_exists(ApiCall *call) {
    return value_boolean(audio_find_channel(audio_of(call), arg_string(call, 0), NULL) != NULL);
}

static Value get_audio_name(ApiCall *call) {
    const Channel *channel = named_channel(call);
    if (!channel) return value_none();
    const char *label = channel_clip_label(channel), *colon = strchr(label, ':');
    return value_string(colon && !arg_bool(call, 1) ? colon + 1 : label);
}

static Value start_clip(ApiCall *call, ClipKind kind) {
    Channel *channel = named_channel(call);
    if (!channel ||
        !audio_load(audio_of(call), channel, kind, arg_string(call, 1), arg_bool(call, 2), call->error))
        return value_boolean(false);
    channel_set_volume(channel, arg_float(call, 3));
    channel_play(channel);
    return was_found(audio_clip(audio_of(call), kind, arg_string(call, 1), call->error));
}

static Value start_music(ApiCall *call) {
    return start_clip(call, CLIP_MUSIC);
}

static Value start_sound(ApiCall *call) {
    return start_clip(call, CLIP_SOUND);
}

static Value start_voice(ApiCall *call) {
    return start_clip(call, CLIP_VOICE);
}

static Value play_channel(ApiCall *call) {
    return apply(named_channel(call), channel_play);
}

static Value stop_channel(ApiCall *call) {
    return apply(named_channel(call), channel_stop);
}

static Value pause_channel(ApiCall *call) {
    return apply(named_channel(call), channel_pause);
}

static Value unpause_channel(ApiCall *call) {
    return apply(named_channel(call), channel_unpause);
}

static Value get_volume(ApiCall *call) {
    return read_number(named_channel(call), channel_volume);
}

static Value set_volume(ApiCall *call) {
    return write_number(named_channel(call), channel_set_volume, arg_float(call, 1));
}

static Value get_pitch(ApiCall *call) {
    return read_number(named_channel(call), channel_pitch);
}

static Value set_pitch(ApiCall *call) {
    return write_number(named_channel(call), channel_set_pitch, arg_float(call, 1));
}

static Value get_time(ApiCall *call) {
    return read_number(named_channel(call), channel_time);
}

static Value set_time(ApiCall *call) {
    return write_number(named_channel(call), channel_seek, arg_float(call, 1));
}

static Value get_length(ApiCall *call) {
    return read_number(named_channel(call), channel_length);
}

static Value is_stopped(ApiCall *call) {
    const Channel *channel = named_channel(call);
    return value_boolean(channel && !channel_is_playing(channel));
}

static const ApiMember new_audio_members[] = {
    API_METHOD("CreateChannel", "(channel: id)", create_channel,
               "Adds a channel with volume 1 and pitch 1, unless the name is taken."),
    API_METHOD("DestroyChannel", "(channel: id)", destroy_channel,
               "Stops and removes any channel but \"src\"."),
    API_METHOD("Exists", "(channel: id) -> boolean", channel_exists, "Whether there is such a channel."),
    API_METHOD("GetAudioName", "(channel: id, withPrefix: boolean = true) -> string", get_audio_name,
               "The name last loaded, in lower case, after \"music:\", \"sound:\" or \"voice:\"; \"empty\" "
               "if there is none.",
               .forms = API_FORM(1)),
    API_METHOD(
        "PlayMusic", "(channel: id, name: music, loop: boolean = false, volume: float = 1) -> boolean",
        start_music,
        "Plays a file from Audio/ in place of the channel's clip. The pitch stays. False if it is missing."),
    API_METHOD("PlaySound",
               "(channel: id, name: sound, loop: boolean = false, volume: float = 0.65) -> boolean",
               start_sound, "Like PlayMusic, from Sounds/."),
    API_METHOD("PlayVoice",
               "(channel: id, name: voice, loop: boolean = false, volume: float = 0.65) -> boolean",
               start_voice, "Like PlayMusic, from Sounds/Voices/."),
    API_METHOD("Play", "(channel: id)", play_channel,
               "Starts the clip again, or resumes it if it is paused."),
    API_METHOD("Stop", "(channel: id)", stop_channel, "Stops the channel and rewinds it."),
    API_METHOD("Pause", "(channel: id)", pause_channel, "Pauses the channel."),
    API_METHOD("Unpause", "(channel: id)", unpause_channel, "Resumes the channel if it is paused."),
    API_METHOD("GetVolume", "(channel: id) -> float", get_volume, "The channel's volume."),
    API_METHOD("SetVolume", "(channel: id, value: float)", set_volume, "Sets the volume, from 0 to 1."),
    API_METHOD("GetPitch", "(channel: id) -> float", get_pitch, "The channel's speed."),
    API_METHOD("SetPitch", "(channel: id, value: float)", set_pitch,
               "Sets the speed; below 0 the clip plays backwards."),
    API_METHOD("GetPlayTime", "(channel: id) -> float", get_time, "Seconds from the start of the clip."),
    API_METHOD("GetCurrentTime", "(channel: id) -> float", get_time, "The same as GetPlayTime."),
    API_METHOD("SetPlayTime", "(channel: id, seconds: float)", set_time, "Jumps to a time in the clip."),
    API_METHOD("GetTotalTime", "(channel: id) -> float", get_length,
               "The clip's length in seconds, or 0 if there is no clip."),
    API_METHOD("IsStopped", "(channel: id) -> boolean", is_stopped,
               "True unless the channel is playing, so also while it is paused."),
    API_METHOD("isStopped", "(channel: id) -> boolean", is_stopped, "The same as IsStopped."),
    {0},
};

const ApiClass new_audio_class = {
    .name = "NewAudio",
    .class_name = "NewMusicManager",
    .doc = "Channels that each play one clip at a time. The music is the channel \"src\".",
    .tables = {new_audio_members, every_sound_members},
};
