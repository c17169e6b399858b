// The fast OpenGL program, for tiles: quads with no shader that are flat or unscaled, as most are. Every
// pixel of one samples the very middle of a texel, so no card's rounding can change the picture.
#pragma once

#include "base/error.h"
#include "platform/viewport.h"
#include "render/atlas.h"
#include "render/raster_quad.h"

typedef struct Tiles Tiles;

Tiles *tiles_create(Error *error);
void tiles_destroy(Tiles *tiles);

// Queues a tile whose bitmap, which is not folded, is at `place`.
void tiles_add(Tiles *tiles, const RasterQuad *raster, const AtlasPlace *place);
// Draws the queue from the bound texture, and empties it.
void tiles_draw(Tiles *tiles, Size picture);
