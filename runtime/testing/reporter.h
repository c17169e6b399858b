// The parent's account of a run: progress on standard output, failures on standard error, JUnit and coverage.
#pragma once

#include "testing/junit.h"
#include "testing/lcov.h"
#include "testing/worker_pool.h"

typedef struct Reporter {
    TestPlan *plan;
    WorkerPool *worker_pool;
    Junit junit; // which also counts the results
    Coverage coverage;
    double began, frames;
} Reporter;

// Starts the worker pool, and has it find the lines that could be covered.
Reporter reporter_begin(TestPlan *plan);
// Prints the summary, writes the files, and frees the tally.
ExitStatus reporter_finish(Reporter *reporter);

// Adds a job for a mod to an array of them. `kind` is one of those in tally.c.
NEVER_NULL cJSON *add_job(cJSON *jobs, const char *kind, int mod);
// Whether the thing of this number, from 0, falls to this shard.
bool is_in_shard(const TestPlan *plan, int number);

// Takes in the frames that a job ran and the lines that it covered.
void reporter_add_work(Reporter *reporter, const cJSON *job, const cJSON *result);
// Reports a pass or a failure. `test` has a "mod", "file" and "name", and perhaps a "line" and "seed".
void reporter_add_verdict(Reporter *reporter, const cJSON *test, const cJSON *result);

typedef enum Ink { INK_RED = 31, INK_GREEN, INK_YELLOW } Ink;

// Prints a line on standard output after a label, which is coloured on a terminal.
void print_labelled(Ink ink, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
