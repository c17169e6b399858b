// Image files in memory, told apart by their contents. Errors say only what is wrong, not where.
#pragma once

#include "assets/image.h"

// The start of the file is enough, if it reaches the header.
bool codec_measure(const Buffer *bytes, int *width, int *height, Error *error);
// The caller frees the pixels.
uint8_t *codec_decode(const Buffer *bytes, int *width, int *height, Error *error);

// These give the same answers, and may be called on any thread. They also refuse a PNG that breaks the rules
// in ways that the two above forgive.
bool codec_try_measure(const Buffer *bytes, int *width, int *height);
uint8_t *codec_try_decode(const Buffer *bytes, int *width, int *height);
