#include "render/presenter.h"

#include "base/containers.h"
#include "platform/surface.h"
#include "render/offscreen.h"
#include "render/opengl.h"
#include "render/software.h"

#include <string.h>

struct Presenter {
    Window *window;
    GlRenderer *opengl; // one of these two is NULL
    SoftwareRenderer *software;
    Plan shown, next;
    const Frame *frame; // the software renderer's last
    Frame captured;
};

static const char *const backend_names[] = {"auto", "opengl", "software"};

const char *backend_name(Backend backend) {
    return backend_names[backend];
}

bool backend_from_name(const char *name, Backend *backend, Error *error) {
    for (size_t i = 0; i < COUNT_OF(backend_names); i++) {
        if (strcmp(name, backend_names[i]) != 0) continue;
        *backend = (Backend)i;
        return true;
    }
    return error_set(error, "there is no renderer called \"%s\"; use auto, opengl or software", name);
}

static bool open_with_opengl(Presenter *presenter, const WindowOptions *options, bool even_if_emulated,
                             Error *error) {
    if (!even_if_emulated && !surface_may_be_accelerated()) return false;
    presenter->window = window_create(options, SURFACE_OPENGL, error);
    if (!presenter->window) return false;
    if (even_if_emulated || !opengl_is_emulated()) presenter->opengl = opengl_create(error);
    if (presenter->opengl) return true;
    window_destroy(presenter->window);
    return false;
}

static bool open_with_software(Presenter *presenter, const WindowOptions *options, Error *error) {
    presenter->window = window_create(options, SURFACE_PIXELS, error);
    if (!presenter->window) return false;
    presenter->software = software_create();
    return true;
}

static bool open_window(Presenter *presenter, const WindowOptions *options, Backend backend, Error *error) {
    if (backend == BACKEND_OPENGL) return open_with_opengl(presenter, options, true, error);
    if (backend == BACKEND_AUTO && open_with_opengl(presenter, options, false, NULL)) return true;
    return open_with_software(presenter, options, error);
}

Presenter *presenter_open(const WindowOptions *options, Backend backend, Error *error) {
    Presenter *presenter = NEW(Presenter);
    if (open_window(presenter, options, backend, error)) return presenter;
    mem_free(presenter);
    return NULL;
}

void presenter_close(Presenter *presenter) {
    if (!presenter) return;
    opengl_destroy(presenter->opengl);
    software_destroy(presenter->software);
    window_destroy(presenter->window);
    plan_free(&presenter->shown);
    plan_free(&presenter->next);
    frame_free(&presenter->captured);
    mem_free(presenter);
}

Window *presenter_window(const Presenter *presenter) {
    return presenter->window;
}

Backend presenter_backend(const Presenter *presenter) {
    return presenter->opengl ? BACKEND_OPENGL : BACKEND_SOFTWARE;
}

static void draw_next_plan(Presenter *presenter) {
    Plan plan = presenter->next;
    presenter->next = presenter->shown;
    presenter->shown = plan;
    window_set_picture_size(presenter->window, (Size){plan.width, plan.height});
    if (presenter->opengl)
        opengl_draw_plan(presenter->opengl, &plan);
    else
        presenter->frame = software_draw_plan(presenter->software, &plan);
}

static void copy_to_window(Presenter *presenter) {
    window_show(presenter->window);
    if (presenter->opengl) {
        opengl_copy_to_window(presenter->opengl, window_viewport(presenter->window));
        surface_swap(presenter->window);
    } else {
        surface_show_pixels(presenter->window, presenter->frame->pixels);
    }
}

bool presenter_show(Presenter *presenter, const DrawList *list, const DrawList *overlay) {
    presenter->next.takes_mod_shaders =
        presenter->opengl ? mod_shaders_are_allowed() : offscreen_will_draw(list);
    plan_make(&presenter->next, list, overlay);
    bool changed = !plan_equal(&presenter->next, &presenter->shown);
    if (changed) draw_next_plan(presenter);
    if (!surface_take_damage(presenter->window) && !changed) return false;
    copy_to_window(presenter);
    return true;
}

const Frame *presenter_capture(Presenter *presenter) {
    if (presenter->frame) return presenter->frame;
    if (presenter->shown.width > 0) opengl_read(presenter->opengl, &presenter->captured);
    return &presenter->captured;
}

const char *presenter_shader_failure(const Presenter *presenter) {
    if (arrlen(presenter->shown.mod_draws) == 0) return NULL;
    return presenter->opengl ? opengl_shader_failure(presenter->opengl) : offscreen_shader_failure();
}
