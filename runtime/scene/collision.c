#include "scene/internal.h"

#include "base/quirks.h"

#include <math.h>

enum { SOUL_SAMPLES = 8 }; // along each side, whatever the size of the soul's box
enum { READ_AHEAD = 24 };  // bullets
enum { BULLET_STALE = BULLET_STALE_SIZE | BULLET_STALE_CORNER };

bool collision_is_pixel_perfect(const Scene *scene, const Bullet *bullet) {
    return bullet->flags & BULLET_CHOSE_MODE ? bullet->flags & BULLET_PIXEL_PERFECT : scene->is_pixel_perfect;
}

// As in CYF, a box shrinks as soon as the mode is off, but grows only once the sprite changes.
static void mark_box_stale(Bullet *bullet, bool pixel_perfect) {
    if (!pixel_perfect) bullet->flags |= BULLET_STALE;
}

void collision_set_default_mode(Scene *scene, bool pixel_perfect) {
    if (scene->is_pixel_perfect == pixel_perfect) return;
    scene->is_pixel_perfect = pixel_perfect;
    Bullet *bullet;
    for (uint32_t at = 0; (bullet = bullets_next(scene, &at)) && scene_may_step(scene);)
        mark_box_stale(bullet, collision_is_pixel_perfect(scene, bullet));
}

void collision_choose_mode(Bullet *bullet, bool pixel_perfect) {
    bullet->flags &= ~BULLET_PIXEL_PERFECT;
    bullet->flags |= BULLET_CHOSE_MODE | (pixel_perfect ? BULLET_PIXEL_PERFECT : 0);
    mark_box_stale(bullet, pixel_perfect);
}

void collision_forget_mode(const Scene *scene, Bullet *bullet) {
    bullet->flags &= ~BULLET_CHOSE_MODE;
    mark_box_stale(bullet, scene->is_pixel_perfect);
}

// An ordinary box ignores rotation. A pixel-perfect one holds the whole turned picture.
static void resize_box(const Scene *scene, Bullet *bullet, const Sprite *sprite) {
    Vec2 size = sprite->node.size;
    if (collision_is_pixel_perfect(scene, bullet)) {
        Vec2 turn = node_screen_orientation(&sprite->node).x_axis;
        float cosine = fabsf(turn.x), sine = fabsf(turn.y);
        size = (Vec2){ceilf(size.x * cosine + size.y * sine), ceilf(size.y * cosine + size.x * sine)};
    }
    bullet->box.width = size.x;
    bullet->box.height = size.y;
}

static Vec2 pivot_to_centre(const Sprite *sprite) {
    Vec2 shift = vec2_mul(vec2_mul(vec2_sub(CENTRE, sprite->node.pivot), sprite->image_size), sprite->scale);
    if (shift.x == 0 && shift.y == 0) return shift;
    return basis_apply(basis_rotation(sprite_reported_rotation(sprite)), shift);
}

// For a bullet whose sprite has changed, or has a parent that may have moved.
// Returns its place on the screen.
static Vec2 reshape_box(const Scene *scene, Bullet *bullet) {
    const Sprite *sprite = bullet_sprite(scene, bullet);
    bool may_have_turned = bullet->flags & BULLET_STALE_SIZE || !(bullet->flags & BULLET_DIRECT);
    if (may_have_turned && !has_quirk(scene->context, QUIRK_FIXED_BULLET_HITBOX))
        resize_box(scene, bullet, sprite);
    bullet->to_corner =
        vec2_sub(pivot_to_centre(sprite), (Vec2){bullet->box.width / 2, bullet->box.height / 2});
    bullet->flags &= ~BULLET_STALE;
    return bullet_position(scene, bullet);
}

static bool is_plain(const Bullet *bullet) {
    return (bullet->flags & (BULLET_DIRECT | BULLET_STALE)) == BULLET_DIRECT;
}

Rect collision_next_box(const Scene *scene, const Bullet *bullet) {
    Bullet copy = *bullet;
    Vec2 corner = is_plain(bullet) ? copy.offset : reshape_box(scene, &copy);
    corner = vec2_add(corner, copy.to_corner);
    return (Rect){corner.x, corner.y, copy.box.width, copy.box.height};
}

