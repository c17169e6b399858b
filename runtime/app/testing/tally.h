// The parent's account of a run: progress on standard output, failures on standard error, JUnit and coverage.
#pragma once

#include "app/testing/crew.h"
#include "app/testing/junit.h"
#include "app/testing/lcov.h"

typedef struct Tally {
    Request *request;
    Crew *crew;
    Junit junit; // which also counts the results
    Coverage coverage;
    double began, frames;
} Tally;

// Starts the crew, and has it find the lines that could be covered.
Tally tally_begin(Request *request);
// Prints the summary, writes the files, and frees the tally.
ExitStatus tally_finish(Tally *tally);

// Adds a job for a mod to an array of them. `kind` is one of those in tally.c.
NEVER_NULL cJSON *add_job(cJSON *jobs, const char *kind, int mod);
// Whether the thing of this number, from 0, falls to this shard.
bool is_in_shard(const Request *request, int number);

// Takes in the frames that a job ran and the lines that it covered.
void tally_work(Tally *tally, const cJSON *job, const cJSON *result);
// Reports a pass or a failure. `test` has a "mod", "file" and "name", and perhaps a "line" and "seed".
void tally_verdict(Tally *tally, const cJSON *test, const cJSON *result);

typedef enum Ink { INK_RED = 31, INK_GREEN, INK_YELLOW } Ink;

// Prints a line on standard output after a label, which is coloured on a terminal.
void print_labelled(Ink ink, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
