// Lua's patterns over a mod's strings: items match whole units, and classes are Unicode's.
#pragma once

#include "base/memory.h"

enum { PATTERN_MOST_CAPTURES = 32, CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

typedef struct Capture {
    const char *start;
    int length; // in bytes, or one of the two marks above
} Capture;

// Fill in the first three lines. Both strings must end in a NUL.
typedef struct Matcher {
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    int64_t steps_left; // matching gives up once this is negative

    const char *fault;       // set if the pattern is malformed
    const char *start, *end; // of the match
    int depth, capture_count;
    Capture captures[PATTERN_MOST_CAPTURES];
} Matcher;

// Looks for the first match from a place in the subject onward, or if it is anchored only there.
bool pattern_find(Matcher *matcher, const char *from, bool is_anchored);
