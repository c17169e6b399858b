#include "render/software.h"

#include "base/containers.h"
#include "render/mask_rows.h"
#include "render/offscreen.h"
#include "render/shade.h"

#include <math.h>
#include <string.h>

// A quad is drawn in patches of whole rows, small enough to stay in the processor's first cache.
enum { PATCH_PIXELS = 4096 };

struct SoftwareRenderer {
    const Kernels *kernels;
    Plan plan;
    Frame frame;
    Frame unshaded;  // the picture before the screen shader
    uint8_t *hidden; // for each pixel, how many masks hide it; made when a mask first needs it
    Pixel patch[PLAN_LARGEST_SIDE + SAMPLE_OVERRUN];
};

SoftwareRenderer *software_create(void) {
    SoftwareRenderer *renderer = NEW(SoftwareRenderer);
    renderer->kernels = kernels_fastest();
    return renderer;
}

void software_destroy(SoftwareRenderer *renderer) {
    if (!renderer) return;
    plan_free(&renderer->plan);
    frame_free(&renderer->frame);
    frame_free(&renderer->unshaded);
    mem_free(renderer->hidden);
    mem_free(renderer);
}

void software_use_kernels(SoftwareRenderer *renderer, const Kernels *kernels) {
    renderer->kernels = kernels;
}

static void blend(SoftwareRenderer *renderer, Box box, const Pixel *source, int source_stride, Pixel tint) {
    int stride = renderer->frame.width;
    Pixel *target = (Pixel *)renderer->frame.pixels + box.top * stride + box.left;
    renderer->kernels->blend(
        &(Blend){target, source, stride, source_stride, box_width(box), box_height(box), tint});
}

// --- Upright quads with no mask or shader

// The top-left texel, if they can all be read where they lie, else NULL.
static const Pixel *unscaled_texels(const RasterQuad *raster, Texels texels) {
    if (!raster_quad_is_unscaled(raster)) return NULL;
    return texels.pixels + (int)raster->v.start * texels.width + (int)raster->u.start;
}

static int texel_row(const RasterQuad *raster, int y) {
    return ramp_texel(&raster->v, ramp_at(&raster->v, 0, y - raster->box.top));
}

// Each row of texels is stretched once, however many rows of pixels show it.
static void paint_stretched(SoftwareRenderer *renderer, const RasterQuad *raster, Texels texels) {
    Box box = raster->box;
    for (Box rows = box; rows.top < box.bottom; rows.top = rows.bottom) {
        rows.bottom = rows.top + 1;
        renderer->kernels->sample(renderer->patch, raster, texels, rows);
        int row = texel_row(raster, rows.top);
        while (rows.bottom < box.bottom && texel_row(raster, rows.bottom) == row) rows.bottom++;
        blend(renderer, rows, renderer->patch, 0, raster->tint);
    }
}

// False if the quad has no quicker way than patches.
static bool paint_upright(SoftwareRenderer *renderer, const RasterQuad *raster, Texels texels) {
    const Pixel *unscaled = unscaled_texels(raster, texels);
    if (unscaled)
        blend(renderer, raster->box, unscaled, texels.width, raster->tint);
    else if (fabsf(raster->v.per_row) < 1)
        paint_stretched(renderer, raster, texels);
    else
        return false;
    return true;
}

// --- Any quad, patch by patch

// Moves `*patch` to the next rows of a box. Start from an empty one at the box's top.
static bool next_patch(Box box, Box *patch) {
    int rows = clamp_int(PATCH_PIXELS / box_width(box), 1, PATCH_PIXELS);
    *patch = (Box){box.left, patch->bottom, box.right, clamp_int(patch->bottom + rows, 0, box.bottom)};
    return patch->top < box.bottom;
}

// Drops the columns where the ramp is out of range on every row, so that a long slanting beam costs about its
// own area and not its box's.
static Box narrowed(Box patch, Box box, const Ramp *ramp) {
    const float margin = 2; // pixels, for rounding
    if (fabsf(ramp->per_column) * box_width(box) < fabsf(ramp->per_row)) return patch;
    float top = ramp_at(ramp, 0, patch.top - box.top), bottom = ramp_at(ramp, 0, patch.bottom - 1 - box.top);
    float from = (ramp->low - fmaxf(top, bottom)) / ramp->per_column;
    float to = (ramp->high - fminf(top, bottom)) / ramp->per_column;
    patch.left = (int)clamp_float(box.left + fminf(from, to) - margin, patch.left, patch.right);
    patch.right = (int)clamp_float(box.left + fmaxf(from, to) + margin, patch.left, patch.right);
    return patch;
}

static uint8_t *hidden_at(SoftwareRenderer *renderer, int x, int y) {
    if (!renderer->hidden) renderer->hidden = mem_zeroed(renderer->frame.height, renderer->frame.width);
    return renderer->hidden + y * renderer->frame.width + x;
}

static void sample(SoftwareRenderer *renderer, const RasterQuad *raster, Texels texels, Box patch) {
    const Pixel *unscaled = unscaled_texels(raster, texels);
    if (!unscaled) {
        renderer->kernels->sample(renderer->patch, raster, texels, patch);
        return;
    }
    Pixel *out = renderer->patch;
    for (int y = patch.top, width = box_width(patch); y < patch.bottom; y++, out += width)
        memcpy(out, unscaled + (y - raster->box.top) * texels.width, width * sizeof *out);
}

