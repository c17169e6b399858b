#include "studio.h"

#include "support/fixtures.h"

enum { SQUARE_SIDE = 16 };

#define WHITE 0xFFFFFFFF

Studio studio_open(void) {
    test_write("Mod/Lua/Encounters/encounter.lua", "");
    write_png("Mod/Sprites/square.png", SQUARE_SIDE, SQUARE_SIDE, WHITE);
    write_png("Mod/Sprites/bar-px.png", 1, 1, WHITE);
    write_png("Mod/Sprites/UI/Battle/spr_dustcloud_1.png", 1, 1, WHITE);
    Studio studio = {.context = context_create(1),
                     .files = files_open(&(FilesOptions){.mod = test_path("Mod")}, NULL)};
    assert_non_null(studio.files);
    studio.assets = assets_create(studio.context, studio.files);
    studio.scene = scene_create(studio.context, studio.assets);
    studio.scene->soul_position = (Vec2){320, 160};
    studio.scene->soul_box = (Rect){316, 156, 8, 8};
    studio.top = layers_find(studio.scene, "Top");
    return studio;
}

void studio_close(Studio *studio) {
    draw_list_free(&studio->list);
    scene_destroy(studio->scene);
    assets_destroy(studio->assets);
    files_close(studio->files);
    context_destroy(studio->context);
}

static void count_hurt(void *studio) {
    ((Studio *)studio)->hurts++;
}

void studio_run(Studio *studio, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        context_tick(studio->context);
        scene_animate(studio->scene);
        collision_run(studio->scene, count_hurt, studio);
        scene_end_frame(studio->scene);
        scene_collect(studio->scene);
    }
}

int studio_draw(Studio *studio) {
    scene_draw(studio->scene, &studio->list);
    return (int)arrlen(studio->list.items);
}

uint64_t studio_digest(const Studio *studio) {
    Digest digest = {0};
    scene_digest(studio->scene, &digest);
    return digest.hash;
}

Sprite *add_square(Node *parent, Vec2 offset) {
    Sprite *sprite = sprite_create(parent, "square", NULL);
    assert_non_null(sprite);
    node_move_to(&sprite->node, offset);
    return sprite;
}

Bullet *add_bullet(Studio *studio, Vec2 position) {
    Bullet *bullet = bullet_create(studio->scene, "square", position, "", ENCOUNTER_SCRIPT, NULL);
    assert_non_null(bullet);
    return bullet;
}
