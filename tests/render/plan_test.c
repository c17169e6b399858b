#include "render/sketch.h"

static int count_raster_quads(Sketch *sketch) {
    Plan plan = {0};
    plan_make(&plan, &sketch->list, NULL);
    int count = (int)arrlen(plan.quads);
    plan_free(&plan);
    return count;
}

TEST(a_black_backdrop_is_not_painted) {
    Sketch sketch = sketch_start(2, 1);
    sketch_add(&sketch, quad_solid((Rect){0, 0, 1, 1}, COLOR_RED));
    sketch_add(&sketch, quad_solid((Rect){0, 0, 2, 1}, COLOR_BLACK));
    sketch_add(&sketch, quad_solid((Rect){1, 0, 1, 1}, COLOR_GREEN));
    assert_int_equal(count_raster_quads(&sketch), 1);
    assert_draws(&sketch, ".G");
}

static Sketch masked_by(const char *shape, float alpha) {
    Sketch sketch = sketch_start(4, 1);
    DrawQuad quad = quad_of(sketch_image(&sketch, shape), 1, 0);
    quad.tint.a = alpha;
    int mask = sketch_mask(&sketch, quad, DRAW_MASK_INSIDE, DRAW_NONE);
    sketch_add(&sketch, quad_solid((Rect){0, 0, 4, 1}, COLOR_RED))->mask = mask;
    return sketch;
}

TEST(a_mask_that_fills_its_box_only_clips) {
    Sketch solid = masked_by("WW", 0.01F), holed = masked_by(" W", 1), clear = masked_by("WW", 0);
    assert_int_equal(count_raster_quads(&solid), 1);
    assert_draws(&solid, ".RR.");
    assert_draws(&holed, "..R.");
    assert_draws(&clear, "....");
}

TEST(what_would_be_painted_past_the_cap_is_left_out_but_not_the_overlay) {
    enum { SIDE = 1024, LAYERS_WITHIN_CAP = PLAN_MOST_PIXELS / (SIDE * SIDE) };
    Sketch picture = sketch_start(SIDE, SIDE), overlay = sketch_start(SIDE, SIDE);
    DrawQuad veil = quad_solid((Rect){0, 0, SIDE, SIDE}, (Color){1, 1, 1, 0.5F});
    for (int i = 0; i < 2 * LAYERS_WITHIN_CAP; i++) sketch_add(&picture, veil);
    sketch_add(&overlay, veil);
    Plan plan = {0};
    plan_make(&plan, &picture.list, &overlay.list);
    assert_int_equal(arrlen(plan.quads), LAYERS_WITHIN_CAP + 1);
    plan_free(&plan);
    sketch_free(&picture);
    sketch_free(&overlay);
}
