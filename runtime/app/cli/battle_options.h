// The options that the commands which run a battle have in common.
#pragma once

#include "app/cli/command.h"
#include "frontend/picker/frontend.h"
#include "session/launch.h"

// How any command runs a mod: --compat, --strict, --defaults and the like.
extern const Option mod_options[];
// The rest of what `play` and `run` take.
extern const Option launch_options[];
// For getting to a wave: --until, --wave and --setup.
extern const Option wave_options[];
// What only a window can do: --watch and --start-at.
extern const Option author_options[];
// How any command opens the window: --renderer.
extern const Option window_options[];

// Fills a setup from mod_options.
bool read_mod_options(const Arguments *arguments, SessionSetup *setup, Error *error);
// Checks that there is one mod at `path`.
ExitStatus locate_mod(const char *path, const Limits *limits, Error *error);
// Reads the options and the files that they name. The mod is the first operand, if there is one.
ExitStatus launch_read(Launch *launch, const Arguments *arguments, Error *error);
// From window_options, mod_options and --data-dir.
bool read_frontend_options(const Arguments *arguments, FrontendOptions *options, Error *error);
