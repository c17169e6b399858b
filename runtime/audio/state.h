// The simulation's state, shared by its own files and by the output.
#pragma once

#include "audio/audio.h"
#include "files/files.h"

enum { LARGE_CLIP_BYTES = 1 << 20, SECONDS_OF_ANY_LARGE_CLIP = 1 };

struct Clip {
    ClipKind kind;
    const char *name;
    const File *file; // NULL if it is missing or is known to be undecodable
    float length;     // in seconds; negative until something needs it
    bool is_missing;
    bool is_large; // so large a file that it surely lasts SECONDS_OF_ANY_LARGE_CLIP
    int64_t plays;
};

typedef enum ChannelState { CHANNEL_STOPPED, CHANNEL_PLAYING, CHANNEL_PAUSED } ChannelState;

// A channel is not told when its clip ends or loops, because that would take the clip's length. It only
// keeps an offset that grows without end, from which a position is worked out when a script asks.
struct Channel {
    Audio *audio;
    Clip *clip;
    char *label;
    ChannelState state;
    bool loop;
    float volume, pitch;
    double base_offset; // what channel_offset gave at `base_step`
    int64_t base_step;
    int64_t generation; // unique among all channels; changes whenever playback jumps or reverses
};

typedef struct ClipEntry {
    char *key;
    Clip *value;
} ClipEntry;

struct Audio {
    Context *context;
    Files *files;
    Prefetcher *prefetcher; // optional
    bool has_begun;
    int64_t steps, last_generation;

    ClipEntry *clips[CLIP_KIND_COUNT]; // by the name as it was written
    Clip **unchecked;                  // stb_ds array, of those that are still being unpacked
    struct {
        char *key;
        char *value;
    } * replacements;
    struct {
        char *key;
        Channel *value;
    } * channels;
    Channel *music;

    int64_t cue_count;
    Cue cues[CUES_KEPT]; // a ring
};

void audio_add_cue(Audio *audio, CueKind kind, Clip *clip, float volume);
// Hands a failure to the caller's Error, or ends the battle if there is none. Returns false.
bool audio_fail(Audio *audio, const Error *failure, Error *error);
// Whether one more may be added to `count` things.
bool audio_has_room(Audio *audio, int64_t count, const char *subject, Error *error);

void clips_start(Audio *audio);
void clips_free(Audio *audio);
// Warns of damage in the clips that have been unpacked since they were found.
void clips_check_unpacked(Audio *audio);
float clip_length(Audio *audio, Clip *clip);

// Seconds from the start of the clip, as though it had no end and never looped.
double channel_offset(const Channel *channel);
