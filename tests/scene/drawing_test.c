#include "fixture.h"
#include "scene/painter.h"
#include "scene/shader.h"

#include <math.h>

static void assert_vec2(Vec2 got, float x, float y) {
    assert_near(got.x, x);
    assert_near(got.y, y);
}

TEST(a_quad_has_the_camera_and_the_view_size_applied) {
    Fixture fixture = fixture_open();
    Sprite *sprite = add_square(fixture.top, (Vec2){100, 50});
    sprite_set_rotation(sprite, 90);
    sprite->color = (Color){2, -1, NAN, 0.5F};
    fixture.scene->camera = (Camera){.position = {10, 0}, .width = 801, .height = 480};
    assert_int_equal(fixture_draw(&fixture), 1);
    DrawQuad quad = fixture.list.items[0].quad;
    assert_int_equal(fixture.list.width, 801);
    assert_vec2(quad.origin, 108 - 10 + 81, 42);
    assert_vec2(quad.across, 0, 16);
    assert_vec2(quad.up, -16, 0);
    assert_memory_equal(&quad.tint, (&(Color){1, 0, 0, 0.5F}), sizeof(Color));
    fixture_close(&fixture);
}

TEST(wide_fullscreen_fills_the_monitor) {
    Fixture fixture = fixture_open();
    fixture.context->desktop =
        (Desktop){.monitor_width = 2000, .monitor_height = 1000, .wide_fullscreen = true};
    fixture_draw(&fixture);
    assert_int_equal(fixture.list.width, 640);
    fixture.context->desktop.fullscreen = true;
    fixture_draw(&fixture);
    assert_int_equal(fixture.list.width, 960);
    fixture_close(&fixture);
}

TEST(what_cannot_be_seen_is_left_out) {
    Fixture fixture = fixture_open();
    add_square(fixture.top, (Vec2){-8, 50});
    add_square(fixture.top, (Vec2){NAN, 50});
    sprite_set_scale(add_square(fixture.top, (Vec2){50, 50}), (Vec2){1e30F, 1});
    add_square(fixture.top, (Vec2){50, 50})->color.a = 0;
    node_remove(&add_square(fixture.top, (Vec2){50, 50})->node);
    Sprite *hidden = add_square(fixture.top, (Vec2){50, 50}),
           *blank = add_square(fixture.top, (Vec2){50, 50});
    hidden->node.is_hidden = blank->is_blank = true;
    add_square(&hidden->node, (Vec2){0, 0});
    Sprite *shown = add_square(&blank->node, (Vec2){0, 0});
    assert_int_equal(fixture_draw(&fixture), 1);
    assert_ptr_equal(fixture.list.items[0].node, &shown->node);
    fixture_close(&fixture);
}

TEST(only_drawn_leaves_out_the_rest_and_the_screen_shader) {
    Fixture fixture = fixture_open();
    Sprite *parent = add_square(fixture.top, (Vec2){50, 50});
    fixture.scene->only_drawn = &add_square(&parent->node, (Vec2){8, 8})->node;
    assert_true(
        shader_use_built_in(pool_get(&fixture.scene->shaders, fixture.scene->screen_shader), "Invert", NULL));
    assert_int_equal(fixture_draw(&fixture), 1);
    assert_vec2(fixture.list.items[0].quad.origin, 50, 50);
    assert_int_equal(fixture.list.screen_shader, DRAW_NONE);
    fixture_close(&fixture);
}

TEST(a_stand_in_is_drawn_at_the_sprites_own_size) {
    Fixture fixture = fixture_open();
    Sprite *sprite = add_square(fixture.top, (Vec2){50, 50});
    sprite->stand_in = assets_image(fixture.assets, "bar-px", NULL);
    fixture_draw(&fixture);
    assert_ptr_equal(fixture.list.items[0].quad.image, sprite->stand_in);
    assert_near(fixture.list.items[0].quad.source.width, 1);
    assert_vec2(fixture.list.items[0].quad.across, 16, 0);
    fixture_close(&fixture);
}

