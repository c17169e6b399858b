#include "fixture.h"

#include "support/fixtures.h"

enum { SQUARE_SIDE = 16 };

#define WHITE 0xFFFFFFFF

Fixture fixture_open(void) {
    test_write("Mod/Lua/Encounters/encounter.lua", "");
    write_png("Mod/Sprites/square.png", SQUARE_SIDE, SQUARE_SIDE, WHITE);
    write_png("Mod/Sprites/bar-px.png", 1, 1, WHITE);
    write_png("Mod/Sprites/UI/Battle/spr_dustcloud_1.png", 1, 1, WHITE);
    Fixture fixture = {.context = context_create(1),
                       .files = files_open(&(FilesOptions){.mod = test_path("Mod")}, NULL)};
    assert_non_null(fixture.files);
    fixture.assets = assets_create(fixture.context, fixture.files);
    fixture.scene = scene_create(fixture.context, fixture.assets);
    fixture.scene->soul_position = (Vec2){320, 160};
    fixture.scene->soul_box = (Rect){316, 156, 8, 8};
    fixture.top = layers_find(fixture.scene, "Top");
    return fixture;
}

void fixture_close(Fixture *fixture) {
    draw_list_free(&fixture->list);
    scene_destroy(fixture->scene);
    assets_destroy(fixture->assets);
    files_close(fixture->files);
    context_destroy(fixture->context);
}

static void count_hurt(void *fixture) {
    ((Fixture *)fixture)->hurts++;
}

void fixture_run(Fixture *fixture, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        context_tick(fixture->context);
        scene_animate(fixture->scene);
        collision_run(fixture->scene, count_hurt, fixture);
        scene_end_frame(fixture->scene);
        scene_collect(fixture->scene);
    }
}

int fixture_draw(Fixture *fixture) {
    scene_draw(fixture->scene, &fixture->list);
    return (int)arrlen(fixture->list.items);
}

uint64_t fixture_digest(const Fixture *fixture) {
    Digest digest = {0};
    scene_digest(fixture->scene, &digest);
    return digest.hash;
}

Sprite *add_square(Node *parent, Vec2 offset) {
    Sprite *sprite = sprite_create(parent, "square", NULL);
    assert_non_null(sprite);
    node_move_to(&sprite->node, offset);
    return sprite;
}

Bullet *add_bullet(Fixture *fixture, Vec2 position) {
    Bullet *bullet = bullet_create(fixture->scene, "square", position, "", ENCOUNTER_SCRIPT, NULL);
    assert_non_null(bullet);
    return bullet;
}
