// Scales a picture down by averaging.
#pragma once

#include "platform/viewport.h"

#include <stdint.h>

// Both are rows of RGBA with no gaps.
void resample(const uint8_t *source, Size source_size, uint8_t *target, Size target_size);
