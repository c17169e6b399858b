// Lua's patterns over a mod's strings: items match whole units, and classes are Unicode's.
#pragma once

#include "base/memory.h"

enum { PATTERN_MOST_CAPTURES = 32, CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

typedef struct PatternItem {
    enum {
        ITEM_UNIT, // a literal, a class or a set
        ITEM_OPEN,
        ITEM_CLOSE,
        ITEM_POSITION,
        ITEM_AGAIN,    // %1 to %9
        ITEM_BALANCED, // %bxy
        ITEM_FRONTIER, // %f[set]
        ITEM_SUBJECT_END,
        ITEM_FAULT, // as in Lua, a malformed pattern is an error only once matching gets that far
        ITEM_END,
    } kind;
    char repeat; // one of *+-? or 0
    uint8_t capture;
    const char *text, *end; // its part of the pattern; a fault's text is the message
    uint64_t ascii[2];      // a bit for each such unit that it matches
} PatternItem;

typedef struct Pattern {
    bool is_anchored;
    int length, capture_count;
    PatternItem items[];
} Pattern;

// The bytes that a pattern of this length may need.
size_t pattern_size(int length);
// `text` must end in a NUL, and is copied. Unless it `may_anchor`, a leading ^ is a literal.
void pattern_compile(Pattern *pattern, const char *text, int length, bool may_anchor);
// Whether an ITEM_UNIT or ITEM_FRONTIER matches, going by its text.
bool pattern_item_has(const PatternItem *item, uint32_t unit);

typedef struct Capture {
    const char *start;
    int length; // in bytes, or one of the two marks above
} Capture;

// Fill in the first three lines. The subject must end in a NUL.
typedef struct Matcher {
    const char *subject, *subject_end;
    const Pattern *pattern;
    int64_t steps_left; // matching gives up once this is negative

    const char *fault;       // set if the pattern is malformed
    const char *start, *end; // of the match
    Capture captures[PATTERN_MOST_CAPTURES];
} Matcher;

// Looks for the first match from a place in the subject onward, or if it is anchored only there.
bool pattern_find(Matcher *matcher, const char *from);
