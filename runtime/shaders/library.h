// One battle's shaders from the mod's Shaders folder. Each is read when it is first asked for, from
//
//     Shaders/BUNDLE/NAME.glsl, or else the Unity bundle Shaders/BUNDLE/linux, mac or windows
#pragma once

#include "files/files.h"
#include "shaders/mod_shader.h"

typedef struct ShaderLibrary ShaderLibrary;

NEVER_NULL ShaderLibrary *shader_library_create(Context *context, Files *files);
void shader_library_destroy(ShaderLibrary *library);

// Whether the mod has that shader, in a form that OpenGL can run.
bool shader_library_has(ShaderLibrary *library, const char *bundle, const char *name);
// The shader lasts as long as the library.
const ModShader *shader_library_find(ShaderLibrary *library, const char *bundle, const char *name,
                                     Error *error);

// Its linux file, or else its mac one, or NULL. The one for Windows holds only Direct3D's programs.
const File *shader_bundle_for_opengl(Files *files, const char *bundle);
// Reads a bundle's file, or a .glsl file, unless it is too large to be one.
bool shader_file_read(Files *files, const File *file, Buffer *out, Error *error);
