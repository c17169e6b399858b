// A shader that an author writes as text. It defines
//
//     vec4 effect(vec4 tint, sampler2D image, vec2 uv, vec2 screen)
//
// and its uniforms are its properties. It is wrapped so as to be drawn just like a bundle's shader.
#pragma once

#include "base/error.h"
#include "base/region.h"
#include "shaders/mod_shader.h"

#define GLSL_EXTENSION ".glsl"
#define GLSL_EFFECT "vec4 effect(vec4 tint, sampler2D image, vec2 uv, vec2 screen)"

enum { GLSL_MOST_BYTES = 1 << 20 };

// The shader is allocated from `region`, and borrows `file`, its path in the mod. Mistakes in the text are
// left to the compiler, so that this gives the same on every machine.
NEVER_NULL const ModShader *glsl_file_read(const char *text, const char *file, Region *region);
