#include "render/gl_shader.h"

#include "base/memory.h"

static bool attach(GLuint program, GLenum stage, const char *definitions, const char *source, Error *error) {
    const char *parts[] = {"#version 330 core\n", definitions, source};
    GLuint shader = glCreateShader(stage);
    GLint compiled;
    char log[sizeof error->message];
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || error_set(error, "OpenGL cannot compile a shader: %s", log);
}

static bool link_stages(GLuint program, Error *error) {
    GLint linked;
    char log[sizeof error->message];
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || error_set(error, "OpenGL cannot link the shaders: %s", log);
}

GLuint shaders_link(const char *definitions, const char *vertex_source, const char *fragment_source,
                    Error *error) {
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, definitions, vertex_source, error) ||
        !attach(program, GL_FRAGMENT_SHADER, definitions, fragment_source, error) ||
        !link_stages(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    return program;
}
