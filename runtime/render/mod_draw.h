// One quad that is drawn through a mod's own shader, as a step of a plan.
#pragma once

#include "render/raster_quad.h"

// It has no padding, so two may be compared bytewise.
typedef struct ModDraw {
    const struct Shader *shader;
    uint64_t id;   // a hash of the shader, its properties, the images and the time
    DrawQuad quad; // in the picture, with y up
    Vec2 corner;   // the point of the screen that is at the picture's bottom left
    Box clip;
    WrapMode wrap_u, wrap_v;
    RasterAction action;
    int32_t quads_before; // in the plan
    int64_t hides_inside; // as in a RasterQuad, but its box is the whole clip
} ModDraw;

// `shader` is an index into the list's shaders.
ModDraw mod_draw_make(const DrawList *list, int shader, const DrawQuad *quad, Box clip, RasterAction action);
// Roughly how many pixels it paints or copies.
int64_t mod_draw_cost(const ModDraw *draw);

// The player's setting, for the whole process. While they are not allowed, none reaches the graphics driver.
void mod_shaders_allow(bool allowed);
bool mod_shaders_are_allowed(void);