// Returns the tint that is still to be applied.
static Pixel fill_patch(SoftwareRenderer *renderer, const RasterQuad *raster, const ShaderFormula *formula,
                        Texels texels, Box patch) {
    if (formula) return shade_patch(renderer->patch, raster, formula, texels, patch);
    sample(renderer, raster, texels, patch);
    return raster->tint;
}

static void erase_hidden(SoftwareRenderer *renderer, Box patch) {
    Pixel *pixels = renderer->patch;
    for (int y = patch.top, width = box_width(patch); y < patch.bottom; y++, pixels += width)
        mask_erase_hidden(pixels, hidden_at(renderer, patch.left, y), width);
}

static void paint_patch(SoftwareRenderer *renderer, const RasterQuad *raster, const ShaderFormula *formula,
                        Texels texels, Box patch) {
    if (!raster->is_upright && box_height(patch) < box_height(raster->box))
        patch = narrowed(narrowed(patch, raster->box, &raster->u), raster->box, &raster->v);
    Pixel tint = fill_patch(renderer, raster, formula, texels, patch);
    if (raster->action == RASTER_QUAD_PAINT_UNHIDDEN) erase_hidden(renderer, patch);
    blend(renderer, patch, renderer->patch, box_width(patch), tint);
}

static void paint(SoftwareRenderer *renderer, const RasterQuad *raster, const ShaderFormula *formula,
                  Texels texels) {
    bool is_plain = raster->is_upright && raster->action == RASTER_QUAD_PAINT && !formula;
    if (is_plain && paint_upright(renderer, raster, texels)) return;
    for (Box patch = {.bottom = raster->box.top}; next_patch(raster->box, &patch);)
        paint_patch(renderer, raster, formula, texels, patch);
}

static void count_mask(SoftwareRenderer *renderer, const RasterQuad *raster, const ShaderFormula *formula,
                       Texels texels) {
    RasterQuad sampled = *raster;
    for (Box patch = {.bottom = raster->box.top}; next_patch(raster->box, &patch);) {
        sampled.tint = fill_patch(renderer, raster, formula, texels, patch);
        const Pixel *shape = renderer->patch;
        for (int y = patch.top, width = box_width(patch); y < patch.bottom; y++, shape += width)
            mask_count(hidden_at(renderer, patch.left, y), shape, width, &sampled);
    }
}

// --- Whole pictures

static void fill_with_black(Frame *frame) {
    int width = frame->width;
    Pixel *first_row = (Pixel *)frame->pixels;
    for (int x = 0; x < width; x++) first_row[x] = PIXEL_BLACK;
    for (int y = 1; y < frame->height; y++) memcpy(first_row + y * width, first_row, width * sizeof(Pixel));
}

// Starts a new picture, and gives the one so far.
static Texels set_picture_aside(SoftwareRenderer *renderer) {
    Frame finished = renderer->frame;
    renderer->frame = renderer->unshaded;
    renderer->unshaded = finished;
    frame_resize(&renderer->frame, finished.width, finished.height);
    fill_with_black(&renderer->frame);
    return (Texels){(const Pixel *)finished.pixels, finished.width, finished.height};
}

static void draw_quad(SoftwareRenderer *renderer, const Plan *plan, const RasterQuad *raster) {
    static const Pixel white = PIXEL_WHITE;
    Texels texels = raster->action == RASTER_QUAD_REPAINT ? set_picture_aside(renderer)
                                                          : texels_of(raster->bitmap, &white);
    const ShaderFormula *formula = raster->formula == DRAW_NONE ? NULL : &plan->formulas[raster->formula];
    if (action_counts_masks(raster->action))
        count_mask(renderer, raster, formula, texels);
    else
        paint(renderer, raster, formula, texels);
}

const Frame *software_draw_plan(SoftwareRenderer *renderer, const Plan *plan) {
    if (plan->width != renderer->frame.width || plan->height != renderer->frame.height) {
        mem_free(renderer->hidden);
        renderer->hidden = NULL;
    }
    frame_resize(&renderer->frame, plan->width, plan->height);
    if (arrlen(plan->mod_draws) > 0 && offscreen_draw(plan, &renderer->frame)) return &renderer->frame;
    if (arrlen(plan->quads) == 0 || !raster_quad_covers_all(plan->quads, plan->width, plan->height))
        fill_with_black(&renderer->frame);
    FOR_EACH (raster, plan->quads) draw_quad(renderer, plan, raster);
    return &renderer->frame;
}

const Frame *software_draw(SoftwareRenderer *renderer, const DrawList *list, const DrawList *overlay) {
    renderer->plan.takes_mod_shaders = offscreen_will_draw(list);
    plan_make(&renderer->plan, list, overlay);
    return software_draw_plan(renderer, &renderer->plan);
}

bool software_save_png(const DrawList *list, const char *real_path, Error *error) {
    SoftwareRenderer *renderer = software_create();
    const Frame *frame = software_draw(renderer, list, NULL);
    bool saved = png_save(real_path, frame->pixels, frame->width, frame->height, error);
    software_destroy(renderer);
    return saved;
}
