#include "render/opengl.h"

#include "base/containers.h"
#include "render/gl_mod_shaders.h"
#include "render/gl_program.h"
#include "render/gl_tiles.h"
#include "render/mod_uniforms.h"

#include <string.h>

// A change of program costs a draw call, which is worth it only for this many tiles or pixels.
enum { FEWEST_TILES = 32, FEWEST_TILE_PIXELS = 64 * 64 };
// So that a place in half texels fits 16 bits.
enum { LARGEST_TEXTURE_SIDE = 1 << 14 };

// Its first row is the picture's bottom one, as mods' shaders expect.
typedef struct Target {
    GLuint framebuffer, texture;
    bool has_stencil;
} Target;

typedef enum BatchKind { BATCH_EMPTY, BATCH_TILES, BATCH_GENERAL } BatchKind;

// What the quads of one draw call have in common.
typedef struct Batch {
    BatchKind kind;
    GLuint texture; // 0 while all are plain white
    RasterAction action;
    bool hides_inside;
    int formula;
} Batch;

struct GlRenderer {
    Program *program;
    Tiles *tiles;
    Atlas *atlas;
    GlModShaders *mod_shaders; // NULL until a picture has one
    Size size;
    Target target;
    Target unshaded; // the picture before the screen shader
    GLuint stencil;  // counts the masks that hide each pixel, and holds the depth for mods' shaders
    GLenum stencil_format;

    Batch batch;
    const Bitmap *last_bitmap; // in this picture; most quads have the bitmap of the one before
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

// The largest power of two that will do.
static int largest_texture_side(void) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    int side = LARGEST_TEXTURE_SIDE;
    while (side > most && side > 0) side /= 2;
    return side;
}

// What every batch may take for granted. Clearing and copying obey these switches too.
static void use_usual_state(void) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glColorMask(true, true, true, true);
    glDepthMask(true);
    glStencilMask(UINT8_MAX);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
}

GlRenderer *opengl_create(Error *error) {
    // A texture this large holds any picture, and any image within the default limit on pixels.
    int largest_side = largest_texture_side();
    if (largest_side < PLAN_LARGEST_SIDE) {
        error_set(error, "OpenGL's textures are too small here: %d pixels, not %d", largest_side,
                  PLAN_LARGEST_SIDE);
        return NULL;
    }
    Program *program = program_create(largest_side, error);
    Tiles *tiles = program ? tiles_create(error) : NULL;
    if (!tiles) {
        program_destroy(program);
        return NULL;
    }

    GlRenderer *renderer = NEW(GlRenderer);
    renderer->program = program;
    renderer->tiles = tiles;
    renderer->atlas = atlas_create(largest_side);
    glGenRenderbuffers(1, &renderer->stencil);
    glClearColor(0, 0, 0, 1);
    glDisable(GL_DITHER);
    use_usual_state();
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
    gl_mod_shaders_destroy(renderer->mod_shaders);
    atlas_destroy(renderer->atlas);
    program_destroy(renderer->program);
    tiles_destroy(renderer->tiles);
    mem_free(renderer);
}

// --- Targets

static void resize(GlRenderer *renderer, Size size) {
    renderer->size = size;
    free_target(&renderer->target);
    free_target(&renderer->unshaded);
    renderer->stencil_format = GL_NONE;
    glViewport(0, 0, size.width, size.height);
}

// Reversed depth is crowded close to 0, where only floats tell it apart.
static void prepare_stencil(GlRenderer *renderer, const Plan *plan) {
    bool needs_floats = arrlen(plan->mod_draws) > 0 && mod_depth_is_reversed(plan->mod_draws);
    GLenum format = needs_floats ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
    if (format == renderer->stencil_format) return;
    renderer->stencil_format = format;
    glBindRenderbuffer(GL_RENDERBUFFER, renderer->stencil);
    glRenderbufferStorage(GL_RENDERBUFFER, format, renderer->size.width, renderer->size.height);
}

// Windows keep their pixels as BGRA, and copying is quickest between equals.
static Target create_target(Size size) {
    Target target = {.texture = texture_create(size.width, size.height, GL_BGRA)};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    return target;
}

