// The program's commands, each defined in the file of its name.
#pragma once

#include "app/cli/battle_options.h"

extern const Command pick_command, game_command, play_command, run_command, test_command, check_command,
    theater_command, new_command, pack_command, api_command, lsp_command, debug_command;

// What `play` and `run` do once the encounter is settled, for `theater`, which does either.
ExitStatus play_in_window(Launch *launch, const Arguments *arguments);
ExitStatus run_headless(Launch *launch, const Arguments *arguments);
