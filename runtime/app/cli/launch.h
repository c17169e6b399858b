// What `play` and `run` share:
// their options, the keys that bots and input scripts press, and how they finish.
#pragma once

#include "app/cli/command.h"
#include "app/session/bot.h"
#include "app/session/session.h"
#include "input/input_script.h"
#include "script/tools/meter.h"

// How any command runs a mod: --compat, --strict, --defaults, --limit and --no-jit.
extern const Option mod_options[];
// The rest of what `play` and `run` take.
extern const Option launch_options[];
// What only a window can do: --watch and --start-at.
extern const Option author_options[];

// Fills a setup from mod_options.
bool read_mod_options(const Arguments *arguments, SessionSetup *setup, Error *error);
// Checks that there is one mod at `path`.
ExitStatus locate_mod(const char *path, const Limits *limits, Error *error);

enum { ENDLESS = -1 };

typedef struct Launch {
    SessionSetup setup;
    bool has_seed;
    int frames;                                                         // or ENDLESS
    const char *wave, *screenshot, *record, *data_folder, *stacks_file; // each NULL unless given
    const char *prologue; // optional: Lua that the encounter runs once it has started
    bool json;
    Bot bot;
    InputScript *input_script;
    Replay replay; // if setup.replay is set
    Meter meter;   // of the latest session, with `stacks_file` or `times_scripts`
    bool times_scripts;
    bool has_told_failure; // so launch_finish need not

    // For the window.
    bool watches, reduces_shake;
    int start_at;
    bool chose_profile; // set if the player retried under another profile, which is then in `setup`
} Launch;

// Reads the options and the files that they name. The mod is the first operand, if there is one.
ExitStatus launch_read(Launch *launch, const Arguments *arguments, Error *error);
void launch_free(Launch *launch);

// Settles on the encounter that was named, or on the only one. Otherwise fails, and lists them.
ExitStatus launch_choose_encounter(Launch *launch, Error *error);

// Opens a session, which follows `replay` unless that is NULL. No earlier one may run again.
Session *launch_open(Launch *launch, const Replay *replay, Error *error);
void launch_start(Launch *launch, Session *session);
// Both of those, with the replay that the options name.
Session *launch_begin(Launch *launch, Error *error);
// False once the battle is over, or has had its frames.
bool launch_continues(const Launch *launch, const Session *session);
// Runs one frame, adding the bot's and the input script's keys to the player's.
void launch_step(Launch *launch, Session *session, InputSnapshot input);
// Writes the saves, screenshot, recording, profile and report.
ExitStatus launch_finish(const Launch *launch, Session *session);
// Says why there was no battle, in JSON too if that was asked for. Returns `status`.
ExitStatus launch_fail(const Launch *launch, const Error *error, ExitStatus status);