// Most pictures hide nothing, and are drawn faster with no stencil at all.
static void start_picture(GlRenderer *renderer, bool needs_stencil) {
    Target *target = &renderer->target;
    if (!target->framebuffer) *target = create_target(renderer->size);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->has_stencil != needs_stencil)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                  needs_stencil ? renderer->stencil : 0);
    target->has_stencil = needs_stencil;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

// Starts a new picture, and gives the one so far.
static AtlasPlace set_picture_aside(GlRenderer *renderer) {
    Target finished = renderer->target;
    renderer->target = renderer->unshaded;
    renderer->unshaded = finished;
    start_picture(renderer, finished.has_stencil);
    return (AtlasPlace){finished.texture, 0, 0};
}

// --- Batches

static void use_stencil(RasterAction action) {
    bool paints = !action_counts_masks(action);
    glColorMask(paints, paints, paints, paints);
    if (paints && action != RASTER_QUAD_PAINT_UNHIDDEN) {
        glDisable(GL_STENCIL_TEST);
        return;
    }
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(paints ? GL_EQUAL : GL_ALWAYS, 0, UINT8_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, paints ? GL_KEEP : action == RASTER_QUAD_HIDE ? GL_INCR : GL_DECR);
}

static Keep keep_of(const Batch *batch) {
    if (!action_counts_masks(batch->action)) return KEEP_COVERED;
    return batch->hides_inside ? KEEP_INSIDE_SHAPE : KEEP_OUTSIDE_SHAPE;
}

static AtlasPlace bind_map(GlRenderer *renderer, const ShaderFormula *formula) {
    AtlasPlace map = formula && formula->map ? atlas_place(renderer->atlas, formula->map) : (AtlasPlace){0};
    glActiveTexture(GL_TEXTURE0 + MAP_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, map.texture);
    glActiveTexture(GL_TEXTURE0 + BITMAP_TEXTURE_UNIT);
    return map;
}

static void flush(GlRenderer *renderer, const Plan *plan) {
    Batch batch = renderer->batch;
    if (batch.kind == BATCH_EMPTY) return;
    const ShaderFormula *formula = batch.formula == DRAW_NONE ? NULL : &plan->formulas[batch.formula];
    AtlasPlace map = bind_map(renderer, formula);
    glBindTexture(GL_TEXTURE_2D, batch.texture);
    use_stencil(batch.action);
    if (batch.kind == BATCH_TILES)
        tiles_draw(renderer->tiles, renderer->size);
    else
        program_draw(renderer->program, renderer->size, keep_of(&batch), formula, &map);
    use_stencil(RASTER_QUAD_PAINT); // clearing and copying obey the same switches
    renderer->batch = (Batch){0};
}

static bool fits_batch(const Batch *batch, BatchKind kind, const RasterQuad *raster, GLuint texture) {
    return batch->kind == kind && batch->action == raster->action &&
           batch->hides_inside == raster->hides_inside && batch->formula == raster->formula &&
           (batch->texture == texture || !batch->texture || !texture);
}

static inline void join_batch(GlRenderer *renderer, const Plan *plan, BatchKind kind,
                              const RasterQuad *raster, GLuint texture) {
    Batch *batch = &renderer->batch;
    if (!fits_batch(batch, kind, raster, texture)) {
        flush(renderer, plan);
        *batch = (Batch){kind, 0, raster->action, raster->hides_inside, raster->formula};
    }
    if (texture) batch->texture = texture;
}

static inline AtlasPlace place_of(GlRenderer *renderer, Bitmap *bitmap) {
    if (bitmap != renderer->last_bitmap) renderer->last_place = atlas_place(renderer->atlas, bitmap);
    renderer->last_bitmap = bitmap;
    return renderer->last_place;
}

static void add_tile(GlRenderer *renderer, const Plan *plan, const RasterQuad *raster) {
    AtlasPlace place = raster->bitmap ? place_of(renderer, raster->bitmap)
                                      : atlas_place_white(renderer->atlas, renderer->batch.texture);
    join_batch(renderer, plan, BATCH_TILES, raster, place.texture);
    tiles_add(renderer->tiles, raster, &place);
}

