// The rules of drawing, on pictures small enough to read.
#include "render/sketch.h"

#include <math.h>

static const Color red = {1, 0, 0, 1}, green = {0, 1, 0, 1};

// A picture of 4 by 4 with an image of 2 by 2 in it.
static Sketch square_at(float x, float y) {
    Sketch sketch = sketch_start(4, 4);
    sketch_add(&sketch, quad_of(sketch_image(&sketch, "RG/BW"), x, y));
    return sketch;
}

static DrawQuad *first_quad(Sketch *sketch) {
    return &sketch->list.items[0].quad;
}

static Pixel first_pixel(Sketch *sketch) {
    SoftwareRenderer *renderer = software_create();
    Pixel pixel = frame_pixel(software_draw(renderer, &sketch->list, NULL), 0, 0);
    software_destroy(renderer);
    sketch_free(sketch);
    return pixel;
}

TEST(the_origin_is_at_the_bottom_left) {
    Sketch sketch = square_at(0, 0);
    assert_draws(&sketch, "..../..../RG../BW..");
}

TEST(what_lies_outside_the_picture_is_cut_off) {
    Sketch sketch = square_at(-1, 3);
    assert_draws(&sketch, "W.../..../..../....");
    sketch = square_at(3, -1);
    assert_draws(&sketch, "..../..../..../...R");
}

TEST(a_sprite_on_a_half_pixel_moves_down_and_left_intact) {
    Sketch sketch = square_at(1.5F, 1.5F);
    assert_draws(&sketch, "..../.RG./.BW./....");
}

TEST(a_mirrored_sprite_on_a_half_pixel_is_intact_too) {
    Sketch sketch = square_at(1.5F, 1.5F);
    *first_quad(&sketch) = quad_scaled(*first_quad(&sketch), -1, -1);
    assert_draws(&sketch, "..../.WB./.GR./....");
}

TEST(the_offset_of_text_tips_a_half_pixel_up_and_right) {
    Sketch sketch = square_at(1.51F, 1.51F);
    assert_draws(&sketch, "..RG/..BW/..../....");
}

TEST(float_noise_does_not_tip_a_half_pixel) {
    Sketch sketch = square_at(1.5001F, 1.4999F);
    assert_draws(&sketch, "..../.RG./.BW./....");
}

TEST(scaling_repeats_or_drops_texels) {
    Sketch sketch = square_at(1, 1);
    *first_quad(&sketch) = quad_scaled(*first_quad(&sketch), 2, 2);
    assert_draws(&sketch, "RRGG/RRGG/BBWW/BBWW");

    sketch = sketch_start(2, 1);
    sketch_add(&sketch, quad_scaled(quad_of(sketch_image(&sketch, "RGBW/CMYC"), -1, -0.5F), 0.5F, 0.5F));
    assert_draws(&sketch, "GW");
}

TEST(a_quarter_turn_is_exact_even_on_a_half_pixel) {
    Sketch sketch = square_at(1.5F, 1.5F);
    *first_quad(&sketch) = quad_turned(*first_quad(&sketch), 90);
    assert_draws(&sketch, "..../.GW./.RB./....");
}

TEST(a_slanted_quad_covers_the_pixels_whose_centres_it_holds) {
    Sketch sketch = sketch_start(5, 5);
    sketch_add(&sketch, quad_turned(quad_solid((Rect){1, 1, 3, 3}, red), 45));
    assert_draws(&sketch, "..R../.RRR./RRRRR/.RRR./..R..");
}

TEST(a_long_beam_covers_its_own_area_at_every_angle) {
    SoftwareRenderer *renderer = software_create();
    for (int degrees = 2; degrees < 180; degrees += 11) {
        Sketch sketch = sketch_start(500, 500);
        sketch_add(&sketch, quad_turned(quad_solid((Rect){50, 240, 400, 20}, COLOR_WHITE), degrees));
        const Frame *frame = software_draw(renderer, &sketch.list, NULL);
        int area = 0;
        for (int i = 0; i < 500 * 500; i++) area += frame_pixel(frame, i, 0) == PIXEL_WHITE;
        assert_in_range(area, 400 * 20 - 30, 400 * 20 + 30);
        sketch_free(&sketch);
    }
    software_destroy(renderer);
}

