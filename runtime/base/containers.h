// Growable arrays (arrput, arrlen, arrfree...) and hash maps (shput, shget, hmput...) from stb_ds.
// A map iterates in an order that depends only on what was done to it, so it is safe in a battle.
// Use shputs only for a key that is not yet there: on one that is, it can keep a stale pointer.
#pragma once

#include "base/memory.h"

#define typeof __typeof__ // stb_ds uses the GNU spelling, which strict C11 lacks
#define STBDS_REALLOC(context, block, size) mem_resize(block, size)
#define STBDS_FREE(context, block) mem_free(block)
#include <stb_ds.h>

// Visits a pointer to each element of an stb_ds array. The body must not grow the array.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared
#define FOR_EACH(item, array)                                                                                \
    for (typeof(*(array)) *item = (array); item && item < (array) + arrlen(array); item++)
// NOLINTEND(bugprone-macro-parentheses)

// Empties an array and keeps its capacity.
#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

// Sorts an array with qsort, which may not be given the NULL of an empty one.
#define arrsort(array, compare) ((array) ? qsort(array, arrlenu(array), sizeof *(array), compare) : (void)0)
// For arrsort, on an array of strings: by their bytes.
int strings_compare(const void *a, const void *b);

// Frees an array of owned strings.
void strings_free(char **strings);
