// A battle is a pure function of its mod and of what is here, so this is enough to run it again.
// docs/replays.md describes the file.
#pragma once

#include "input/input.h"

typedef struct cJSON cJSON;

// What a battle reads from outside as it starts, saved data aside.
typedef struct StartState {
    char encounter[256];
    uint64_t seed;
    Profile profile;
    bool invincible, strict;
    Limits limits;
    double uptime, epoch; // see Clock
    Desktop desktop;
    UserKeys keys;
} StartState;

// CYF has shown its title and its list of mods before any battle,
// and mods count on Time.time being past that.
enum { SECONDS_BEFORE_ANY_BATTLE = 10 };

// For a headless battle, whose clocks follow from its seed.
StartState start_state_from_seed(uint64_t seed);
// Cuts short a name that does not fit.
void start_state_set_encounter(StartState *start, const char *name);

// Holds from its frame until the next change.
typedef struct InputChange {
    int frame;
    int state; // an index into Replay.input_states
} InputChange;

typedef enum ActionKind {
    ACTION_WAVE,       // starts the waves that `text` names, one on each line
    ACTION_LOOP,       // likewise, again and again
    ACTION_SETUP,      // `text` is a file's name, a line break, and Lua to run before such waves start
    ACTION_INVINCIBLE, // `text` is "on" or "off"
    ACTION_EVALUATE,   // runs the Lua `text` in `script`
} ActionKind;

// Something done to a battle from outside, just after `frame`.
typedef struct Action {
    int frame;
    ActionKind kind;
    ScriptId script;
    char *text;
} Action;

typedef struct Checkpoint {
    int frame;
    uint64_t digest; // as that frame ended
} Checkpoint;

// Rises whenever a release makes some battle go another way, even if the lines of the file stay the same.
enum { REPLAY_VERSION = 2 };

// Start from `Replay replay = {0};`. The lists are stb_ds arrays, in order of frame.
typedef struct Replay {
    int version; // of the file that it was read from
    StartState start;
    cJSON *saves; // from saves_export; NULL if there were none
    uint64_t mod_hash, defaults_hash;
    int frames;
    InputChange *inputs;
    // In no order. Changes share them, as a player presses the same few keys for hours.
    FrameInput *input_states;
    Action *actions;
    Checkpoint *checkpoints;
} Replay;

void replay_free(Replay *replay);
Replay replay_copy(const Replay *replay);

// Lengthens the replay by one frame.
void replay_add_frame(Replay *replay, const FrameInput *input);
// From this frame on, which must not come before the last change.
void replay_set_input(Replay *replay, int frame, const FrameInput *input);
FrameInput replay_input_at(const Replay *replay, int frame);

void replay_format(const Replay *replay, Buffer *out);
// `file` is only for errors. On failure the replay is left empty.
bool replay_parse(Replay *replay, const char *file, const char *text, size_t length, Error *error);
bool replay_save(const Replay *replay, const char *path, Error *error);
bool replay_load(Replay *replay, const char *path, Error *error);
