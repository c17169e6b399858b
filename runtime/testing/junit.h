// Results as JUnit XML. Start from `Junit junit = {0};`.
#pragma once

#include "base/buffer.h"

typedef struct JunitCase {
    const char *suite, *name, *file;
    int line;
    double seconds;
    const char *message, *details; // NULL if it passed
} JunitCase;

typedef struct JunitTotals {
    int tests, failures;
    double seconds;
} JunitTotals;

typedef struct Junit {
    Buffer suites, cases; // the finished ones, and the cases of the open one
    char *suite;
    JunitTotals all, in_suite;
} Junit;

// Cases in a row that name the same suite share one.
void junit_add(Junit *junit, const JunitCase *test);
// Adds the document, and frees the rest.
void junit_finish(Junit *junit, Buffer *out);
