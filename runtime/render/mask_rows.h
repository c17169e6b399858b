// Masks, in software: rows of the counts that stroke.h describes.
#pragma once

#include "render/stroke.h"

// Carries out a STROKE_HIDE or STROKE_UNHIDE, whose texels along the row are `shape`.
void mask_count(uint8_t *hidden, const Pixel *shape, int width, const Stroke *stroke);
// Makes the pixels that any mask hides PIXEL_CLEAR.
void mask_erase_hidden(Pixel *pixels, const uint8_t *hidden, int width);