// Edges that only touch do not overlap. Without branches, which a swarm would make unpredictable.
static bool boxes_overlap(Rect a, Rect b) {
    return (a.x + a.width > b.x) & (a.x < b.x + b.width) & (a.y + a.height > b.y) & (a.y < b.y + b.height);
}

static bool is_solid(const Image *image, Vec2 texel) {
    if (!(texel.x >= 0 && texel.y >= 0 && texel.x < (float)image->width && texel.y < (float)image->height))
        return false;
    return bitmap_pixels(image->bitmap)[texel_offset(image, (int)texel.x, (int)texel.y) + 3] != 0;
}

// Undoes the sprite's mirroring and rotation.
static Basis inverse_orientation(const Sprite *sprite) {
    Vec2 scale = sprite->scale;
    Basis mirror = {{scale.x < 0 ? -1 : 1, 0}, {0, scale.y < 0 ? -1 : 1}};
    return basis_multiply(basis_transposed(basis_rotation(sprite_reported_rotation(sprite))), mirror);
}

static bool pixels_touch_soul(const Scene *scene, const Bullet *bullet) {
    const Sprite *sprite = bullet_sprite(scene, bullet);
    Rect box = bullet->box, soul = scene->soul_box;
    Vec2 first = {scene->soul_position.x - box.x - (box.width + soul.width) / 2,
                  scene->soul_position.y - box.y - (box.height + soul.height) / 2};
    Basis inverse = inverse_orientation(sprite);
    for (int row = 0; row < SOUL_SAMPLES; row++)
        for (int column = 0; column < SOUL_SAMPLES; column++) {
            Vec2 point = basis_apply(inverse, vec2_add(first, (Vec2){(float)column, (float)row}));
            Vec2 texel = {point.x / fabsf(sprite->scale.x), point.y / fabsf(sprite->scale.y)};
            if (is_solid(sprite->image, vec2_add(texel, vec2_scale(sprite->image_size, 0.5F)))) return true;
        }
    return false;
}

bool collision_touches_soul(const Scene *scene, const Bullet *bullet) {
    if (!bullet_is_alive(bullet) || !boxes_overlap(bullet->box, scene->soul_box)) return false;
    return !collision_is_pixel_perfect(scene, bullet) || pixels_touch_soul(scene, bullet);
}

// The pass over every bullet. A free slot's flags are those of a removed bullet, so the pool's pages are read
// straight through.
static void find_overlaps(Scene *scene, Bullet *bullets, uint32_t count) {
    Rect soul = scene->soul_box;
    for (Bullet *bullet = bullets; bullet < bullets + count; bullet++) {
        if (bullet + READ_AHEAD < bullets + count) mem_prefetch(bullet + READ_AHEAD, sizeof *bullet);
        if (!is_plain(bullet) && !bullet_is_alive(bullet)) continue;
        Vec2 position = is_plain(bullet) ? bullet->offset : reshape_box(scene, bullet);
        bullet->box.x = position.x + bullet->to_corner.x;
        bullet->box.y = position.y + bullet->to_corner.y;
        if (boxes_overlap(bullet->box, soul)) arrput(scene->hits, bullet);
    }
}

static bool fire_on_hit(Scripts *scripts, const Bullet *bullet) {
    Value object = value_object(OBJECT_BULLET, bullet->handle);
    return scripts && (scripts->call_handler(scripts, object, "OnHit") ||
                       scripts->call(scripts, bullet->script, "OnHit", &object, 1));
}

void collision_run(Scene *scene, void (*hurt)(void *battle), void *battle) {
    if (scene->live_bullets == 0) return;
    arrclear(scene->hits);
    for (uint32_t first = 0; first < scene->bullets.slot_count; first += POOL_PAGE_ITEMS) {
        uint32_t left = scene->bullets.slot_count - first;
        find_overlaps(scene, pool_slot(&scene->bullets, first),
                      left < POOL_PAGE_ITEMS ? left : POOL_PAGE_ITEMS);
    }
    // Each is tested again in its turn, since an earlier handler may have removed it or moved the soul.
    FOR_EACH (hit, scene->hits)
        if (collision_touches_soul(scene, *hit) && !fire_on_hit(scene->context->scripts, *hit)) hurt(battle);
}
