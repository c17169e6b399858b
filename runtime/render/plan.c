#include "render/plan.h"

#include "base/containers.h"

#include <string.h>

// A mask that is in force.
typedef struct Level {
    int mask;
    Box clip;        // nothing shows outside this
    int hide_stroke; // an index into the plan's strokes, or DRAW_NONE if the clip does all the work
    bool any_hidden; // by this level's stroke or an outer one's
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

// The stroke is valid until the next is added. NULL if nothing of the quad shows.
static Stroke *add_stroke(Plan *plan, const DrawQuad *quad, Box clip) {
    Stroke *stroke = arraddnptr(plan->strokes, 1);
    if (!stroke_place(stroke, quad, plan->height, clip)) {
        (void)arrpop(plan->strokes);
        return NULL;
    }
    plan->pixels += box_area(stroke->box);
    return stroke;
}

// Neighbours with equal effects share one, so that OpenGL can draw them together.
static int add_effect(Plan *plan, const DrawShader *shader, int width, int height) {
    Effect effect = effect_from_shader(shader, width, height);
    if (arrlen(plan->effects) == 0 ||
        !bytes_equal(&effect, sizeof effect, &arrlast(plan->effects), sizeof effect))
        arrput(plan->effects, effect);
    return (int)arrlen(plan->effects) - 1;
}

// Whether every pixel of its box belongs to its shape, as with the mask of a health bar.
static bool fills_its_box(const Stroke *stroke) {
    return stroke->is_upright && (!stroke->bitmap || stroke->bitmap->is_opaque) &&
           pixel_alpha(stroke->tint) * CHANNEL_FULL > STROKE_MASK_ALPHA;
}

static void apply_shape(Plan *plan, const DrawMask *mask, Level *level) {
    Stroke *stroke = add_stroke(plan, &mask->quad, level->clip);
    if (mask->kind == DRAW_MASK_INSIDE) level->clip = stroke ? stroke->box : (Box){0};
    if (!stroke) return;
    if (mask->kind == DRAW_MASK_INSIDE && fills_its_box(stroke)) {
        (void)arrpop(plan->strokes);
        return;
    }
    stroke->action = STROKE_HIDE;
    stroke->hides_inside = mask->kind == DRAW_MASK_OUTSIDE;
    level->hide_stroke = (int)(stroke - plan->strokes);
    level->any_hidden = plan->may_hide = true;
}

static void push_mask(Planner *planner, int index) {
    const DrawMask *mask = &planner->list->masks[index];
    const Level *outer = &planner->levels[planner->depth];
    Level *level = &planner->levels[++planner->depth];
    *level = (Level){index, outer->clip, DRAW_NONE, outer->any_hidden};
    if (mask->kind == DRAW_MASK_BOX)
        level->clip = stroke_bounds(&mask->quad, planner->plan->height, outer->clip);
    else
        apply_shape(planner->plan, mask, level);
}

static void pop_mask(Planner *planner) {
    int hide_stroke = planner->levels[planner->depth--].hide_stroke;
    if (hide_stroke == DRAW_NONE) return;
    Stroke stroke = planner->plan->strokes[hide_stroke];
    stroke.action = STROKE_UNHIDE;
    arrput(planner->plan->strokes, stroke);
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
static void drop_covered_strokes(Plan *plan) {
    if (!stroke_covers_all(&arrlast(plan->strokes), plan->width, plan->height)) return;
    Stroke cover = arrlast(plan->strokes);
    arrclear(plan->strokes);
    if (cover.tint != PIXEL_BLACK) arrput(plan->strokes, cover); // the picture is black to begin with
    arrclear(plan->effects);
    plan->pixels = 0;
}

static void add_item(Planner *planner, const DrawItem *item) {
    if (item->mask != planner->levels[planner->depth].mask) switch_to_mask(planner, item->mask);
    const Level *level = &planner->levels[planner->depth];
    Stroke *stroke = add_stroke(planner->plan, &item->quad, level->clip);
    if (!stroke) return;
    if (level->any_hidden) stroke->action = STROKE_PAINT_UNHIDDEN;
    if (item->shader != DRAW_NONE) {
        const Bitmap *bitmap = stroke->bitmap;
        stroke->effect = add_effect(planner->plan, &planner->list->shaders[item->shader],
                                    bitmap ? bitmap->width : 1, bitmap ? bitmap->height : 1);
    }
    drop_covered_strokes(planner->plan);
}

static void add_list(Plan *plan, const DrawList *list) {
    Planner planner = {plan, list, {{DRAW_NONE, whole_picture(plan), DRAW_NONE, false}}, 0};
    plan->pixels = 0;
    FOR_EACH (item, list->items)
        if (plan->pixels < PLAN_MOST_PIXELS) add_item(&planner, item);
    switch_to_mask(&planner, DRAW_NONE);
}

static void add_screen_shader(Plan *plan, const DrawShader *shader) {
    Stroke stroke = stroke_repaint(plan->width, plan->height);
    stroke.effect = add_effect(plan, shader, plan->width, plan->height);
    arrput(plan->strokes, stroke);
}

void plan_make(Plan *plan, const DrawList *list, const DrawList *overlay) {
    plan->width = clamp_int(list->width, 1, PLAN_LARGEST_SIDE);
    plan->height = clamp_int(list->height, 1, PLAN_LARGEST_SIDE);
    plan->may_hide = false;
    arrclear(plan->strokes);
    arrclear(plan->effects);
    add_list(plan, list);
    if (list->screen_shader != DRAW_NONE) add_screen_shader(plan, &list->shaders[list->screen_shader]);
    if (overlay) add_list(plan, overlay);
}

void plan_free(Plan *plan) {
    arrfree(plan->strokes);
    arrfree(plan->effects);
}

#define ARRAYS_EQUAL(a, b) bytes_equal(a, arrlenu(a) * sizeof *(a), b, arrlenu(b) * sizeof *(b))

bool plan_equal(const Plan *a, const Plan *b) {
    return a->width == b->width && a->height == b->height && ARRAYS_EQUAL(a->strokes, b->strokes) &&
           ARRAYS_EQUAL(a->effects, b->effects);
}
