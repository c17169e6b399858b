// The textures that mods' shaders sample. Unlike the atlas's, each holds one whole image, bottom row first.
// Making or finding one may change the texture that is bound.
#pragma once

#include "assets/image.h"
#include "platform/viewport.h"

#include <epoxy/gl.h>

typedef struct ModTextures ModTextures;

typedef struct ModTexture {
    GLuint handle; // 0 if there is none
    Size size;
    WrapMode wrap_u, wrap_v;
} ModTexture;

NEVER_NULL ModTextures *mod_textures_create(void);
void mod_textures_destroy(ModTextures *textures);

// Forgets the grabs. Textures are valid until the next call of this.
void mod_textures_start_picture(ModTextures *textures, Size picture);
// None if the bitmap is too large.
ModTexture mod_textures_of_bitmap(ModTextures *textures, Bitmap *bitmap);
ModTexture mod_textures_of_color(ModTextures *textures, const float *rgba);

// Copies the picture so far into the grab of that name.
void mod_textures_grab(ModTextures *textures, const char *name);
// None unless it was grabbed in this picture.
ModTexture mod_textures_grabbed(const ModTextures *textures, const char *name);

void mod_textures_bind(ModTextures *textures, ModTexture texture, GLuint unit);
