// Running and timing other programs.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Starts a program, with its standard output in `output` and its standard error dropped.
pid_t program_start(const char *const *words, const char *output);

typedef struct Cost {
    double wall, cpu;  // seconds
    double peak_bytes; // resident
    bool succeeded;
} Cost;

// Runs a program to its end. `words` ends with NULL.
Cost program_try(const char *const *words, const char *output);
// Gives up unless it succeeds.
Cost program_run(const char *const *words, const char *output);
// A Runner whose state is such `words`.
double program_wall_time(void *words);
