// Timing two things against each other, and printing the result as a row of a Markdown table.
//
//     table_begin("Bullets", "Plain tables", SECONDS);
//     table_add("2,000 bullets", race(ours, theirs, ROUNDS), at_most(2.5));
#pragma once

#include "base/error.h"

enum { ROUNDS = 7 };

// Ends the program: a workload that has gone wrong must not give a figure.
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);
void insist(bool succeeded, const Error *error);

// Processor time of this thread, which other programs disturb less than they do the clock.
double cpu_seconds(void);
// Sorts the stb_ds array. A `share` of 0.5 gives the median, and 1 the greatest.
double percentile(double *values, double share);

// Does some work, and returns the seconds that it took.
typedef struct Runner {
    double (*run)(void *state);
    void *state;
} Runner;

// A runner that takes `*seconds`, such as the real time that a battle stands for.
Runner fixed_time(double *seconds);

typedef struct Result {
    double ours, theirs, ratio;
} Result;

Result result_of(double ours, double theirs);
// Runs the two in turns. Each of the three figures is a median over the rounds.
Result race(Runner ours, Runner theirs, int rounds);
// The same result, for one of `count` equal pieces of the work.
Result per(Result result, double count);

typedef struct Target {
    enum { NO_TARGET, AT_MOST, TIMES_FASTER } kind;
    double ratio;
} Target;

Target at_most(double ratio);
Target times_faster(double ratio);
Target no_target(void);

typedef enum Unit { SECONDS, BYTES, COUNT } Unit;

// `rival` heads the column of what we are compared with.
void table_begin(const char *title, const char *rival, Unit unit);
void table_add(const char *work, Result result, Target target);
void print_target_counts(void);
