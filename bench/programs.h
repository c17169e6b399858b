// Running and timing other programs.
#pragma once

#include <sys/types.h>

// Starts a program, with its standard output in `output` and its standard error dropped.
pid_t program_start(const char *const *words, const char *output);

typedef struct Cost {
    double wall, cpu; // seconds
} Cost;

// Runs a program to its end, and gives up unless it succeeds. `words` ends with NULL.
Cost program_run(const char *const *words, const char *output);
// Runners whose state is such `words`.
double program_wall_time(void *words);
double program_cpu_time(void *words);
