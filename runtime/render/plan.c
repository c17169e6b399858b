#include "render/plan.h"

#include "base/containers.h"

#include <string.h>

// A mask that is in force.
typedef struct Level {
    int mask;
    Box clip;        // nothing shows outside this
    int hiding_quad; // an index into the plan's quads, or DRAW_NONE if the clip does all the work
    int hiding_draw; // likewise into its mod_draws
    bool any_hidden; // by this level or an outer one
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

static void apply_shader(Planner *planner, RasterQuad *raster, int index, bool is_mask) {
    if (index == DRAW_NONE || planner->list->shaders[index].effect == SHADER_NONE) return;
    DrawShader shader = planner->list->shaders[index];
    if (is_mask) shader.cuts = false; // CYF's shaders settle a mask's shape before they cut
    const Bitmap *bitmap = raster->bitmap;
    raster->formula =
        add_formula(planner->plan, &shader, bitmap ? bitmap->width : 1, bitmap ? bitmap->height : 1);
}

// A mod's shader needs the whole image in one texture.
static bool uses_mod_shader(const Planner *planner, int index, const Image *image) {
    return index != DRAW_NONE && planner->plan->takes_mod_shaders && planner->list->shaders[index].from_mod &&
           (!image || max_int(image->bitmap->width, image->bitmap->height) <= PLAN_LARGEST_SIDE);
}

// It is valid until the next is added.
static ModDraw *add_mod_draw(Plan *plan, ModDraw draw) {
    draw.quads_before = (int)arrlen(plan->quads);
    plan->pixels += mod_draw_cost(&draw);
    arrput(plan->mod_draws, draw);
    return &arrlast(plan->mod_draws);
}

// Whether every pixel of its box belongs to its shape, as with the mask of a health bar.
static bool fills_its_box(const RasterQuad *raster) {
    return raster->is_upright && raster->formula == DRAW_NONE &&
           (!raster->bitmap || raster->bitmap->is_opaque) &&
           pixel_alpha(raster->tint) * CHANNEL_FULL > RASTER_QUAD_MASK_ALPHA;
}

static void apply_shape(Planner *planner, const DrawMask *mask, Level *level) {
    Plan *plan = planner->plan;
    RasterQuad *raster = add_quad(plan, &mask->quad, level->clip);
    if (mask->kind == DRAW_MASK_INSIDE) level->clip = raster ? raster->box : (Box){0};
    if (!raster) return;
    apply_shader(planner, raster, (int)mask->shader, true);
    if (mask->kind == DRAW_MASK_INSIDE && fills_its_box(raster)) {
        (void)arrpop(plan->quads);
        return;
    }
    raster->action = RASTER_QUAD_HIDE;
    raster->hides_inside = mask->kind == DRAW_MASK_OUTSIDE;
    level->hiding_quad = (int)(raster - plan->quads);
    level->any_hidden = plan->may_hide = true;
}

// The shader may move the shape anywhere, so the clip stays as it is.
static void apply_shaded_shape(Planner *planner, const DrawMask *mask, Level *level) {
    Plan *plan = planner->plan;
    level->hiding_draw = (int)arrlen(plan->mod_draws);
    level->any_hidden = plan->may_hide = true;
    ModDraw draw =
        mod_draw_make(planner->list, (int)mask->shader, &mask->quad, level->clip, RASTER_QUAD_HIDE);
    add_mod_draw(plan, draw)->hides_inside = mask->kind == DRAW_MASK_OUTSIDE;
}

static void push_mask(Planner *planner, int index) {
    const DrawMask *mask = &planner->list->masks[index];
    const Level *outer = &planner->levels[planner->depth];
    Level *level = &planner->levels[++planner->depth];
    *level = (Level){index, outer->clip, DRAW_NONE, DRAW_NONE, outer->any_hidden};
    if (mask->kind == DRAW_MASK_BOX)
        level->clip = raster_quad_bounds(&mask->quad, planner->plan->height, outer->clip);
    else if (uses_mod_shader(planner, (int)mask->shader, mask->quad.image))
        apply_shaded_shape(planner, mask, level);
    else
        apply_shape(planner, mask, level);
}

static void pop_mask(Planner *planner) {
    Plan *plan = planner->plan;
    const Level *level = &planner->levels[planner->depth--];
    if (level->hiding_draw != DRAW_NONE)
        add_mod_draw(plan, plan->mod_draws[level->hiding_draw])->action = RASTER_QUAD_UNHIDE;
    if (level->hiding_quad == DRAW_NONE) return;
    RasterQuad raster = plan->quads[level->hiding_quad];
    raster.action = RASTER_QUAD_UNHIDE;
    arrput(plan->quads, raster);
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

// Many mods hide the whole interface behind a backdrop, or fade to black over a busy scene. But a mod's
// shader may have grabbed what is covered, or left its depth.
static void drop_covered_quads(Plan *plan) {
    if (!raster_quad_covers_all(&arrlast(plan->quads), plan->width, plan->height) ||
        arrlen(plan->mod_draws) > 0)
        return;
    RasterQuad cover = arrlast(plan->quads);
    arrclear(plan->quads);
    if (cover.tint != PIXEL_BLACK) arrput(plan->quads, cover); // the picture is black to begin with
    arrclear(plan->formulas);
    plan->pixels = 0;
}

static void add_item(Planner *planner, const DrawItem *item) {
    if (item->mask != planner->levels[planner->depth].mask) switch_to_mask(planner, item->mask);
    const Level *level = &planner->levels[planner->depth];
    RasterAction action = level->any_hidden ? RASTER_QUAD_PAINT_UNHIDDEN : RASTER_QUAD_PAINT;
    if (uses_mod_shader(planner, item->shader, item->quad.image)) {
        add_mod_draw(planner->plan,
                     mod_draw_make(planner->list, item->shader, &item->quad, level->clip, action));
        return;
    }
    RasterQuad *raster = add_quad(planner->plan, &item->quad, level->clip);
    if (!raster) return;
    raster->action = action;
    apply_shader(planner, raster, item->shader, false);
    drop_covered_quads(planner->plan);
}

static void add_screen_shader(Planner *planner) {
    Plan *plan = planner->plan;
    const DrawList *list = planner->list;
    if (list->screen_shader == DRAW_NONE) return;
    if (uses_mod_shader(planner, list->screen_shader, NULL)) {
        DrawQuad quad = {
            .across = {(float)plan->width, 0}, .up = {0, (float)plan->height}, .tint = COLOR_WHITE};
        add_mod_draw(
            plan, mod_draw_make(list, list->screen_shader, &quad, whole_picture(plan), RASTER_QUAD_REPAINT));
    } else if (list->shaders[list->screen_shader].effect != SHADER_NONE) {
        RasterQuad raster = raster_quad_repaint(plan->width, plan->height);
        raster.formula = add_formula(plan, &list->shaders[list->screen_shader], plan->width, plan->height);
        arrput(plan->quads, raster);
    }
}

static void add_list(Planner *planner, const DrawList *list) {
    planner->list = list;
    planner->plan->pixels = 0;
    FOR_EACH (item, list->items)
        if (planner->plan->pixels < PLAN_MOST_PIXELS) add_item(planner, item);
    switch_to_mask(planner, DRAW_NONE);
}

void plan_make(Plan *plan, const DrawList *list, const DrawList *overlay) {
    plan->width = clamp_int(list->width, 1, PLAN_LARGEST_SIDE);
    plan->height = clamp_int(list->height, 1, PLAN_LARGEST_SIDE);
    plan->may_hide = false;
    arrclear(plan->quads);
    arrclear(plan->formulas);
    arrclear(plan->mod_draws);
    Planner planner = {.plan = plan,
                       .levels = {{DRAW_NONE, whole_picture(plan), DRAW_NONE, DRAW_NONE, false}}};
    add_list(&planner, list);
    add_screen_shader(&planner);
    if (overlay) add_list(&planner, overlay);
}

void plan_free(Plan *plan) {
    arrfree(plan->quads);
    arrfree(plan->formulas);
    arrfree(plan->mod_draws);
}

#define ARRAYS_EQUAL(a, b) bytes_equal(a, arrlenu(a) * sizeof *(a), b, arrlenu(b) * sizeof *(b))

bool plan_equal(const Plan *a, const Plan *b) {
    return a->width == b->width && a->height == b->height && ARRAYS_EQUAL(a->quads, b->quads) &&
           ARRAYS_EQUAL(a->formulas, b->formulas) && ARRAYS_EQUAL(a->mod_draws, b->mod_draws);
}
