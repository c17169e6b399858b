// Many small allocations that are released together. Start from `Region region = {0};`.
#pragma once

#include "base/memory.h"

typedef struct RegionBlock RegionBlock;

typedef struct Region {
    RegionBlock *newest;
    size_t used; // of the newest block
} Region;

// Zeroed, and aligned for any type but vectors.
NEVER_NULL void *region_alloc(Region *region, size_t size);
NEVER_NULL char *region_substring(Region *region, const char *text, size_t length);
NEVER_NULL char *region_string(Region *region, const char *text);
NEVER_NULL char *region_format(Region *region, const char *format, ...) PRINTF_LIKE(2, 3);

// The bytes that it has taken from the system.
size_t region_size(const Region *region);

// Releases all that was allocated since `mark`, a copy of the region taken earlier.
void region_rewind(Region *region, Region mark);
// Releases everything but keeps one block for reuse.
void region_clear(Region *region);
void region_free(Region *region);
