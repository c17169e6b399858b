#include "cases/golden.h"

#include "platform/os.h"
#include "render/presenter.h"
#include "render/software.h"
#include "scene/scene.h"

#include <string.h>

// OpenGL rounds its blending its own way. No pixel may differ by more than this, out of 255.
enum { OPENGL_ROUNDING = 3 };

static int count_differences(const Frame *a, const Frame *b, int tolerance) {
    if (a->width != b->width || a->height != b->height) return a->width * a->height;
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= abs(a->pixels[4 * i + channel] - b->pixels[4 * i + channel]) > tolerance;
        count += differs;
    }
    return count;
}

static void keep_failure(const Frame *frame, const char *name, const char *suffix, int pixels,
                         Buffer *faults) {
    char *path = mem_format("build/failed/%s%s.png", name, suffix);
    os_make_folder("build/failed", NULL);
    png_save(path, frame->pixels, frame->width, frame->height, NULL);
    buffer_format(faults, "%d pixels differ; see %s\n", pixels, path);
    free(path);
}

static void compare_with_file(const Frame *drawn, const char *name, Buffer *faults) {
    char *path = mem_format("tests/golden/%s.png", name);
    if (getenv("UPDATE_GOLDEN") && os_make_folder("tests/golden", NULL))
        png_save(path, drawn->pixels, drawn->width, drawn->height, NULL);
    Frame golden = {0};
    golden.pixels = png_load(path, &golden.width, &golden.height, NULL);
    int differences = golden.pixels ? count_differences(drawn, &golden, 0) : drawn->width * drawn->height;
    if (differences > 0) keep_failure(drawn, name, "", differences, faults);
    free(golden.pixels);
    free(path);
}

// Opened once, for all the cases.
static Presenter *opengl;

static void compare_with_opengl(const Frame *drawn, const DrawList *list, const char *name, Buffer *faults) {
    Error error = {0};
    if (!opengl) opengl = presenter_open(&(WindowOptions){0}, BACKEND_OPENGL, &error);
    if (!opengl) {
        buffer_format(faults, "%s\n", error.message);
        return;
    }
    presenter_show(opengl, list, NULL);
    const Frame *shown = presenter_capture(opengl);
    int differences = count_differences(drawn, shown, OPENGL_ROUNDING);
    if (differences > 0) keep_failure(shown, name, "-opengl", differences, faults);
}

void golden_check(const Session *session, const char *name, Buffer *faults) {
    DrawList list = {0};
    scene_draw(session->battle->scene, &list);
    SoftwareRenderer *renderer = software_create();
    const Frame *drawn = software_draw(renderer, &list, NULL);
    compare_with_file(drawn, name, faults);
    if (getenv("DISPLAY")) compare_with_opengl(drawn, &list, name, faults);
    software_destroy(renderer);
    draw_list_free(&list);
}
