// A draw list, its masks, its screen shader and its overlay as one list of raster quads, which is all that a
// back end sees. Start from `Plan plan = {0};` and reuse it. Only images that reach the picture are decoded.
#pragma once

#include "render/mod_draw.h"
#include "render/raster_quad.h"
#include "render/shader_formula.h"

enum { PLAN_LARGEST_SIDE = 8192 };
// Over three thousand screenfuls. What a list would paint after this many pixels is left out, so that no
// picture takes minutes.
enum { PLAN_MOST_PIXELS = 1 << 30 };

// The picture starts black with nothing hidden, and the quads leave nothing hidden.
typedef struct Plan {
    bool takes_mod_shaders; // set by its owner; otherwise they are left out, and there are no mod_draws
    int width, height;
    RasterQuad *quads; // these three are stb_ds arrays
    ShaderFormula *formulas;
    ModDraw *mod_draws; // which only OpenGL can carry out
    bool may_hide;      // false only if no quad hides anything
    int64_t pixels;     // in the boxes of the latest list's quads
} Plan;

// `overlay` may be NULL.
void plan_make(Plan *plan, const DrawList *list, const DrawList *overlay);
void plan_free(Plan *plan);
// Equal plans give equal pictures. This looks at no bitmap or shader, so either plan's may be gone.
bool plan_equal(const Plan *a, const Plan *b);
