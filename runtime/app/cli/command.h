// A command's options, declared as data. Parsing, --help and the man page all come from the declaration.
#pragma once

#include "base/terminal.h"

#include <stdio.h>

typedef struct Option {
    const char *name;  // "--frames"; NULL ends a table
    const char *value; // "N", or "[N]" if it may be left out; NULL for a flag
    const char *help;
} Option;

typedef struct GivenOption {
    const char *name, *value;
} GivenOption;

typedef struct Arguments {
    const char **operands; // these two are stb_ds arrays
    GivenOption *options;
} Arguments;

enum { MOST_OPTION_TABLES = 6, ANY_NUMBER_OF_OPERANDS = 1 << 20 };

typedef struct Command {
    const char *name;     // "" for the program run without a command
    const char *operands; // as the usage line shows them: "MOD..."
    int fewest_operands, most_operands;
    const char *summary;
    const Option *options[MOST_OPTION_TABLES];
    ExitStatus (*main)(const Arguments *arguments);
} Command;

// Takes "--name value" and "--name=value" anywhere among the operands; "--" ends the options.
// Operands, and values that are declared as FILE or DIR, are paths: os_normalize_path rewrites them in place.
bool arguments_parse(const Command *command, int count, char *const *words, Arguments *arguments,
                     Error *error);
void arguments_free(Arguments *arguments);

bool arguments_have(const Arguments *arguments, const char *option);
// The last one given, or NULL.
const char *arguments_text(const Arguments *arguments, const char *option);
// Leaves `*value` alone if the option was not given.
bool arguments_int(const Arguments *arguments, const char *option, int lowest, int *value, Error *error);
