// OpenGL with no window, for pictures that have a mod's own shader. The process has one such context. It is
// made when first needed and then kept, with its programs and textures. Use it from the main thread, and not
// before a fork.
#pragma once

#include "render/frame.h"
#include "render/plan.h"
#include "shaders/mod_shader.h"

// Whether the list has a mod's shader, those are allowed, and OpenGL is to be had. If only the last is
// lacking, the battle gets a warning.
bool offscreen_will_draw(const DrawList *list);
// False if the context has been lost.
bool offscreen_draw(const Plan *plan, Frame *frame);
// As gl_mod_shaders_failure.
const char *offscreen_shader_failure(void);

// False, with the reason, if there is no OpenGL.
bool offscreen_is_available(Error *error);
// Compiles a shader's first variants, to find its mistakes. OpenGL must be available.
bool offscreen_compile(const ModShader *shader, Error *error);
