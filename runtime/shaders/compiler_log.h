// Turns what a graphics driver says of a shader that it cannot compile into an error for the author.
#pragma once

#include "base/error.h"
#include "shaders/mod_shader.h"

// Gives the first error in the log. Its place is the shader's file, and in a .glsl file the line.
void compiler_log_explain(const ModShader *shader, const char *log, Error *error);
