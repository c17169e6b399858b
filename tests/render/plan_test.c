#include "render/sketch.h"

TEST(what_would_be_painted_past_the_cap_is_left_out_but_not_the_overlay) {
    enum { SIDE = 1024, LAYERS_WITHIN_CAP = PLAN_MOST_PIXELS / (SIDE * SIDE) };
    Sketch picture = sketch_start(SIDE, SIDE), overlay = sketch_start(SIDE, SIDE);
    DrawQuad veil = quad_solid((Rect){0, 0, SIDE, SIDE}, (Color){1, 1, 1, 0.5F});
    for (int i = 0; i < 2 * LAYERS_WITHIN_CAP; i++) sketch_add(&picture, veil);
    sketch_add(&overlay, veil);
    Plan plan = {0};
    plan_make(&plan, &picture.list, &overlay.list);
    assert_int_equal(arrlen(plan.strokes), LAYERS_WITHIN_CAP + 1);
    plan_free(&plan);
    sketch_free(&picture);
    sketch_free(&overlay);
}
