// Does at random whatever scripts can do to the tree, and checks after each frame that it is still whole.
#include "fixture.h"
#include "scene/shader.h"

#include <math.h>

typedef struct Shuffle {
    Fixture fixture;
    Random random;
} Shuffle;

static int roll(Shuffle *shuffle, int count) {
    return random_below(&shuffle->random, count);
}

static float any_number(Shuffle *shuffle) {
    static const float odd[] = {0, -1, 1e30F, NAN, INFINITY};
    return roll(shuffle, 20) ? random_between(&shuffle->random, -3, 300) : odd[roll(shuffle, COUNT_OF(odd))];
}

static Vec2 any_vec2(Shuffle *shuffle) {
    float x = any_number(shuffle);
    return (Vec2){x, any_number(shuffle)};
}

static void *any_item(Shuffle *shuffle, const Pool *pool) {
    return pool->slot_count ? pool_at(pool, roll(shuffle, (int)pool->slot_count)) : NULL;
}

static Node *any_node(Shuffle *shuffle) {
    Scene *scene = shuffle->fixture.scene;
    Node *node = any_item(shuffle, roll(shuffle, 8) ? &scene->sprites : &scene->nodes);
    return node && node->life != NODE_GONE ? node : shuffle->fixture.top;
}

static void change_tree(Shuffle *shuffle) {
    Node *node = any_node(shuffle), *other = any_node(shuffle);
    switch (roll(shuffle, 6)) {
    case 0: node_release(&add_square(shuffle->fixture.top, any_vec2(shuffle))->node); break;
    case 1: node_set_index(node, roll(shuffle, 9) - 1); break;
    case 2: node_take_place_of(node, other, roll(shuffle, 2)); break;
    default: node_set_parent(node, other);
    }
}

static void change_sprite(Shuffle *shuffle) {
    static const char *const frames[] = {"square", "bar-px"};
    Scene *scene = shuffle->fixture.scene;
    Sprite *sprite = node_as_sprite(any_node(shuffle));
    if (!sprite) return;
    switch (roll(shuffle, 10)) {
    case 0: sprite_set_scale(sprite, vec2_scale(any_vec2(shuffle), 0.01F)); break;
    case 1: sprite_set_rotation(sprite, any_number(shuffle)); break;
    case 2: node_set_anchor(&sprite->node, any_vec2(shuffle)); break;
    case 3: sprite->mask = roll(shuffle, MASK_INVERTED_STENCIL + 1); break;
    case 4: animation_start(sprite, frames, 2, any_number(shuffle) / 1000, "", NULL); break;
    case 5: animation_set_loop_mode(sprite, roll(shuffle, LOOP_ONE_SHOT_EMPTY + 1)); break;
    case 6:
        shader_use_built_in(pool_get(&scene->shaders, shader_of_sprite(scene, sprite)), "Wave", NULL);
        break;
    case 7: dust_create(sprite); break;
    default: sprite_remove(sprite, NULL);
    }
}

static void change_bullet(Shuffle *shuffle) {
    Scene *scene = shuffle->fixture.scene;
    Bullet *bullet = any_item(shuffle, &scene->bullets);
    switch (bullet ? roll(shuffle, 4) : 0) {
    case 0: add_bullet(&shuffle->fixture, any_vec2(shuffle)); break;
    case 1: bullet_remove(scene, bullet); break;
    case 2: collision_choose_mode(bullet, roll(shuffle, 2)); break;
    default: bullet_move_to(scene, bullet, scene->soul_position, NULL);
    }
}

static void change_bar(Shuffle *shuffle) {
    Bar *bar = any_item(shuffle, &shuffle->fixture.scene->bars);
    switch (bar ? roll(shuffle, 6) : 0) {
    case 0: bar_release(bar_create(shuffle->fixture.top, any_vec2(shuffle), (Vec2){20, 5}, NULL)); break;
    case 1: bar_add_outline(bar, 2, COLOR_BLACK, NULL); break;
    case 2: bar_remove_outline(bar); break;
    case 3: bar_glide(bar, any_number(shuffle), 0, roll(shuffle, 9) - 1); break;
    case 4: bar_resize(bar, (Vec2){9, 9}, true); break;
    default: bar_remove(bar);
    }
}

static void check_children(const Node *node) {
    int count = 0;
    for (const Node *child = node->first_child; child; child = child->next, count++) {
        assert_ptr_equal(child->parent, node);
        assert_ptr_equal(child->next ? child->next->previous : node->last_child, child);
    }
    assert_int_equal(count, node->child_count);
    count = 0;
    for (const Node *child = node->first_child; child && child->rank; child = child->next, count++) {
        assert_int_equal(node_index(child), count);
        assert_ptr_equal(node_child(node, count), child);
    }
}

// Every node that is not gone must be reachable from the root, and every bullet where it says that it is.
static void check_scene(const Scene *scene) {
    int unseen = 0;
    for (const Node *node = scene->root; node; node = node_next(node, scene->root), unseen--)
        check_children(node);
    const Pool *pools[] = {&scene->nodes, &scene->sprites};
    for (size_t i = 0; i < COUNT_OF(pools); i++)
        for (uint32_t slot = 0; slot < pools[i]->slot_count; slot++) {
            const Node *node = pool_at(pools[i], slot);
            unseen += node && node->life != NODE_GONE;
        }
    assert_int_equal(unseen, 0);
    const Bullet *bullet;
    for (uint32_t at = 0; (bullet = bullets_next(scene, &at));)
        assert_ptr_equal(bullet_sprite(scene, bullet)->node.offset, &bullet->offset);
}

static uint64_t shuffle_scene(uint64_t seed, Profile profile, bool draws) {
    static void (*const changes[])(Shuffle *) = {change_tree,   change_tree,   change_sprite,
                                                 change_bullet, change_bullet, change_bar};
    Shuffle shuffle = {fixture_open(), {seed}};
    shuffle.fixture.context->profile = profile;
    for (int frame = 0; frame < 150; frame++) {
        for (int i = 0; i < 60; i++) changes[roll(&shuffle, COUNT_OF(changes))](&shuffle);
        fixture_run(&shuffle.fixture, 1);
        check_scene(shuffle.fixture.scene);
        if (draws && frame % 30 == 0) fixture_draw(&shuffle.fixture);
    }
    uint64_t digest = fixture_digest(&shuffle.fixture);
    fixture_close(&shuffle.fixture);
    return digest;
}

TEST(random_changes_keep_the_tree_whole_and_drawing_changes_nothing) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Profile profile = seed % 2 ? PROFILE_UNITALE : PROFILE_CYF;
        assert_int_equal(shuffle_scene(seed, profile, true), shuffle_scene(seed, profile, false));
    }
}
