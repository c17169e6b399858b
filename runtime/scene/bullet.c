#include "scene/internal.h"

#include "base/quirks.h"

enum { FIRST_FREE_LIST_SIZE = 100 };

// Where idle sprites wait. Scripts that keep a removed bullet's sprite can see it.
#define IDLE_POSITION ((Vec2){-999, -999})

_Static_assert(sizeof(Bullet) == 64, "a bullet is meant to fill one cache line");

static void add_to_free_list(Scene *scene) {
    Sprite *sprite = sprite_add(scene->bullet_layer, "LUAProjectile(Clone)");
    sprite->role = ROLE_BULLET;
    sprite->node.is_hidden = true;
    sprite->node.own_offset = IDLE_POSITION;
    arrput(scene->free_list, ((FreeSprite){sprite->node.handle, {IDLE_POSITION.x, IDLE_POSITION.y, 0, 0}}));
}

void bullets_start(Scene *scene) {
    for (int i = 0; i < FIRST_FREE_LIST_SIZE; i++) add_to_free_list(scene);
}

// The free list is a queue in an array, whose used-up front is dropped once it is the larger part.
static FreeSprite dequeue(Scene *scene) {
    if (scene->free_list_head == arrlenu(scene->free_list)) add_to_free_list(scene);
    FreeSprite oldest = scene->free_list[scene->free_list_head++];
    if (scene->free_list_head < arrlenu(scene->free_list))
        mem_prefetch(pool_slot(&scene->sprites, scene->free_list[scene->free_list_head].sprite.slot),
                     sizeof(Sprite));
    if (scene->free_list_head * 2 > arrlenu(scene->free_list)) {
        arrdeln(scene->free_list, 0, scene->free_list_head);
        scene->free_list_head = 0;
    }
    return oldest;
}

// Passes over sprites that a script removed while they were idle, which QUIRK_ANY_SPRITE_REMOVABLE allows.
static Sprite *take_from_free_list(Scene *scene, Rect *box) {
    for (;;) {
        FreeSprite oldest = dequeue(scene);
        Sprite *sprite = pool_get(&scene->sprites, oldest.sprite);
        *box = oldest.box;
        if (sprite_is_recycled(sprite) && node_is_alive(&sprite->node)) return sprite;
    }
}

static Node *layer_for(Scene *scene, const char *name) {
    if (!*name) return scene->bullet_layer;
    Node *layer = layers_find_projectile(scene, name);
    if (!layer) layer = layers_find(scene, name);
    return layer ? layer : scene->bullet_layer;
}

// Removed children stay under an idle sprite until it is reused, and then go when that frame ends.
static void drop_removed_children(const Node *node) {
    for (Node *child = node->first_child, *next; child; child = next) {
        next = child->next;
        if (child->life != NODE_REMOVED) continue;
        node_unlink(child);
        node_queue_removed(child);
    }
}

static void reuse_sprite(Sprite *sprite, const Image *image, Node *layer) {
    Node *node = &sprite->node;
    drop_removed_children(node);
    node_set_parent(node, layer);
    node_send_to_top(node);
    node->is_hidden = false;
    sprite_reset(sprite);
    sprite_show(sprite, image);
    sprite_note_call_site(sprite);
}

static bool has_room(const Scene *scene, Error *error) {
    bool has_free = scene->free_list_head < arrlenu(scene->free_list);
    return scene_has_room(scene, &scene->bullets, "bullets", error) &&
           (has_free || scene_has_room(scene, &scene->sprites, "sprites and bullets", error));
}

static void attach(Bullet *bullet, Sprite *sprite) {
    Scene *scene = sprite->node.scene;
    bullet->flags = BULLET_ALIVE | BULLET_STALE_SIZE;
    bullet->sprite = sprite->node.handle;
    sprite->bullet = bullet;
    sprite->node.offset = &bullet->offset;
    bullet_frame_changed(&sprite->node);
    scene->live_bullets++;
    if (scene->is_pixel_perfect && !has_quirk(scene->context, QUIRK_FIXED_BULLET_HITBOX)) return;
    bullet->box.width = sprite->source.width;
    bullet->box.height = sprite->source.height;
}

Bullet *bullet_create(Scene *scene, const char *image_name, Vec2 position, const char *layer, ScriptId script,
                      Error *error) {
    const Image *image = assets_image(scene->assets, image_name, error);
    if (!image || !has_room(scene, error)) return NULL;
    Handle handle;
    Bullet *bullet = pool_add(&scene->bullets, &handle);
    bullet->handle = handle;
    bullet->script = script;
    Sprite *sprite = take_from_free_list(scene, &bullet->box);
    reuse_sprite(sprite, image, layer_for(scene, layer));
    attach(bullet, sprite);
    node_move_to_screen(&sprite->node, position);
    return bullet;
}

