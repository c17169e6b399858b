// Decodes the usual kinds of PNG by libdeflate, to the same pixels as stb_image but several times as fast.
#pragma once

#include "assets/png_chunks.h"

// After png_read_chunks. NULL if the file is damaged, or is grey, interlaced, 16 bits deep or colour-keyed.
// The caller frees the pixels.
uint8_t *png_decode_quickly(const Png *png);
