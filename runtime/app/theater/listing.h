// A catalogue as the viewer describes it, in the JSON that docs/theater.md gives.
#pragma once

#include "base/memory.h"

#include <cjson/cJSON.h>

// One line for each entry, on standard output.
void listing_print(const cJSON *listing);
// Says on standard error which entries cannot be played. False if there are any.
bool listing_check(const cJSON *listing);

static inline const cJSON *listing_field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

// "" if there is no such string.
NEVER_NULL const char *listing_text(const cJSON *object, const char *name);
// The sum of `seconds` over a list of parts or frames.
double listing_seconds(const cJSON *list);