TEST(quads_that_meet_leave_no_seam_and_do_not_overlap) {
    Sketch sketch = sketch_start(64, 1), whole = sketch_start(64, 1);
    const Color faint = {1, 1, 1, 0.5F};
    for (int i = 0; i < 43; i++) sketch_add(&sketch, quad_solid((Rect){i * 1.5F, 0, 1.5F, 1}, faint));
    sketch_add(&whole, quad_solid((Rect){0, 0, 64, 1}, faint));
    SoftwareRenderer *a = software_create(), *b = software_create();
    assert_int_equal(
        frame_differences(software_draw(a, &sketch.list, NULL), software_draw(b, &whole.list, NULL), 0), 0);
    software_destroy(a);
    software_destroy(b);
    sketch_free(&sketch);
    sketch_free(&whole);
}

TEST(a_source_rectangle_counts_from_the_bottom_left) {
    Sketch sketch = sketch_start(4, 1);
    DrawQuad quad = quad_of(sketch_image(&sketch, "RGBW/CMYW"), 0, 0);
    quad.source = (Rect){1, 0, 2, 1};
    quad.up.y = 1;
    sketch_add(&sketch, quad);
    assert_draws(&sketch, "MMYY");
}

TEST(a_source_rectangle_beyond_the_image_repeats_its_edge) {
    Sketch sketch = sketch_start(4, 1);
    DrawQuad quad = quad_of(sketch_image(&sketch, "RG"), 0, 0);
    quad.source = (Rect){-1, 5, 4, 1};
    quad.across.x = 4;
    sketch_add(&sketch, quad);
    assert_draws(&sketch, "RRGG");
}

TEST(a_tint_multiplies_and_clear_texels_show_what_is_behind) {
    Sketch sketch = sketch_start(4, 1);
    sketch_add(&sketch, quad_solid((Rect){0, 0, 4, 1}, green));
    sketch_add(&sketch, quad_of(sketch_image(&sketch, "WC Y"), 0, 0))->quad.tint = (Color){1, 0, 1, 1};
    assert_draws(&sketch, "MBGR");
}

TEST(alpha_blends_without_gamma_and_leaves_the_picture_opaque) {
    Sketch sketch = sketch_start(1, 1);
    sketch_add(&sketch, quad_solid((Rect){0, 0, 1, 1}, red));
    sketch_add(&sketch, quad_solid((Rect){0, 0, 1, 1}, (Color){0, 0, 1, 0.2F}));
    assert_int_equal(first_pixel(&sketch), 0xFF3300CC);
}

static int raster_quads_under_cover(const char *rows, float alpha) {
    Sketch sketch = square_at(0, 0);
    DrawQuad cover = quad_scaled(quad_of(sketch_image(&sketch, rows), 0, 0), 10, 10);
    sketch_add(&sketch, cover)->quad.tint.a = alpha;
    Plan plan = {0};
    plan_make(&plan, &sketch.list, NULL);
    int count = (int)arrlen(plan.quads) - 1;
    plan_free(&plan);
    sketch_free(&sketch);
    return count;
}

TEST(only_an_opaque_backdrop_saves_drawing_what_is_behind) {
    assert_int_equal(raster_quads_under_cover("RG", 1), 0);
    assert_int_equal(raster_quads_under_cover("R ", 1), 1);
    assert_int_equal(raster_quads_under_cover("RG", 0.99F), 1);
}

TEST(a_quad_with_a_number_that_is_not_finite_is_not_drawn) {
    const float bad[] = {NAN, INFINITY, -INFINITY, 3e38F};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Sketch sketch = square_at(bad[i], 0);
        sketch_add(&sketch, quad_solid((Rect){0, 0, 4, bad[i]}, red));
        assert_draws(&sketch, "..../..../..../....");
    }
}

TEST(a_huge_quad_is_drawn_where_it_meets_the_picture) {
    Sketch sketch = sketch_start(4, 1);
    sketch_add(&sketch, quad_turned(quad_solid((Rect){-8e6F, -8e6F, 16e6F, 16e6F}, green), 30));
    sketch_add(&sketch, quad_solid((Rect){-16e6F, -8e6F, 16e6F + 2, 16e6F}, red));
    assert_draws(&sketch, "RRGG");
}

