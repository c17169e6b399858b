// A catalogue as the viewer describes it, in the JSON that docs/theater.md gives.
#pragma once

#include "base/json.h"

#include <stdbool.h>

// One line for each entry, on standard output.
void listing_print(const cJSON *listing);
// Says on standard error which entries cannot be played. False if there are any.
bool listing_check(const cJSON *listing);

// The sum of `seconds` over a list of parts or frames.
double listing_seconds(const cJSON *list);
