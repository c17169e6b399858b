// A PNG stores each byte as its difference from a guess, which a row's filter makes from the bytes to the
// left and above.
#pragma once

#include "base/memory.h"

// The rows are worked on in whole vectors, so each needs this many bytes after its end.
enum { PNG_ROW_SLACK = 16 };

// Fills `row` from `filtered`, which begins with the filter's number. False if there is no such filter.
// `step` is the distance to the pixel on the left, from 1 to 4 bytes.
bool png_unfilter(uint8_t *row, const uint8_t *above, const uint8_t *filtered, size_t length, size_t step);
