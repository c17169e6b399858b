// The numbers that a mod's shader reads: what the script has set, Unity's built-in variables, and defaults.
#pragma once

#include "platform/viewport.h"
#include "render/gl_mod_program.h"
#include "render/mod_draw.h"

// Where a point of the picture lies in the coordinates of the vertices, which Unity calls object space.
Vec2 mod_vertex_position(const ModDraw *draw, Size picture, Vec2 point);
// Whether the scripts were told of a system where Unity's depth runs from 1, nearest, to 0. They then make
// their own projections that way.
bool mod_depth_is_reversed(const ModDraw *draw);

// Each of these overwrites as many of `numbers` as it has values for. The first two are false if they have
// none.
bool mod_uniform_from_script(const ModUniform *uniform, const ModDraw *draw, float *numbers);
bool mod_uniform_from_unity(const ModUniform *uniform, const ModDraw *draw, Size picture, float *numbers);
void mod_uniform_from_default(const ModUniform *uniform, const ModDraw *draw, float *numbers);
