// The one OpenGL program, which draws strokes as instances of a rectangle.
#pragma once

#include "render/atlas.h"
#include "render/effect.h"
#include "render/stroke.h"

enum { NO_TEXELS = -1 };

// A stroke as the program reads it.
typedef struct Instance {
    Box box;
    Ramp u, v;
    int32_t first_texel; // in the bound texture; NO_TEXELS for plain white
    int32_t width, height;
    Pixel tint;
} Instance;

// Which of a stroke's pixels are kept.
typedef enum Keep { KEEP_COVERED, KEEP_INSIDE_SHAPE, KEEP_OUTSIDE_SHAPE } Keep;

enum { BITMAP_TEXTURE_UNIT, MAP_TEXTURE_UNIT };

typedef struct Program Program;

Program *program_create(Error *error);
void program_destroy(Program *program);

void program_set_picture_size(Program *program, int width, int height);
// Before each draw call these two, in this order. `effect` may be NULL. Its map, if it has one, starts at
// `map_texel` in MAP_TEXTURE_UNIT.
void program_set_effect(Program *program, const Effect *effect, int map_texel);
void program_set_keep(Program *program, Keep keep);
void program_draw(const Instance *instances, int count);
