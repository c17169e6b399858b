// Compiling GLSL.
#pragma once

#include "base/error.h"

#include <epoxy/gl.h>

// Sources are written as C tokens, so that they need no quotation marks and can use the engine's constants.
#define GLSL(...) GLSL_TEXT(__VA_ARGS__)
#define GLSL_TEXT(...) "#define _Bool bool\n" #__VA_ARGS__ // C has turned bool into _Bool

// Links a program of two stages, each with `definitions` put before it, and leaves it in use. 0 on failure.
GLuint shaders_link(const char *definitions, const char *vertex_source, const char *fragment_source,
                    Error *error);

// An offset into the bound buffer, in the form that OpenGL takes it.
static inline const void *buffer_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}
