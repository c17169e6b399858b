#include "render/offscreen.h"

#include "platform/gl_context.h"
#include "render/gl_mod_program.h"
#include "render/opengl.h"
#include "scene/scene.h"
#include "scene/shader.h"

enum { LEAST_GL_VERSION = 33 };

static struct {
    GlContext *context;
    GlRenderer *renderer;
    Error failure; // once set, nothing is tried again
} offscreen;

static void start(Error *error) {
    offscreen.context = gl_context_create(error);
    if (!offscreen.context || !gl_context_enter(offscreen.context, error)) return;
    if (epoxy_gl_version() < LEAST_GL_VERSION)
        error_set(error, "the driver's OpenGL is older than 3.3");
    else
        offscreen.renderer = opengl_create(error);
    gl_context_leave(offscreen.context);
}

bool offscreen_is_available(Error *error) {
    if (!offscreen.renderer && !error_is_set(&offscreen.failure)) start(&offscreen.failure);
    return !error_is_set(&offscreen.failure) || error_set(error, "%s", offscreen.failure.message);
}

bool offscreen_will_draw(const DrawList *list) {
    const Shader *shader = draw_list_mod_shader(list);
    if (!shader || !mod_shaders_are_allowed()) return false;
    if (offscreen_is_available(NULL)) return true;
    log_warn(&shader->scene->context->log, "the mod's shaders need OpenGL, but %s; drawing unshaded",
             offscreen.failure.message);
    return false;
}

bool offscreen_draw(const Plan *plan, Frame *frame) {
    if (!offscreen_is_available(NULL) || !gl_context_enter(offscreen.context, &offscreen.failure))
        return false;
    opengl_draw_plan(offscreen.renderer, plan);
    opengl_read(offscreen.renderer, frame);
    gl_context_leave(offscreen.context);
    return true;
}

const char *offscreen_shader_failure(void) {
    return offscreen.renderer ? opengl_shader_failure(offscreen.renderer) : NULL;
}

bool offscreen_compile(const ModShader *shader, Error *error) {
    if (!offscreen_is_available(error) || !gl_context_enter(offscreen.context, error)) return false;
    bool compiles = true;
    for (int i = 0; compiles && i < shader->pass_count; i++) {
        if (shader->passes[i].grab) continue;
        ModProgram *program = mod_program_build(shader, shader->passes[i].variants, error);
        compiles = program != NULL;
        mod_program_destroy(program);
    }
    gl_context_leave(offscreen.context);
    return compiles;
}
