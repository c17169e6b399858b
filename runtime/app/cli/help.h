// --help and the man page, written from the commands' declarations.
#pragma once

#include "app/cli/command.h"

// `commands[0]` is the one without a name.
void help_print_overview(const Command *const *commands, size_t count);
void help_print_command(const Command *command);
// In roff.
void help_print_man_page(const Command *const *commands, size_t count);
