// The seven built-in shaders as settings of one formula, so that each back end has only one to carry out.
// With p the position in the bitmap, in texels from its bottom left, and N its size:
//
//     p' = warp * (p, 1)
//     p'.x += wave_size * sin(wave_phase + wave_rate * p.y)
//     p' += N * displacement * (red + green - 256)     of the map at p / N, tinted, each out of 255
//     colour = the texel at p', wrapped or cut, times the tint; then inverted; then times the corners' mix
#pragma once

#include "scene/draw_list.h"

// p' is held within this, where floats still count single texels.
#define FORMULA_FARTHEST 4194304.0F
// The sum of a map's red and green that moves nothing.
#define FORMULA_NEUTRAL_DISPLACEMENT 256

// It has no padding, so two may be compared bytewise.
typedef struct ShaderFormula {
    Bitmap *map; // NULL is black
    uint64_t map_id;
    float warp_x[3], warp_y[3];
    float wave_size, wave_phase, wave_rate;
    float displacement;
    WrapMode wrap_u, wrap_v;
    int32_t cuts_u, cuts_v;
    int32_t inverts, has_gradient;
    Color corners[4]; // bottom left, bottom right, top left, top right
} ShaderFormula;

// For a bitmap of that size. All its numbers are finite.
ShaderFormula formula_from_shader(const DrawShader *shader, int width, int height);
