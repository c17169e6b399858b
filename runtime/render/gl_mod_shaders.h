// Draws quads through mods' own shaders, as Unity would, into the bound framebuffer. That must have depth and
// stencil, and its bottom row first. Programs and textures are kept by their contents, so it outlasts
// battles.
#pragma once

#include "platform/viewport.h"
#include "render/mod_draw.h"

typedef struct GlModShaders GlModShaders;

NEVER_NULL GlModShaders *gl_mod_shaders_create(void);
void gl_mod_shaders_destroy(GlModShaders *shaders);

// `first` is the first draw that the picture will have.
void gl_mod_shaders_start_picture(GlModShaders *shaders, Size picture, const ModDraw *first);
// A shader that does not compile gives its battle a warning, and the quad is drawn unshaded. Blending, the
// write masks, culling and the tests are left as the shader had them.
void gl_mod_shaders_draw(GlModShaders *shaders, const ModDraw *draw);
// Why the first such shader in the latest picture did not compile, or NULL.
const char *gl_mod_shaders_failure(const GlModShaders *shaders);
