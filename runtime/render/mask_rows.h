// Masks, in software: rows of the counts that raster_quad.h describes.
#pragma once

#include "render/raster_quad.h"

// Carries out a RASTER_QUAD_HIDE or RASTER_QUAD_UNHIDE, whose texels along the row are `shape`.
void mask_count(uint8_t *hidden, const Pixel *shape, int width, const RasterQuad *raster);
// Makes the pixels that any mask hides PIXEL_CLEAR.
void mask_erase_hidden(Pixel *pixels, const uint8_t *hidden, int width);
