// Bitmaps in OpenGL's memory.
// Small ones share a page, so that they can be drawn together; a large one has its own.
//
// A page is treated as one long run of texels that happens to be folded into rows, and a bitmap as a stretch
// of that run. Nothing is filtered, so this costs only a division in the shader. In return no space is lost
// to packing, and a bitmap may be wider or taller than the largest texture.
#pragma once

#include "assets/image.h"

#include <epoxy/gl.h>

// Pages that the present picture does not use are dropped, the stalest first, to stay within this.
enum { ATLAS_BUDGET_TEXELS = 16 << 20 };

typedef struct Atlas Atlas;

typedef struct AtlasPlace {
    GLuint texture;
    int first_texel;
} AtlasPlace;

NEVER_NULL Atlas *atlas_create(int largest_texture_side);
void atlas_destroy(Atlas *atlas);

// Places are valid until the next call of this.
void atlas_start_picture(Atlas *atlas);
// The bitmap must have been decoded. It is uploaded if need be, which changes the bound texture.
AtlasPlace atlas_place(Atlas *atlas, Bitmap *bitmap);
// Of all the pages together.
int64_t atlas_texel_count(const Atlas *atlas);

// An RGBA texture with unspecified texels, which is left bound.
GLuint texture_create(int width, int height);
