// Drives a session for `play` and `run`: starts it, adds the keys of a bot or an input script, and writes
// its outputs at the end.
#pragma once

#include "base/terminal.h"
#include "input/input_script.h"
#include "script/tools/profiler.h"
#include "session/dodge/dodger.h"
#include "session/session.h"
#include "session/until.h"
#include "session/wave_loop.h"

enum { ENDLESS = -1, UNTIL_FRAMES = 60 * 60 * FRAMES_PER_SECOND };

typedef struct Launch {
    SessionSetup setup;
    bool has_seed;
    int frames;                                                  // or ENDLESS
    const char *screenshot, *record, *data_folder, *stacks_file; // each NULL unless given
    const char *prologue; // optional: Lua that the encounter runs once it has started
    bool json;
    WaveLoop waves;
    Until until;
    bool has_arrived; // at `until`; the keys are then the player's alone
    Bot bot;
    Dodger dodger;
    InputScript *input_script;
    Replay replay;     // if setup.replay is set
    Profiler profiler; // of the latest session, with `stacks_file` or `times_scripts`
    bool times_scripts;
    bool has_told_failure; // so launch_finish need not

    // For the window.
    bool watches;
    int start_at;
    const struct PlayDebugger *debugger; // optional
    bool chose_profile; // set if the player retried under another profile, which is then in `setup`
} Launch;

void launch_free(Launch *launch);

// Settles on the encounter that was named, or on the only one. Otherwise fails, and lists them.
ExitStatus launch_choose_encounter(Launch *launch, Error *error);

// Opens a session, which follows `replay` unless that is NULL. No earlier one may run again.
Session *launch_open(Launch *launch, const Replay *replay, Error *error);
void launch_start(Launch *launch, Session *session);
// Both of those, with the replay that the options name.
Session *launch_begin(Launch *launch, Error *error);
// For a battle without a window: gives it an end, if no number of frames was asked for.
void launch_limit_frames(Launch *launch);
// False once the battle is over, or has had its frames.
bool launch_continues(const Launch *launch, const Session *session);
// Runs one frame, adding the bot's and the input script's keys to the player's.
void launch_step(Launch *launch, Session *session, FrameInput input);
// Whether input comes from the replay that the options name.
bool launch_plays_replay(const Launch *launch);
// Prints the mod's error, unless that has been done.
void launch_tell_failure(Launch *launch, const Session *session);
// Writes the saves, screenshot, recording, profile and report.
ExitStatus launch_finish(Launch *launch, Session *session);
// Says why there was no battle, in JSON too if that was asked for. Returns `status`.
ExitStatus launch_fail(const Launch *launch, const Error *error, ExitStatus status);

// If no encounter is named yet, takes the one in the mod's understudy.json. Fails if that file is bad.
bool start_state_default_encounter(StartState *start, Files *files, Error *error);
