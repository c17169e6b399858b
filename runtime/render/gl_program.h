// The general OpenGL program, which draws any quad as an instance of a rectangle.
#pragma once

#include "platform/viewport.h"
#include "render/atlas.h"
#include "render/raster_quad.h"
#include "render/shader_formula.h"

// Which of a quad's pixels are kept.
typedef enum Keep { KEEP_COVERED, KEEP_INSIDE_SHAPE, KEEP_OUTSIDE_SHAPE } Keep;

enum { BITMAP_TEXTURE_UNIT, MAP_TEXTURE_UNIT };

typedef struct Program Program;

// `largest_side` is the atlas's, and a power of two.
Program *program_create(int largest_side, Error *error);
void program_destroy(Program *program);

// Queues a quad whose bitmap, of that size, is at `place`. A place with no texture is plain white.
void program_add(Program *program, const RasterQuad *raster, const AtlasPlace *place, Size size);
// Draws the queue from the bound textures, and empties it. `formula` may be NULL. Its map, if it has one, is
// at `map_place`.
void program_draw(Program *program, Size picture, Keep keep, const ShaderFormula *formula,
                  const AtlasPlace *map_place);
