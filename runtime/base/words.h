// Small questions about NUL-terminated strings. They compare bytes, so letter case matters.
#pragma once

#include "base/region.h"

#include <string.h>

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// NULL if the text does not start with the prefix.
static inline const char *after_prefix(const char *text, const char *prefix) {
    return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

// Moves the cursor past the prefix if that comes next, and says whether it did.
static inline bool skip_prefix(const char **cursor, const char *prefix) {
    const char *rest = after_prefix(*cursor, prefix);
    if (rest) *cursor = rest;
    return rest != NULL;
}

// For "%d frame%s".
static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

// A copy without ASCII white space at either end.
NEVER_NULL char *trimmed_copy(Region *region, const char *text);