static void add_general(GlRenderer *renderer, const Plan *plan, const RasterQuad *raster) {
    AtlasPlace place = {0};
    Size size = {0};
    if (raster->action == RASTER_QUAD_REPAINT) {
        flush(renderer, plan);
        place = set_picture_aside(renderer);
        size = renderer->size;
    } else if (raster->bitmap) {
        place = place_of(renderer, raster->bitmap);
        size = (Size){raster->bitmap->width, raster->bitmap->height};
    }
    join_batch(renderer, plan, BATCH_GENERAL, raster, place.texture);
    program_add(renderer->program, raster, &place, size);
}

static inline bool is_tile(const GlRenderer *renderer, const RasterQuad *raster) {
    return raster->formula == DRAW_NONE && !action_counts_masks(raster->action) &&
           (raster_quad_is_unscaled(raster) || raster_quad_is_flat(raster)) &&
           !(raster->bitmap && atlas_folds(renderer->atlas, raster->bitmap));
}

// Adds the first quad and perhaps some more, and returns how many.
static int add_quads(GlRenderer *renderer, const Plan *plan, const RasterQuad *quads, int count) {
    int run = 0;
    int64_t pixels = 0;
    for (; run < min_int(count, FEWEST_TILES) && is_tile(renderer, &quads[run]); run++)
        pixels += box_area(quads[run].box);
    if (run == FEWEST_TILES || pixels >= FEWEST_TILE_PIXELS ||
        (run > 0 && renderer->batch.kind == BATCH_TILES)) {
        for (int i = 0; i < run; i++) add_tile(renderer, plan, &quads[i]);
        return run;
    }
    run = min_int(run + 1, count);
    for (int i = 0; i < run; i++) add_general(renderer, plan, &quads[i]);
    return run;
}

// --- Whole pictures

static void draw_quads(GlRenderer *renderer, const Plan *plan, int first, int end) {
    while (first < end) first += add_quads(renderer, plan, plan->quads + first, end - first);
    flush(renderer, plan);
}

// Draws as far as the last of them, and returns how many quads that took in.
static int draw_with_mod_shaders(GlRenderer *renderer, const Plan *plan) {
    if (!renderer->mod_shaders) renderer->mod_shaders = gl_mod_shaders_create();
    gl_mod_shaders_start_picture(renderer->mod_shaders, renderer->size, plan->mod_draws);
    int done = 0;
    FOR_EACH (draw, plan->mod_draws) {
        draw_quads(renderer, plan, done, draw->quads_before);
        done = draw->quads_before;
        gl_mod_shaders_draw(renderer->mod_shaders, draw);
        use_usual_state();
    }
    return done;
}

void opengl_draw_plan(GlRenderer *renderer, const Plan *plan) {
    Size size = {plan->width, plan->height};
    if (!size_equal(size, renderer->size)) resize(renderer, size);
    prepare_stencil(renderer, plan);
    atlas_start_picture(renderer->atlas);
    renderer->last_bitmap = NULL;
    bool has_mod_shaders = arrlen(plan->mod_draws) > 0;
    start_picture(renderer, plan->may_hide || has_mod_shaders);
    int done = has_mod_shaders ? draw_with_mod_shaders(renderer, plan) : 0;
    draw_quads(renderer, plan, done, (int)arrlen(plan->quads));
}

void opengl_copy_to_window(GlRenderer *renderer, Viewport viewport) {
    int top = viewport.window.height - viewport.top; // the window's rows run upwards
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->target.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBlitFramebuffer(0, 0, renderer->size.width, renderer->size.height, viewport.left, top - viewport.height,
                      viewport.left + viewport.width, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void opengl_read(GlRenderer *renderer, Frame *frame) {
    frame_resize(frame, renderer->size.width, renderer->size.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->target.framebuffer);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
    flip_rows((Pixel *)frame->pixels, frame->width, frame->height);
}

const char *opengl_shader_failure(const GlRenderer *renderer) {
    return renderer->mod_shaders ? gl_mod_shaders_failure(renderer->mod_shaders) : NULL;
}
