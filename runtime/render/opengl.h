// Draws with OpenGL 3.3, into a target of the picture's logical size. The context must be current throughout,
// and nothing else may use it.
#pragma once

#include "platform/viewport.h"
#include "render/frame.h"
#include "render/plan.h"

typedef struct GlRenderer GlRenderer;

// Whether the context is a program that imitates a graphics card, such as llvmpipe.
bool opengl_is_emulated(void);

GlRenderer *opengl_create(Error *error);
void opengl_destroy(GlRenderer *renderer);

void opengl_draw_plan(GlRenderer *renderer, const Plan *plan);
// These two take the picture that was drawn last.
void opengl_copy_to_window(GlRenderer *renderer, Viewport viewport);
void opengl_read(GlRenderer *renderer, Frame *frame);
// As gl_mod_shaders_failure.
const char *opengl_shader_failure(const GlRenderer *renderer);