// --- Masks

static void add_masked_strip(Sketch *sketch, int mask, float y, Color color) {
    sketch_add(sketch, quad_solid((Rect){0, y, sketch->list.width, 1}, color))->mask = mask;
}

static Sketch strip_under(DrawMaskKind kind) {
    Sketch sketch = sketch_start(6, 1);
    int mask = sketch_mask(&sketch, quad_of(sketch_image(&sketch, "W WW"), 1, 0), kind, DRAW_NONE);
    add_masked_strip(&sketch, mask, 0, red);
    return sketch;
}

TEST(a_mask_shows_its_box_or_its_shape_or_the_rest) {
    Sketch sketch = strip_under(DRAW_MASK_BOX);
    assert_draws(&sketch, ".RRRR.");
    sketch = strip_under(DRAW_MASK_INSIDE);
    assert_draws(&sketch, ".R.RR.");
    sketch = strip_under(DRAW_MASK_OUTSIDE);
    assert_draws(&sketch, "R.R..R");
}

TEST(a_faint_mask_is_hard_edged_and_an_invisible_one_has_no_shape) {
    Sketch sketch = strip_under(DRAW_MASK_INSIDE);
    sketch.list.masks[0].quad.tint.a = 0.01F;
    assert_draws(&sketch, ".R.RR.");
    sketch = strip_under(DRAW_MASK_INSIDE);
    sketch.list.masks[0].quad.tint.a = 0;
    assert_draws(&sketch, "......");
}

TEST(a_mask_outside_the_picture_hides_all_or_nothing) {
    Sketch sketch = strip_under(DRAW_MASK_INSIDE);
    sketch.list.masks[0].quad.origin.x = 100;
    assert_draws(&sketch, "......");
    sketch = strip_under(DRAW_MASK_OUTSIDE);
    sketch.list.masks[0].quad.origin.x = 100;
    assert_draws(&sketch, "RRRRRR");
}

TEST(nested_masks_intersect_and_each_ends_with_its_items) {
    Sketch sketch = sketch_start(6, 5);
    DrawQuad comb = quad_scaled(quad_of(sketch_image(&sketch, "WW WWW"), 0, 2), 1, 5);
    int outer = sketch_mask(&sketch, comb, DRAW_MASK_INSIDE, DRAW_NONE);
    int hole = sketch_mask(&sketch, quad_solid((Rect){4, 0, 1, 5}, red), DRAW_MASK_OUTSIDE, outer);
    int box = sketch_mask(&sketch, quad_solid((Rect){1, 0, 5, 5}, red), DRAW_MASK_BOX, hole);
    int sibling = sketch_mask(&sketch, quad_solid((Rect){0, 0, 4, 5}, red), DRAW_MASK_INSIDE, outer);
    const int masks[] = {box, hole, sibling, outer, DRAW_NONE};
    for (int row = 0; row < 5; row++) add_masked_strip(&sketch, masks[row], 4 - row, red);
    assert_draws(&sketch, ".R.R.R/RR.R.R/RR.R../RR.RRR/RRRRRR");
}

TEST(masks_nest_to_the_full_depth) {
    Sketch sketch = sketch_start(DRAW_MOST_NESTED_MASKS + 1, 1);
    int mask = DRAW_NONE;
    for (int x = 0; x < DRAW_MOST_NESTED_MASKS; x++)
        mask = sketch_mask(&sketch, quad_solid((Rect){x, 0, 1, 1}, red), DRAW_MASK_OUTSIDE, mask);
    add_masked_strip(&sketch, mask, 0, red);
    assert_draws(&sketch, "................................R");
}

// --- Shaders

static Sketch shaded(const char *rows, DrawShader shader) {
    Sketch sketch = sketch_start(0, 0);
    const Image *image = sketch_image(&sketch, rows);
    draw_list_reset(&sketch.list, image->width, image->height);
    sketch_add(&sketch, quad_of(image, 0, 0))->shader = sketch_shader(&sketch, shader);
    return sketch;
}

TEST(invert_comes_after_the_tint_and_keeps_alpha) {
    Sketch sketch = shaded("RW. ", (DrawShader){.effect = SHADER_INVERT});
    first_quad(&sketch)->tint = (Color){1, 1, 0, 1};
    assert_draws(&sketch, "CBW.");
}

