#include "render/gl_mod_program.h"

#include "base/containers.h"
#include "base/geometry.h"
#include "base/words.h"
#include "shaders/compiler_log.h"

#include <string.h>

// Unity's compiler turns a matrix M into an array of four vectors with this before its name.
#define MATRIX_PREFIX "hlslcc_mtx4x4"

enum { LONGEST_LOG = 4096, LONGEST_NAME = 256 };

// --- Compiling

static bool attach_stage(GLuint program, GLenum stage, const char *source, char *log) {
    GLuint shader = glCreateShader(stage);
    GLint compiled;
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LONGEST_LOG, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool compile_and_link(GLuint program, const ShaderVariant *variant, char *log) {
    static const GLenum stages[STAGE_COUNT] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER};
    static const char *const attributes[] = {"in_POSITION0", "in_COLOR0",    "in_TEXCOORD0", "in_NORMAL0",
                                             "in_TANGENT0",  "in_TEXCOORD1", "in_TEXCOORD2", "in_TEXCOORD3"};
    for (int i = 0; i < STAGE_COUNT; i++)
        if (variant->sources[i] && !attach_stage(program, stages[i], variant->sources[i], log)) return false;
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) glBindAttribLocation(program, i, attributes[i]);
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, LONGEST_LOG, NULL, log);
    return linked;
}

// --- Listing uniforms

// False for a type that no script can set.
static bool describe_type(ModUniform *uniform) {
    static const struct {
        GLenum number_type, of_length[VECTOR_LENGTH];
    } vectors[] = {
        {GL_FLOAT, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}},
        {GL_INT, {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}},
        {GL_BOOL, {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}},
        {GL_UNSIGNED_INT,
         {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4}},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        for (int k = 0; k < VECTOR_LENGTH; k++) {
            if (uniform->type != vectors[i].of_length[k]) continue;
            uniform->number_type = vectors[i].number_type;
            uniform->columns = 1;
            uniform->rows = k + 1;
        }
    }
    if (uniform->type >= GL_FLOAT_MAT2 && uniform->type <= GL_FLOAT_MAT4)
        uniform->columns = uniform->rows = 2 + (int)(uniform->type - GL_FLOAT_MAT2);
    uniform->is_sampler = uniform->type == GL_SAMPLER_2D;
    return uniform->rows > 0 || uniform->is_sampler;
}

// OpenGL gives an array's elements only one by one.
static void read_initial(GLuint program, ModUniform *uniform, const char *name) {
    uniform->initial = mem_zeroed(mod_uniform_length(uniform), sizeof(float));
    for (ptrdiff_t i = 0; i < uniform->count && !uniform->is_sampler; i++) {
        char *element = mem_format("%s[%d]", name, (int)i);
        GLint location = i == 0 ? uniform->location : glGetUniformLocation(program, element);
        if (location >= 0)
            glGetUniformfv(program, location, uniform->initial + i * uniform->columns * uniform->rows);
        mem_free(element);
    }
}

// A compiler may drop the last columns if nothing reads them.
static void treat_as_matrix(ModUniform *uniform) {
    uniform->is_array = uniform->count > VECTOR_LENGTH;
    uniform->count = (uniform->count + VECTOR_LENGTH - 1) / VECTOR_LENGTH;
    uniform->columns = VECTOR_LENGTH;
    mem_free(uniform->initial);
    uniform->initial = mem_zeroed(mod_uniform_length(uniform), sizeof(float));
}

static void list_uniform(ModProgram *program, GLuint index) {
    char name[LONGEST_NAME] = "";
    ModUniform uniform = {.number_type = GL_FLOAT};
    glGetActiveUniform(program->handle, index, sizeof name, NULL, &uniform.count, &uniform.type, name);
    uniform.location = glGetUniformLocation(program->handle, name);
    if (uniform.location < 0 || !describe_type(&uniform)) return;
    char *brackets = strrchr(name, '[');
    uniform.is_array = brackets && strcmp(brackets, "[0]") == 0;
    if (uniform.is_array) *brackets = '\0';
    read_initial(program->handle, &uniform, name);
    bool is_matrix = uniform.type == GL_FLOAT_VEC4 && uniform.is_array && starts_with(name, MATRIX_PREFIX);
    if (is_matrix) treat_as_matrix(&uniform);
    uniform.name = mem_string(is_matrix ? name + strlen(MATRIX_PREFIX) : name);
    arrput(program->uniforms, uniform);
}

ModProgram *mod_program_build(const ModShader *shader, const ShaderVariant *variant, Error *error) {
    ModProgram *program = NEW(ModProgram);
    program->handle = glCreateProgram();
    char log[LONGEST_LOG] = "";
    if (!compile_and_link(program->handle, variant, log)) {
        compiler_log_explain(shader, log, error);
        mod_program_destroy(program);
        return NULL;
    }
    GLint count = 0;
    glGetProgramiv(program->handle, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) list_uniform(program, i);
    return program;
}

void mod_program_destroy(ModProgram *program) {
    if (!program) return;
    glDeleteProgram(program->handle);
    FOR_EACH (uniform, program->uniforms) {
        mem_free(uniform->name);
        mem_free(uniform->initial);
    }
    arrfree(program->uniforms);
    mem_free(program);
}

// --- Setting uniforms

static void set_integers(const ModUniform *uniform, const float *numbers) {
    const PFNGLUNIFORM1IVPROC set_signed[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC set_unsigned[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    GLint *integers = mem_zeroed(mod_uniform_length(uniform), sizeof *integers);
    for (int i = 0; i < mod_uniform_length(uniform); i++) integers[i] = truncate_to_int(numbers[i]);
    if (uniform->number_type == GL_INT)
        set_signed[uniform->rows - 1](uniform->location, uniform->count, integers);
    else
        set_unsigned[uniform->rows - 1](uniform->location, uniform->count, (const GLuint *)integers);
    mem_free(integers);
}

void mod_uniform_set(const ModUniform *uniform, const float *numbers) {
    const PFNGLUNIFORM1FVPROC set_vectors[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORMMATRIX2FVPROC set_matrices[] = {glUniformMatrix2fv, glUniformMatrix3fv,
                                                      glUniformMatrix4fv};
    if (uniform->number_type == GL_INT || uniform->number_type == GL_UNSIGNED_INT)
        set_integers(uniform, numbers);
    else if (uniform->columns > 1 && uniform->type != GL_FLOAT_VEC4)
        set_matrices[uniform->rows - 2](uniform->location, uniform->count, false, numbers);
    else
        set_vectors[uniform->rows - 1](uniform->location, uniform->count * uniform->columns, numbers);
}
