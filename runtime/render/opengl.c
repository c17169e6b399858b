#include "render/opengl.h"

#include "base/containers.h"
#include "render/gl_program.h"

#include <string.h>

typedef struct Target {
    GLuint framebuffer, texture;
} Target;

// What the strokes of one draw call have in common.
typedef struct Batch {
    GLuint texture; // 0 while all are plain white
    StrokeAction action;
    bool hides_inside;
    int effect;
} Batch;

struct GlRenderer {
    Program *program;
    Atlas *atlas;
    Size size;
    Target target;
    Target unshaded; // the picture before the screen shader
    GLuint stencil;  // counts the masks that hide each pixel

    Batch batch;
    Instance *instances;       // stb_ds array
    const Bitmap *last_bitmap; // in this picture; most strokes have the bitmap of the one before
    AtlasPlace last_place;
};

bool opengl_is_emulated(void) {
    static const char *const emulators[] = {"llvmpipe", "softpipe", "Software", "SwiftShader",
                                            "Basic Render"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; name && i < COUNT_OF(emulators); i++)
        if (strstr(name, emulators[i])) return true;
    return false;
}

GlRenderer *opengl_create(Error *error) {
    // A texture this large holds any picture, and any image within the default limit on pixels.
    GLint largest_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_side);
    if (largest_side < PLAN_LARGEST_SIDE) {
        error_set(error, "OpenGL's textures are too small here: %d pixels, not %d", largest_side,
                  PLAN_LARGEST_SIDE);
        return NULL;
    }
    Program *program = program_create(error);
    if (!program) return NULL;

    GlRenderer *renderer = NEW(GlRenderer);
    renderer->program = program;
    renderer->atlas = atlas_create(largest_side);
    glGenRenderbuffers(1, &renderer->stencil);
    glClearColor(0, 0, 0, 1);
    glDisable(GL_DITHER);
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return renderer;
}

static void free_target(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    *target = (Target){0};
}

void opengl_destroy(GlRenderer *renderer) {
    if (!renderer) return;
    free_target(&renderer->target);
    free_target(&renderer->unshaded);
    glDeleteRenderbuffers(1, &renderer->stencil);
    atlas_destroy(renderer->atlas);
    program_destroy(renderer->program);
    arrfree(renderer->instances);
    free(renderer);
}

// --- Targets

static void resize(GlRenderer *renderer, Size size) {
    renderer->size = size;
    free_target(&renderer->target);
    free_target(&renderer->unshaded);
    glBindRenderbuffer(GL_RENDERBUFFER, renderer->stencil);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, size.width, size.height);
    glViewport(0, 0, size.width, size.height);
    program_set_picture_size(renderer->program, size.width, size.height);
}

static Target create_target(Size size, GLuint stencil) {
    Target target = {.texture = texture_create(size.width, size.height)};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencil);
    return target;
}