void bullet_frame_changed(Node *node) {
    const Sprite *sprite = node_as_sprite(node);
    if (!sprite || !sprite->bullet) return;
    const Node *parent = node->parent;
    Vec2 shift = vec2_mul(vec2_sub(node->anchor, parent->pivot), parent->size);
    bool is_direct = parent->is_screen && shift.x == 0 && shift.y == 0;
    sprite->bullet->flags &= ~BULLET_DIRECT;
    sprite->bullet->flags |= BULLET_STALE_CORNER | (is_direct ? BULLET_DIRECT : 0);
}

static void detach(Sprite *sprite) {
    Scene *scene = sprite->node.scene;
    Bullet *bullet = sprite->bullet;
    sprite->node.own_offset = bullet->offset;
    bullet->offset = bullet_position(scene, bullet);
    bullet->last_arena_centre = scene->arena_centre;
    bullet->flags &= BULLET_PERSISTENT | BULLET_STAYS_ACTIVE;
    sprite->node.offset = &sprite->node.own_offset;
    sprite->bullet = NULL;
    scene->live_bullets--;
    pool_retire(&scene->bullets, bullet->handle);
}

void bullet_recycle(Sprite *sprite) {
    Scene *scene = sprite->node.scene;
    if (sprite->bullet) {
        arrput(scene->free_list, ((FreeSprite){sprite->node.handle, sprite->bullet->box}));
        detach(sprite);
    }
    node_set_parent(&sprite->node, scene->bullet_layer);
    node_move_to_screen(&sprite->node, IDLE_POSITION);
    sprite->node.is_hidden = true;
}

void bullet_abandon(Sprite *sprite) {
    if (sprite->bullet) detach(sprite);
    sprite->role = ROLE_PLAIN;
    node_release(&sprite->node);
}

Sprite *bullet_sprite(const Scene *scene, const Bullet *bullet) {
    return handle_is_set(bullet->sprite) ? pool_get(&scene->sprites, bullet->sprite) : NULL;
}

void bullet_remove(Scene *scene, Bullet *bullet) {
    bullet->flags &= ~BULLET_STAYS_ACTIVE;
    if (bullet_is_alive(bullet)) node_remove(&bullet_sprite(scene, bullet)->node);
}

Vec2 bullet_position(const Scene *scene, const Bullet *bullet) {
    if (bullet->flags & BULLET_DIRECT || !bullet_is_alive(bullet)) return bullet->offset;
    return node_screen_position(&bullet_sprite(scene, bullet)->node);
}

Vec2 bullet_arena_position(const Scene *scene, const Bullet *bullet) {
    Vec2 centre = bullet_is_alive(bullet) ? scene->arena_centre : bullet->last_arena_centre;
    return vec2_sub(bullet_position(scene, bullet), centre);
}

bool bullet_move_to(Scene *scene, Bullet *bullet, Vec2 position, Error *error) {
    if (!bullet_is_alive(bullet))
        return has_quirk(scene->context, QUIRK_REMOVED_BULLETS_USABLE) ||
               log_lenient(&scene->context->log, error,
                           "a removed bullet cannot be moved; its isactive tells whether it is still there");
    if (bullet->flags & BULLET_DIRECT || has_quirk(scene->context, QUIRK_BULLET_MOVES_IN_PARENT))
        bullet->offset = position;
    else
        node_move_to_screen(&bullet_sprite(scene, bullet)->node, position);
    return true;
}

Bullet *bullets_next(const Scene *scene, uint32_t *cursor) {
    while (scene->live_bullets > 0 && *cursor < scene->bullets.slot_count) {
        Bullet *bullet = pool_slot(&scene->bullets, (*cursor)++);
        if (bullet_is_alive(bullet)) return bullet;
    }
    return NULL;
}

void bullets_remove_transient(Scene *scene) {
    Bullet *bullet;
    for (uint32_t at = 0; (bullet = bullets_next(scene, &at));)
        if (!(bullet->flags & BULLET_PERSISTENT)) bullet_remove(scene, bullet);
}

void bullets_recycle_all(Scene *scene) {
    Bullet *bullet;
    for (uint32_t at = 0; (bullet = bullets_next(scene, &at));) bullet->flags |= BULLET_STAYS_ACTIVE;
    for (uint32_t at = 0; (bullet = bullets_next(scene, &at));)
        node_remove(&bullet_sprite(scene, bullet)->node);
}
