// What one battle is playing, as a pure simulation: positions follow from the fixed step and the clips'
// lengths, and are the same with or without a device. Nothing here decodes; output.h makes it audible.
//
//     audio_play_sound(audio, "hurtsound", VOLUME_SOUND, NULL);
//
//     Channel *music = audio_music(audio);
//     if (!audio_load(audio, music, CLIP_MUSIC, name, true, error)) return false;
//     channel_set_volume(music, VOLUME_MUSIC);
//
// A missing or undecodable file is a warning, and plays as silence. One that is cut short or damaged is a
// warning too, and plays as far as it can. Functions that take an Error fail only under --strict or past a
// limit; given NULL for it, they then end the battle themselves.
#pragma once

#include "base/context.h"
#include "base/digest.h"

typedef struct Audio Audio;
typedef struct Channel Channel;
typedef struct Clip Clip;
typedef struct Files Files;
typedef struct Prefetcher Prefetcher;

// Where a name is looked for: Audio/, Sounds/ or Sounds/Voices/.
typedef enum ClipKind { CLIP_MUSIC, CLIP_SOUND, CLIP_VOICE, CLIP_KIND_COUNT } ClipKind;

#define VOLUME_DEFAULT_MUSIC 0.6F // when the encounter names none
#define VOLUME_MUSIC 0.75F
#define VOLUME_SOUND 0.65F // typing, hurting, healing, fleeing, and a mod's own sounds
#define VOLUME_SLASH 0.95F // and a monster's dust
#define VOLUME_FULL 1.0F   // menus and hits

Audio *audio_create(Context *context, Files *files);
void audio_destroy(Audio *audio);
// Takes clips' lengths from the prefetcher when it has them. It must outlive `audio`.
void audio_use_prefetcher(Audio *audio, Prefetcher *prefetcher);
// Moves every channel on by 1/60 of a second, whatever the time scale. Call it at the start of each frame.
void audio_step(Audio *audio);
void audio_digest(const Audio *audio, Digest *digest);

// Clips

// Never NULL unless it fails. The clip lasts as long as `audio`. Sounds go through the dictionary.
Clip *audio_clip(Audio *audio, ClipKind kind, const char *name, Error *error);
// Says whether there is such a file, without a warning.
bool audio_clip_exists(Audio *audio, ClipKind kind, const char *name);

// The dictionary makes one sound play in another's place. A NULL replacement removes the entry.
bool audio_replace_sound(Audio *audio, const char *name, const char *replacement, Error *error);
// `name` itself if it has none.
const char *audio_replacement(Audio *audio, const char *name);
void audio_clear_replacements(Audio *audio);

// One-shots, which overlap freely

// Costs a few nanoseconds, so keep the Clip of a sound that is played often, such as a typing voice.
void audio_play_clip(Audio *audio, Clip *clip, float volume);
bool audio_play_sound(Audio *audio, const char *name, float volume, Error *error);
bool audio_play_voice(Audio *audio, const char *name, Error *error);

// Channels, which play one clip at a time

// The channel that scripts call "src".
Channel *audio_music(Audio *audio);
// Scripts may use the music only once the battle has called audio_begin, just before EncounterStarting.
// It plays whatever has been loaded.
void audio_begin(Audio *audio);
bool audio_has_begun(const Audio *audio);

// NULL if there is none. A Channel lasts until it is removed.
Channel *audio_find_channel(Audio *audio, const char *name, Error *error);
// Gives the existing channel if the name is taken.
Channel *audio_add_channel(Audio *audio, const char *name, Error *error);
bool audio_remove_channel(Audio *audio, const char *name, Error *error);

// Stops the channel and replaces its clip. Volume and pitch stay. Follow it with channel_play.
bool audio_load(Audio *audio, Channel *channel, ClipKind kind, const char *name, bool loop, Error *error);

// Resumes a paused channel, and otherwise starts it again.
void channel_play(Channel *channel);
void channel_stop(Channel *channel);
void channel_pause(Channel *channel);
void channel_unpause(Channel *channel);
void channel_seek(Channel *channel, float seconds);
// Clamped from 0 to 1.
void channel_set_volume(Channel *channel, float volume);
// The speed of playback; negative is backwards.
void channel_set_pitch(Channel *channel, float pitch);

float channel_volume(const Channel *channel);
float channel_pitch(const Channel *channel);
// These three may have to open the clip's file, to learn its length.
bool channel_is_playing(const Channel *channel);
float channel_time(const Channel *channel);
float channel_length(const Channel *channel); // 0 with no clip
// "music:name", "sound:name" or "voice:name" in lower case, or "empty" if nothing was ever loaded.
const char *channel_clip_label(const Channel *channel);

// Every channel and one-shot.
void audio_stop_all(Audio *audio);
void audio_pause_all(Audio *audio);
void audio_unpause_all(Audio *audio);

// What has been played, for the output and for a mod's tests

typedef enum CueKind {
    CUE_ONE_SHOT,
    CUE_CHANNEL, // a channel started its clip
    CUE_STOP_ALL,
    CUE_PAUSE_ALL,
    CUE_UNPAUSE_ALL,
} CueKind;

typedef struct Cue {
    CueKind kind;
    int frame;
    float volume;
    const Clip *clip; // for the first two kinds
} Cue;

enum { CUES_KEPT = 1024 };

// Gives the cues in order, then NULL until there are more. Start with `*cursor` at 0, and call it every
// frame: only the last CUES_KEPT are remembered.
const Cue *audio_next_cue(const Audio *audio, int64_t *cursor);

bool clip_is_missing(const Clip *clip); // so that silence stands in for it
ClipKind clip_kind(const Clip *clip);
// As it was asked for, after the dictionary.
const char *clip_name(const Clip *clip);
