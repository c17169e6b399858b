// Reports a run, in the parent: progress on standard output, failures on standard error, JUnit and coverage.
#pragma once

#include "testing/junit.h"
#include "testing/lcov.h"
#include "testing/worker_pool.h"

typedef struct Reporter {
    TestPlan *plan;
    WorkerPool *workers;
    Junit junit; // which also counts the results
    Coverage coverage;
    double began, frames;
} Reporter;

// Starts the worker pool, and has it find the lines that could be covered.
Reporter reporter_begin(TestPlan *plan);
// Prints the summary, writes the files, and frees the reporter.
ExitStatus reporter_finish(Reporter *reporter);

// Counts the frames that a job ran and the lines that it covered.
void reporter_add_work(Reporter *reporter, const Job *job, const JobResult *result);
// Reports a pass or a failure.
void reporter_add_verdict(Reporter *reporter, const Job *test, const JobResult *result);
// Likewise, but leaves the line on standard output to the caller.
void reporter_add_case(Reporter *reporter, const Job *test, const JobResult *result);

typedef enum LabelColor { LABEL_RED = 31, LABEL_GREEN, LABEL_YELLOW } LabelColor; // ANSI codes

// Prints a line on standard output after a label, which is coloured on a terminal.
void print_labelled(LabelColor color, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