static void paint_dot(void *owner, Painter *painter) {
    (void)owner;
    painter_draw(painter, NULL, (Rect){0}, (Rect){1, 1, 2, 2}, COLOR_WHITE);
}

TEST(an_inverted_mask_is_not_inverted_for_text) {
    static const NodeHooks hooks = {.paint = paint_dot};
    Fixture fixture = fixture_open();
    Sprite *mask = add_square(fixture.top, (Vec2){50, 50});
    mask->mask = MASK_INVERTED_STENCIL;
    add_square(&mask->node, (Vec2){0, 0});
    node_create_text(&mask->node, (Handle){0, 1}, &hooks, NULL)->stretch = (Vec2){2, 3};
    assert_int_equal(fixture_draw(&fixture), 2);
    const DrawItem *items = fixture.list.items;
    assert_int_equal(fixture.list.masks[items[0].mask].kind, DRAW_MASK_OUTSIDE);
    assert_int_equal(fixture.list.masks[items[1].mask].kind, DRAW_MASK_INSIDE);
    assert_vec2(items[1].quad.origin, 52, 53);
    fixture_close(&fixture);
}

TEST(a_click_finds_the_frontmost_sprite_that_its_mask_shows) {
    Fixture fixture = fixture_open();
    Sprite *back = add_square(fixture.top, (Vec2){50, 50}), *front = add_square(&back->node, (Vec2){10, 0});
    back->mask = MASK_BOX;
    fixture_draw(&fixture);
    assert_ptr_equal(draw_list_item_at(&fixture.list, (Vec2){45, 50})->node, &back->node);
    assert_ptr_equal(draw_list_item_at(&fixture.list, (Vec2){55, 50})->node, &front->node);
    assert_null(draw_list_item_at(&fixture.list, (Vec2){65, 50}));
    fixture_close(&fixture);
}

TEST(dust_starts_as_the_picture_and_needs_no_pixels_until_drawn) {
    Fixture fixture = fixture_open();
    Sprite *sprite = add_square(fixture.top, (Vec2){50, 50});
    dust_create(sprite);
    assert_null(sprite->image->bitmap->pixels);
    assert_int_equal(fixture_draw(&fixture), 16 * 16);
    assert_vec2(fixture.list.items[0].quad.origin, 42, 42);
    fixture_run(&fixture, 60);
    uint64_t before = fixture_digest(&fixture);
    assert_in_range(fixture_draw(&fixture), 5 * 16, 9 * 16); // the rows that live longer than a second
    assert_int_equal(fixture_digest(&fixture), before);
    fixture_run(&fixture, 50);
    assert_int_equal(fixture.top->child_count, 1);
    fixture_close(&fixture);
}

TEST(a_spared_sprite_puffs_ten_clouds_for_a_moment) {
    Fixture fixture = fixture_open();
    dust_puff(add_square(fixture.top, (Vec2){320, 240}));
    fixture_run(&fixture, 47);
    assert_int_equal(fixture_draw(&fixture), 1 + 10);
    fixture_run(&fixture, 2);
    assert_int_equal(fixture_draw(&fixture), 1);
    fixture_close(&fixture);
}

TEST(the_digest_follows_what_is_shown) {
    Fixture fixture = fixture_open();
    Sprite *sprite = add_square(fixture.top, (Vec2){50, 50});
    uint64_t first = fixture_digest(&fixture);
    sprite->color.g = 0;
    assert_int_not_equal(fixture_digest(&fixture), first);
    sprite->color.g = 1;
    assert_int_equal(fixture_digest(&fixture), first);
    node_move_to(&sprite->node, (Vec2){50, 51});
    assert_int_not_equal(fixture_digest(&fixture), first);
    fixture_close(&fixture);
}
