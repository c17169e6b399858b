// Bitmaps in OpenGL's memory.
// Small ones share a page, so that they can be drawn together; a large one has its own.
//
// A bitmap that is wider or taller than the largest texture is folded: its texels are laid in one long run
// over the rows of its page.
#pragma once

#include "assets/image.h"

#include <epoxy/gl.h>

// Pages that the present picture does not use are dropped, the least recently used first, to stay within
// this.
enum { ATLAS_BUDGET_TEXELS = 16 << 20 };

typedef struct Atlas Atlas;

typedef struct AtlasPlace {
    GLuint texture;
    int x, y; // of the bitmap's top-left texel
} AtlasPlace;

// The side is also the length of the rows over which bitmaps are folded.
NEVER_NULL Atlas *atlas_create(int largest_texture_side);
void atlas_destroy(Atlas *atlas);

// Places are valid until the next call of this.
void atlas_start_picture(Atlas *atlas);
// The bitmap must have been decoded. It is uploaded if need be, which changes the bound texture.
AtlasPlace atlas_place(Atlas *atlas, Bitmap *bitmap);
// Of a white texel: in that texture if it has one, as every shared page does.
AtlasPlace atlas_place_white(Atlas *atlas, GLuint preferred_texture);
bool atlas_folds(const Atlas *atlas, const Bitmap *bitmap);
// Of all the pages together.
int64_t atlas_texel_count(const Atlas *atlas);

// A texture with unspecified texels, which is left bound. `order`, GL_RGBA or GL_BGRA, is only a hint of how
// to store them.
GLuint texture_create(int width, int height, GLenum order);
