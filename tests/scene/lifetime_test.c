#include "studio.h"

TEST(a_held_sprite_stays_usable_after_a_script_removes_it) {
    Studio studio = studio_open();
    Sprite *held = add_square(studio.top, (Vec2){1, 2});
    Handle handle = held->node.handle;
    node_remove(&held->node);
    studio_run(&studio, 2);
    assert_ptr_equal(pool_get(&studio.scene->sprites, handle), held);
    node_set_parent(&held->node, studio.top);
    assert_int_equal(studio.top->child_count, 0);
    sprite_destroy(held);
    studio_run(&studio, 1);
    assert_null(pool_get(&studio.scene->sprites, handle));
    studio_close(&studio);
}

static void count_removal(void *count) {
    ++*(int *)count;
}

TEST(an_owner_is_told_once_when_an_ancestor_goes) {
    static const NodeHooks hooks = {.removed = count_removal};
    Studio studio = studio_open();
    int removals = 0;
    Sprite *parent = add_square(studio.top, (Vec2){0, 0});
    Node *text = node_create_text(&parent->node, (Handle){0, 1}, &hooks, &removals);
    sprite_destroy(parent);
    assert_int_equal(removals, 1);
    node_destroy(text);
    studio_run(&studio, 1);
    assert_int_equal(removals, 1);
    studio_close(&studio);
}

TEST(memory_stays_flat_over_many_waves) {
    Studio studio = studio_open();
    for (int wave = 0; wave < 300; wave++) {
        for (int i = 0; i < 150; i++) {
            Sprite *sprite = bullet_sprite(studio.scene, add_bullet(&studio, (Vec2){0, 0}));
            node_release(&add_square(&sprite->node, (Vec2){0, 0})->node);
        }
        Bar *bar = bar_create(studio.top, (Vec2){0, 0}, (Vec2){9, 9}, NULL);
        bar_release(bar);
        bar_remove(bar);
        bullets_remove_transient(studio.scene);
        studio_run(&studio, 1);
    }
    assert_in_range(studio.scene->sprites.slot_count, 300, 500);
    assert_int_equal(studio.scene->bullets.slot_count, 150);
    assert_int_equal(studio.scene->bars.slot_count, 1);
    assert_in_range(arrcap(studio.scene->stock), 150, 600);
    studio_close(&studio);
}

static Sprite *add_chain(Studio *studio, int length) {
    Sprite *last = add_square(studio->top, (Vec2){50, 50});
    for (int i = 1; i < length; i++) {
        last->mask = MASK_BOX;
        last = sprite_create_letter(&last->node, NULL, (Rect){0, 0, 1, 1}, "a", 0);
        node_release(&last->node);
    }
    return last;
}

TEST(a_very_deep_tree_is_drawn_and_removed_without_recursion) {
    enum { DEPTH = 100000 };
    Studio studio = studio_open();
    add_chain(&studio, DEPTH);
    assert_in_range(studio_draw(&studio), 2, DEPTH);
    assert_int_equal(arrlen(studio.list.masks), DRAW_MOST_NESTED_MASKS);
    node_destroy(studio.top->first_child);
    studio_run(&studio, 1);
    assert_null(scene_next_sprite(studio.scene, NULL));
    assert_int_equal(studio.scene->sprites.count, 100); // the stock of bullets
    studio_close(&studio);
}

TEST(walking_a_deep_tree_too_often_passes_the_work_limit) {
    Studio studio = studio_open();
    studio.context->limits.most[LIMIT_WORK] = 1000;
    Sprite *deepest = add_chain(&studio, 1000);
    for (int frame = 0; frame < 10; frame++) {
        node_screen_position(&deepest->node);
        studio_run(&studio, 1);
    }
    assert_false(studio.context->log.failed);
    for (int i = 0; i < 10; i++) node_screen_position(&deepest->node);
    assert_contains(studio.context->log.failure.message, "work");
    studio_close(&studio);
}

TEST(sprites_and_bullets_stop_at_the_limit_on_objects) {
    Studio studio = studio_open();
    studio.context->limits.most[LIMIT_OBJECTS] = 101;
    add_square(studio.top, (Vec2){0, 0});
    for (int i = 0; i < 100; i++) add_bullet(&studio, (Vec2){0, 0});
    Error error = {0};
    assert_null(sprite_create(studio.top, "square", &error));
    assert_true(error.is_limit);
    assert_null(bullet_create(studio.scene, "square", (Vec2){0, 0}, "", 1, NULL));
    assert_null(bar_create(studio.top, (Vec2){0, 0}, (Vec2){1, 1}, NULL));
    studio_close(&studio);
}

TEST(a_bullet_is_direct_only_while_its_offset_is_its_place_on_the_screen) {
    Studio studio = studio_open();
    Bullet *bullet = add_bullet(&studio, (Vec2){0, 0});
    Node *node = &bullet_sprite(studio.scene, bullet)->node;
    node_set_parent(node, studio.top);
    assert_true(bullet->flags & BULLET_DIRECT);
    bullet->offset = studio.scene->soul_position;
    studio_run(&studio, 2);
    assert_int_equal(studio.hurts, 2);
    node_set_anchor(node, (Vec2){0, 0});
    assert_false(bullet->flags & BULLET_DIRECT);
    node_set_parent(node, layers_find_projectile(studio.scene, ""));
    assert_true(bullet->flags & BULLET_DIRECT);
    node_set_parent(node->parent, &add_square(studio.top, (Vec2){0, 0})->node);
    assert_false(bullet->flags & BULLET_DIRECT);
    studio_close(&studio);
}

static void locate_at_line_7(void *locator, Error *place, Buffer *traceback) {
    (void)locator;
    (void)traceback;
    error_at(place, "Lua/Waves/rain.lua", 7, "here");
}

TEST(origins_are_recorded_only_when_asked_for) {
    Studio studio = studio_open();
    studio.context->log.locate = locate_at_line_7;
    assert_null(add_square(studio.top, (Vec2){0, 0})->origin);
    studio.scene->records_origins = true;
    assert_string_equal(bullet_sprite(studio.scene, add_bullet(&studio, (Vec2){0, 0}))->origin,
                        "Lua/Waves/rain.lua:7");
    studio_close(&studio);
}
