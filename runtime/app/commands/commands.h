// The program's commands, each defined in the file of its name.
#pragma once

#include "app/cli/command.h"

extern const Command play_command, run_command, api_command;