static void start_picture(GlRenderer *renderer) {
    if (!renderer->target.framebuffer) renderer->target = create_target(renderer->size, renderer->stencil);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->target.framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

// Starts a new picture, and gives the one so far.
static AtlasPlace set_picture_aside(GlRenderer *renderer) {
    Target finished = renderer->target;
    renderer->target = renderer->unshaded;
    renderer->unshaded = finished;
    start_picture(renderer);
    return (AtlasPlace){finished.texture, 0};
}

// --- Batches

static void use_effect(GlRenderer *renderer, const Effect *effect) {
    AtlasPlace map = effect && effect->map ? atlas_place(renderer->atlas, effect->map) : (AtlasPlace){0};
    glActiveTexture(GL_TEXTURE0 + MAP_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, map.texture);
    glActiveTexture(GL_TEXTURE0 + BITMAP_TEXTURE_UNIT);
    program_set_effect(renderer->program, effect, map.first_texel);
}

static void draw_instances(GlRenderer *renderer, Keep keep) {
    program_set_keep(renderer->program, keep);
    program_draw(renderer->instances, (int)arrlen(renderer->instances));
}

static void draw_masks(GlRenderer *renderer) {
    glStencilFunc(GL_ALWAYS, 0, UINT8_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, renderer->batch.action == STROKE_HIDE ? GL_INCR : GL_DECR);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_instances(renderer, renderer->batch.hides_inside ? KEEP_INSIDE_SHAPE : KEEP_OUTSIDE_SHAPE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void draw_paint(GlRenderer *renderer) {
    glStencilFunc(renderer->batch.action == STROKE_PAINT_UNHIDDEN ? GL_EQUAL : GL_ALWAYS, 0, UINT8_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    draw_instances(renderer, KEEP_COVERED);
}

static void flush(GlRenderer *renderer, const Plan *plan) {
    if (arrlen(renderer->instances) == 0) return;
    Batch *batch = &renderer->batch;
    use_effect(renderer, batch->effect == DRAW_NONE ? NULL : &plan->effects[batch->effect]);
    glBindTexture(GL_TEXTURE_2D, batch->texture);
    if (batch->action == STROKE_HIDE || batch->action == STROKE_UNHIDE)
        draw_masks(renderer);
    else
        draw_paint(renderer);
    arrclear(renderer->instances);
    batch->texture = 0;
}

static bool fits_batch(const Batch *batch, const Stroke *stroke, GLuint texture) {
    return batch->action == stroke->action && batch->hides_inside == stroke->hides_inside &&
           batch->effect == stroke->effect && (batch->texture == texture || !batch->texture || !texture);
}

static void add_instance(GlRenderer *renderer, const Plan *plan, const Stroke *stroke, AtlasPlace place,
                         Size size) {
    Batch *batch = &renderer->batch;
    if (!fits_batch(batch, stroke, place.texture)) flush(renderer, plan);
    *batch = (Batch){place.texture ? place.texture : batch->texture, stroke->action, stroke->hides_inside,
                     stroke->effect};
    Instance instance = {stroke->box, stroke->u,   stroke->v,   place.first_texel,
                         size.width,  size.height, stroke->tint};
    arrput(renderer->instances, instance);
}

static AtlasPlace place_of(GlRenderer *renderer, Bitmap *bitmap) {
    if (bitmap != renderer->last_bitmap) renderer->last_place = atlas_place(renderer->atlas, bitmap);
    renderer->last_bitmap = bitmap;
    return renderer->last_place;
}

static void add_stroke(GlRenderer *renderer, const Plan *plan, const Stroke *stroke) {
    Bitmap *bitmap = stroke->bitmap;
    if (stroke->action == STROKE_REPAINT) {
        flush(renderer, plan);
        add_instance(renderer, plan, stroke, set_picture_aside(renderer), renderer->size);
    } else if (bitmap) {
        add_instance(renderer, plan, stroke, place_of(renderer, bitmap),
                     (Size){bitmap->width, bitmap->height});
    } else {
        add_instance(renderer, plan, stroke, (AtlasPlace){0, NO_TEXELS}, (Size){1, 1});
    }
}

// --- Whole pictures

void opengl_draw_plan(GlRenderer *renderer, const Plan *plan) {
    Size size = {plan->width, plan->height};
    if (!size_equal(size, renderer->size)) resize(renderer, size);
    atlas_start_picture(renderer->atlas);
    renderer->last_bitmap = NULL;
    start_picture(renderer);
    FOR_EACH (stroke, plan->strokes) add_stroke(renderer, plan, stroke);
    flush(renderer, plan);
}

void opengl_copy_to_window(GlRenderer *renderer, Viewport viewport) {
    int top = viewport.window.height - viewport.top; // the window's rows run upwards
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->target.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBlitFramebuffer(0, 0, renderer->size.width, renderer->size.height, viewport.left, top,
                      viewport.left + viewport.width, top - viewport.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void opengl_read(GlRenderer *renderer, Frame *frame) {
    frame_resize(frame, renderer->size.width, renderer->size.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->target.framebuffer);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
}
