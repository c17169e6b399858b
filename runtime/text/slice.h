// Parts of a page, such as a command's arguments, and the words and numbers that they spell.
#pragma once

#include "base/region.h"

// `start` is NULL for a part that is absent, as opposed to empty.
typedef struct Slice {
    const char *start;
    int length;
} Slice;

// Without white space at either end.
Slice slice_trimmed(Slice slice);
bool slice_is(Slice slice, const char *word);
bool slice_is_ignoring_case(Slice slice, const char *lower_case_word);
// An absent slice gives "".
char *slice_string(Slice slice, Region *region);
// These leave the result alone, and return false, if the slice is malformed.
bool slice_to_float(Slice slice, float *number);
bool slice_to_int(Slice slice, int *number);
bool slice_to_hex(Slice slice, uint32_t *number);
