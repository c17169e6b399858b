// The program's commands, each defined in the file of its name.
#pragma once

#include "app/cli/launch.h"

extern const Command play_command, run_command, test_command, theater_command, api_command;

// What `play` and `run` do once the encounter is settled, for `theater`, which does either.
extern const Option window_options[];
ExitStatus play_in_window(Launch *launch, const Arguments *arguments);
ExitStatus run_headless(Launch *launch);
