// Scales a picture down by averaging.
#pragma once

#include "base/memory.h"
#include "platform/viewport.h"

#include <stdint.h>

// Both are rows of RGBA with no gaps. The caller frees the result.
NEVER_NULL uint8_t *resample(const uint8_t *source, Size source_size, Size target_size);
