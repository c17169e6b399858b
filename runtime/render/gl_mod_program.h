// One variant of a mod's shader, compiled, with a list of the uniforms that it reads.
#pragma once

#include "base/error.h"
#include "shaders/mod_shader.h"

#include <epoxy/gl.h>

// Where every such program takes its vertices' attributes.
typedef enum ModAttribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_TEXCOORD,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_UNUSED_TEXCOORD, // and the next two
} ModAttribute;

// An array of `count` values, each of `columns` vectors of `rows` numbers. A sampler has none of either.
typedef struct ModUniform {
    char *name; // of the property that sets it
    GLint location;
    int count, columns, rows;
    bool is_sampler, is_array;
    GLenum number_type; // GL_FLOAT, GL_INT, GL_UNSIGNED_INT or GL_BOOL
    GLenum type;        // as declared: a bundle's matrix is an array of vectors
    float *initial;     // as the source gives it, column by column
} ModUniform;

typedef struct ModProgram {
    GLuint handle;
    ModUniform *uniforms; // stb_ds array
} ModProgram;

// The error has the shader's file, and in a .glsl file the line.
ModProgram *mod_program_build(const ModShader *shader, const ShaderVariant *variant, Error *error);
void mod_program_destroy(ModProgram *program);

static inline int mod_uniform_length(const ModUniform *uniform) {
    return uniform->count * uniform->columns * uniform->rows;
}

// The program must be in use. `numbers` is laid out as `initial` is.
void mod_uniform_set(const ModUniform *uniform, const float *numbers);