TEST(a_gradient_mixes_its_corners) {
    // The top-left pixel of four is a quarter of the way across and three quarters of the way up.
    DrawShader gradient = {.effect = SHADER_GRADIENT, .corners = {red, COLOR_BLACK, green, {0, 0, 1, 1}}};
    Sketch sketch = shaded("WW/WW", gradient);
    Color color = pixel_to_color(first_pixel(&sketch));
    assert_float_equal(color.r, 3.0 / 16, 0.005);
    assert_float_equal(color.g, 9.0 / 16, 0.005);
    assert_float_equal(color.b, 3.0 / 16, 0.005);
}

TEST(a_wave_shifts_each_row_by_its_sine) {
    // The rows are at v = 3/4 and 1/4, where the sine is -1 and 1; a fifth of the width is one texel.
    DrawShader wave = {.effect = SHADER_WAVE, .rate = 2 * PI, .width = 1, .time = 20 * PI};
    Sketch sketch = shaded("RGBCM/RGBCM", wave);
    assert_draws(&sketch, "RRGBC/GBCMM");
    wave.cuts = true;
    sketch = shaded("RGBCM/RGBCM", wave);
    assert_draws(&sketch, ".RGBC/GBCM.");
}

TEST(the_rotation_shader_turns_anticlockwise_in_pixels) {
    DrawShader rotation = {.effect = SHADER_ROTATION, .degrees = 90, .pivot = {0.5F, 0.5F}, .cuts = true};
    Sketch sketch = shaded("YRGY/YBWY", rotation);
    assert_draws(&sketch, ".GW./.RB.");
}

TEST(each_wrap_mode_fills_what_screen_scale_uncovers) {
    static const char *const wanted[] = {
        [WRAP_CLAMP] = "RRRRRRRGBBBBBBB",
        [WRAP_REPEAT] = "RGBRGBRGBRGBRGB",
        [WRAP_MIRROR] = "RGBBGRRGBBGRRGB",
        [WRAP_MIRROR_ONCE] = "BBBBGRRGBBBBBBB",
    };
    for (WrapMode mode = WRAP_CLAMP; mode <= WRAP_MIRROR_ONCE; mode++) {
        Sketch sketch =
            shaded("RGB", (DrawShader){.effect = SHADER_SCREEN_SCALE, .scale = {0.2F, 1}, .wrap_u = mode});
        sketch.list.width = 15;
        first_quad(&sketch)->across.x = 15;
        assert_draws(&sketch, wanted[mode]);
    }
}

TEST(fit_screen_stretches_from_the_middle) {
    Sketch sketch = shaded("RGBW", (DrawShader){.effect = SHADER_FIT_SCREEN, .width = 1280});
    assert_draws(&sketch, "GGBB");
}

TEST(displacement_moves_both_axes_by_red_and_green) {
    // Black is -256, which at this intensity is a quarter of the image; yellow is about the opposite.
    DrawShader displacement = {.effect = SHADER_DISPLACEMENT, .intensity = 0.625F, .cuts = true};
    Sketch sketch = shaded("..../.RG./.BW./....", displacement);
    assert_draws(&sketch, "..../..../RG../BW..");
    sketch = shaded("..../.RG./.BW./....", displacement);
    sketch.list.shaders[0].map = sketch_image(&sketch, "Y/.");
    assert_draws(&sketch, "..RG/..BW/RG../BW..");
}

TEST(the_screen_shader_leaves_the_overlay_alone) {
    Sketch sketch = sketch_start(3, 1), overlay = sketch_start(3, 1);
    sketch_add(&sketch, quad_solid((Rect){0, 0, 1, 1}, red));
    sketch.list.screen_shader = sketch_shader(&sketch, (DrawShader){.effect = SHADER_INVERT});
    sketch_add(&overlay, quad_solid((Rect){2, 0, 1, 1}, red));

    SoftwareRenderer *renderer = software_create();
    char *text = frame_as_text(software_draw(renderer, &sketch.list, &overlay.list));
    assert_string_equal(text, "CWR");
    free(text);
    software_destroy(renderer);
    sketch_free(&sketch);
    sketch_free(&overlay);
}
