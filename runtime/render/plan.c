#include "render/plan.h"

#include "base/containers.h"

#include <string.h>

// A mask that is in force.
typedef struct Level {
    int mask;
    Box clip;        // nothing shows outside this
    int hiding_quad; // an index into the plan's quads, or DRAW_NONE if the clip does all the work
    bool any_hidden; // by this level's quad or an outer one's
} Level;

typedef struct Planner {
    Plan *plan;
    const DrawList *list;
    Level levels[1 + DRAW_MOST_NESTED_MASKS]; // the first is the bare picture
    int depth;
} Planner;

static bool bytes_equal(const void *a, size_t a_length, const void *b, size_t b_length) {
    return a_length == b_length && (a_length == 0 || memcmp(a, b, a_length) == 0);
}

static Box whole_picture(const Plan *plan) {
    return (Box){0, 0, plan->width, plan->height};
}

// The quad is valid until the next is added. NULL if nothing of the quad shows.
static RasterQuad *add_quad(Plan *plan, const DrawQuad *quad, Box clip) {
    RasterQuad *raster = arraddnptr(plan->quads, 1);
    if (!raster_quad_place(raster, quad, plan->height, clip)) {
        (void)arrpop(plan->quads);
        return NULL;
    }
    plan->pixels += box_area(raster->box);
    return raster;
}

// Neighbours with equal formulas share one, so that OpenGL can draw them together.
static int add_formula(Plan *plan, const DrawShader *shader, int width, int height) {
    ShaderFormula formula = formula_from_shader(shader, width, height);
    if (arrlen(plan->formulas) == 0 ||
        !bytes_equal(&formula, sizeof formula, &arrlast(plan->formulas), sizeof formula))
        arrput(plan->formulas, formula);
    return (int)arrlen(plan->formulas) - 1;
}

// Whether every pixel of its box belongs to its shape, as with the mask of a health bar.
static bool fills_its_box(const RasterQuad *raster) {
    return raster->is_upright && (!raster->bitmap || raster->bitmap->is_opaque) &&
           pixel_alpha(raster->tint) * CHANNEL_FULL > RASTER_QUAD_MASK_ALPHA;
}

static void apply_shape(Plan *plan, const DrawMask *mask, Level *level) {
    RasterQuad *raster = add_quad(plan, &mask->quad, level->clip);
    if (mask->kind == DRAW_MASK_INSIDE) level->clip = raster ? raster->box : (Box){0};
    if (!raster) return;
    if (mask->kind == DRAW_MASK_INSIDE && fills_its_box(raster)) {
        (void)arrpop(plan->quads);
        return;
    }
    raster->action = RASTER_QUAD_HIDE;
    raster->hides_inside = mask->kind == DRAW_MASK_OUTSIDE;
    level->hiding_quad = (int)(raster - plan->quads);
    level->any_hidden = plan->may_hide = true;
}

static void push_mask(Planner *planner, int index) {
    const DrawMask *mask = &planner->list->masks[index];
    const Level *outer = &planner->levels[planner->depth];
    Level *level = &planner->levels[++planner->depth];
    *level = (Level){index, outer->clip, DRAW_NONE, outer->any_hidden};
    if (mask->kind == DRAW_MASK_BOX)
        level->clip = raster_quad_bounds(&mask->quad, planner->plan->height, outer->clip);
    else
        apply_shape(planner->plan, mask, level);
}

static void pop_mask(Planner *planner) {
    int hiding_quad = planner->levels[planner->depth--].hiding_quad;
    if (hiding_quad == DRAW_NONE) return;
    RasterQuad raster = planner->plan->quads[hiding_quad];
    raster.action = RASTER_QUAD_UNHIDE;
    arrput(planner->plan->quads, raster);
}

// Puts a mask and those around it in force, and no others. An outer mask always has the lower index, so of
// the two innermost ones, the higher cannot be shared.
static void switch_to_mask(Planner *planner, int mask) {
    int missing[DRAW_MOST_NESTED_MASKS], count = 0;
    while (mask != planner->levels[planner->depth].mask && count < DRAW_MOST_NESTED_MASKS) {
        if (mask < planner->levels[planner->depth].mask) {
            pop_mask(planner);
        } else {
            missing[count++] = mask;
            mask = planner->list->masks[mask].outer;
        }
    }
    while (count > 0 && planner->depth < DRAW_MOST_NESTED_MASKS) push_mask(planner, missing[--count]);
}

// Many mods hide the whole interface behind a backdrop, or fade to black over a busy scene.
static void drop_covered_quads(Plan *plan) {
    if (!raster_quad_covers_all(&arrlast(plan->quads), plan->width, plan->height)) return;
    RasterQuad cover = arrlast(plan->quads);
    arrclear(plan->quads);
    if (cover.tint != PIXEL_BLACK) arrput(plan->quads, cover); // the picture is black to begin with
    arrclear(plan->formulas);
    plan->pixels = 0;
}

static void add_item(Planner *planner, const DrawItem *item) {
    if (item->mask != planner->levels[planner->depth].mask) switch_to_mask(planner, item->mask);
    const Level *level = &planner->levels[planner->depth];
    RasterQuad *raster = add_quad(planner->plan, &item->quad, level->clip);
    if (!raster) return;
    if (level->any_hidden) raster->action = RASTER_QUAD_PAINT_UNHIDDEN;
    if (item->shader != DRAW_NONE) {
        const Bitmap *bitmap = raster->bitmap;
        raster->formula = add_formula(planner->plan, &planner->list->shaders[item->shader],
                                      bitmap ? bitmap->width : 1, bitmap ? bitmap->height : 1);
    }
    drop_covered_quads(planner->plan);
}

static void add_list(Plan *plan, const DrawList *list) {
    Planner planner = {plan, list, {{DRAW_NONE, whole_picture(plan), DRAW_NONE, false}}, 0};
    plan->pixels = 0;
    FOR_EACH (item, list->items)
        if (plan->pixels < PLAN_MOST_PIXELS) add_item(&planner, item);
    switch_to_mask(&planner, DRAW_NONE);
}

static void add_screen_shader(Plan *plan, const DrawShader *shader) {
    RasterQuad raster = raster_quad_repaint(plan->width, plan->height);
    raster.formula = add_formula(plan, shader, plan->width, plan->height);
    arrput(plan->quads, raster);
}

void plan_make(Plan *plan, const DrawList *list, const DrawList *overlay) {
    plan->width = clamp_int(list->width, 1, PLAN_LARGEST_SIDE);
    plan->height = clamp_int(list->height, 1, PLAN_LARGEST_SIDE);
    plan->may_hide = false;
    arrclear(plan->quads);
    arrclear(plan->formulas);
    add_list(plan, list);
    if (list->screen_shader != DRAW_NONE) add_screen_shader(plan, &list->shaders[list->screen_shader]);
    if (overlay) add_list(plan, overlay);
}

void plan_free(Plan *plan) {
    arrfree(plan->quads);
    arrfree(plan->formulas);
}

#define ARRAYS_EQUAL(a, b) bytes_equal(a, arrlenu(a) * sizeof *(a), b, arrlenu(b) * sizeof *(b))

bool plan_equal(const Plan *a, const Plan *b) {
    return a->width == b->width && a->height == b->height && ARRAYS_EQUAL(a->quads, b->quads) &&
           ARRAYS_EQUAL(a->formulas, b->formulas);
}
