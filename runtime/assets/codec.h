// Image files in memory, told apart by their contents. Errors say only what is wrong, not where.
// Any thread may call these.
#pragma once

#include "assets/image.h"

// The start of the file is enough, if it reaches the header.
bool codec_measure(const Buffer *bytes, int *width, int *height, Error *error);
// The caller frees the pixels.
uint8_t *codec_decode(const Buffer *bytes, int *width, int *height, Error *error);
