#include "fixture.h"

TEST(a_held_sprite_stays_usable_after_a_script_removes_it) {
    Fixture fixture = fixture_open();
    Sprite *held = add_square(fixture.top, (Vec2){1, 2});
    Handle handle = held->node.handle;
    node_remove(&held->node);
    fixture_run(&fixture, 2);
    assert_ptr_equal(pool_get(&fixture.scene->sprites, handle), held);
    node_set_parent(&held->node, fixture.top);
    assert_int_equal(fixture.top->child_count, 0);
    sprite_destroy(held);
    fixture_run(&fixture, 1);
    assert_null(pool_get(&fixture.scene->sprites, handle));
    fixture_close(&fixture);
}

static void count_removal(void *count) {
    ++*(int *)count;
}

TEST(an_owner_is_told_once_when_an_ancestor_goes) {
    static const NodeHooks hooks = {.removed = count_removal};
    Fixture fixture = fixture_open();
    int removals = 0;
    Sprite *parent = add_square(fixture.top, (Vec2){0, 0});
    Node *text = node_create_text(&parent->node, (Handle){0, 1}, &hooks, &removals);
    sprite_destroy(parent);
    assert_int_equal(removals, 1);
    node_destroy(text);
    fixture_run(&fixture, 1);
    assert_int_equal(removals, 1);
    fixture_close(&fixture);
}

TEST(memory_stays_flat_over_many_waves) {
    Fixture fixture = fixture_open();
    for (int wave = 0; wave < 300; wave++) {
        for (int i = 0; i < 150; i++) {
            Sprite *sprite = bullet_sprite(fixture.scene, add_bullet(&fixture, (Vec2){0, 0}));
            node_release(&add_square(&sprite->node, (Vec2){0, 0})->node);
        }
        Bar *bar = bar_create(fixture.top, (Vec2){0, 0}, (Vec2){9, 9}, NULL);
        bar_release(bar);
        bar_remove(bar);
        bullets_remove_transient(fixture.scene);
        fixture_run(&fixture, 1);
    }
    assert_in_range(fixture.scene->sprites.slot_count, 300, 500);
    assert_int_equal(fixture.scene->bullets.slot_count, 150);
    assert_int_equal(fixture.scene->bars.slot_count, 1);
    assert_in_range(arrcap(fixture.scene->free_list), 150, 600);
    fixture_close(&fixture);
}

static Sprite *add_chain(Fixture *fixture, int length) {
    Sprite *last = add_square(fixture->top, (Vec2){50, 50});
    for (int i = 1; i < length; i++) {
        last->mask = MASK_BOX;
        last = sprite_create_letter(&last->node, NULL, (Rect){0, 0, 1, 1}, "a", 0);
        node_release(&last->node);
    }
    return last;
}

TEST(a_very_deep_tree_is_drawn_and_removed_without_recursion) {
    enum { DEPTH = 100000 };
    Fixture fixture = fixture_open();
    add_chain(&fixture, DEPTH);
    assert_in_range(fixture_draw(&fixture), 2, DEPTH);
    assert_int_equal(arrlen(fixture.list.masks), DRAW_MOST_NESTED_MASKS);
    node_destroy(fixture.top->first_child);
    fixture_run(&fixture, 1);
    assert_null(scene_next_sprite(fixture.scene, NULL));
    assert_int_equal(fixture.scene->sprites.count, 100); // the free list of bullets
    fixture_close(&fixture);
}

TEST(walking_a_deep_tree_too_often_passes_the_work_limit) {
    Fixture fixture = fixture_open();
    fixture.context->limits.most[LIMIT_WORK] = 1000;
    Sprite *deepest = add_chain(&fixture, 1000);
    for (int frame = 0; frame < 10; frame++) {
        node_screen_position(&deepest->node);
        fixture_run(&fixture, 1);
    }
    assert_false(fixture.context->log.failed);
    for (int i = 0; i < 10; i++) node_screen_position(&deepest->node);
    assert_contains(fixture.context->log.failure.message, "work");
    fixture_close(&fixture);
}

TEST(sprites_and_bullets_stop_at_the_limit_on_objects) {
    Fixture fixture = fixture_open();
    fixture.context->limits.most[LIMIT_OBJECTS] = 101;
    add_square(fixture.top, (Vec2){0, 0});
    for (int i = 0; i < 100; i++) add_bullet(&fixture, (Vec2){0, 0});
    Error error = {0};
    assert_null(sprite_create(fixture.top, "square", &error));
    assert_true(error.is_limit);
    assert_null(bullet_create(fixture.scene, "square", (Vec2){0, 0}, "", 1, NULL));
    assert_null(bar_create(fixture.top, (Vec2){0, 0}, (Vec2){1, 1}, NULL));
    fixture_close(&fixture);
}

TEST(a_bullet_is_direct_only_while_its_offset_is_its_place_on_the_screen) {
    Fixture fixture = fixture_open();
    Bullet *bullet = add_bullet(&fixture, (Vec2){0, 0});
    Node *node = &bullet_sprite(fixture.scene, bullet)->node;
    node_set_parent(node, fixture.top);
    assert_true(bullet->flags & BULLET_DIRECT);
    bullet->offset = fixture.scene->soul_position;
    fixture_run(&fixture, 2);
    assert_int_equal(fixture.hurts, 2);
    node_set_anchor(node, (Vec2){0, 0});
    assert_false(bullet->flags & BULLET_DIRECT);
    node_set_parent(node, layers_find_projectile(fixture.scene, ""));
    assert_true(bullet->flags & BULLET_DIRECT);
    node_set_parent(node->parent, &add_square(fixture.top, (Vec2){0, 0})->node);
    assert_false(bullet->flags & BULLET_DIRECT);
    fixture_close(&fixture);
}

static void locate_at_line_7(void *locator, Error *place, Buffer *traceback) {
    (void)locator;
    (void)traceback;
    error_at(place, "Lua/Waves/rain.lua", 7, "here");
}

TEST(call_sites_are_recorded_only_when_asked_for) {
    Fixture fixture = fixture_open();
    fixture.context->log.locate = locate_at_line_7;
    assert_null(add_square(fixture.top, (Vec2){0, 0})->call_site);
    fixture.scene->records_call_sites = true;
    assert_string_equal(bullet_sprite(fixture.scene, add_bullet(&fixture, (Vec2){0, 0}))->call_site,
                        "Lua/Waves/rain.lua:7");
    fixture_close(&fixture);
}
