#include "scene/internal.h"

#include "base/quirks.h"

#include <math.h>

enum { HALF_TURN = 180 };

#define ANGLE_NOISE 1e-3F // degrees

Sprite *sprite_add(Node *parent, const char *name) {
    Handle handle;
    Sprite *sprite = pool_add(&parent->scene->sprites, &handle);
    sprite->node.handle = handle;
    node_start(&sprite->node, parent->scene, parent, NODE_SPRITE, name);
    sprite->image_name = "empty";
    sprite->image_size = sprite->node.size = sprite->scale = (Vec2){1, 1};
    sprite->source = (Rect){0, 0, 1, 1};
    sprite->color = COLOR_WHITE;
    return sprite;
}

void sprite_note_call_site(Sprite *sprite) {
    Scene *scene = sprite->node.scene;
    const Log *log = &scene->context->log;
    if (!scene->records_call_sites || !log->locate || log->postponing) return;
    Error place = {0};
    log->locate(log->locator, &place, NULL);
    sprite->call_site =
        place.line
            ? scene_intern(scene, region_format(&scene->context->scratch, "%s:%d", place.file, place.line))
            : NULL;
}

Sprite *sprite_create(Node *parent, const char *image_name, Error *error) {
    Scene *scene = parent->scene;
    const Image *image = assets_image(scene->assets, image_name, error);
    if (!image || !scene_has_room(scene, &scene->sprites, "sprites", error)) return NULL;
    Sprite *sprite = sprite_add(parent, "generic_sprite(Clone)");
    sprite_show(sprite, image);
    sprite_note_call_site(sprite);
    return sprite;
}

Sprite *sprite_create_plain(Node *parent, Vec2 size, Color color) {
    Sprite *sprite = sprite_add(parent, "Image");
    sprite->image_name = "px";
    sprite->color = color;
    sprite_set_scale(sprite, size);
    return sprite;
}

Sprite *sprite_create_letter(Node *text, const Image *sheet, Rect glyph, const char *character,
                             int character_number) {
    Sprite *sprite = sprite_add(text, "letter(Clone)");
    sprite->role = ROLE_LETTER;
    sprite->image = sheet;
    sprite->image_name = scene_intern(text->scene, character);
    sprite->source = glyph;
    sprite->image_size = sprite->node.size = (Vec2){glyph.width, glyph.height};
    sprite->node.pivot = (Vec2){0, 0};
    sprite->character_number = character_number;
    return sprite;
}

void sprite_reset(Sprite *sprite) {
    node_reset_frame(&sprite->node);
    sprite->scale = (Vec2){1, 1};
    sprite->rotation = sprite->depth = 0;
    sprite->color = COLOR_WHITE;
    sprite->mask = MASK_OFF;
    sprite->loop_mode = LOOP_REPEAT;
    sprite->is_blank = false;
    animation_free(sprite);
    Shader *shader = sprite_shader(sprite);
    if (shader) shader_revert(shader);
}

void sprite_free_parts(Sprite *sprite) {
    animation_free(sprite);
    Shader *shader = sprite_shader(sprite);
    if (shader) shader_retire(shader, sprite->shader);
}

void sprite_destroy(Sprite *sprite) {
    if (sprite) node_destroy(&sprite->node);
}

void sprite_set_role(Sprite *sprite, SpriteRole role) {
    sprite->role = role;
    sprite->node.outlives_parent = role == ROLE_ENEMY || role == ROLE_PLAYER;
}

static void store_rotation(Sprite *sprite, float degrees) {
    if (degrees != sprite->rotation) sprite->heading = basis_rotation(degrees).x_axis;
    sprite->rotation = degrees;
}

// CYF sets the angle on the screen rather than in the parent's frame, and mirrors after turning.
static inline Basis wanted_orientation(const Sprite *sprite) {
    Basis mirror = {{sprite->scale.x < 0 ? -1 : 1, 0}, {0, sprite->scale.y < 0 ? -1 : 1}};
    Vec2 heading = sprite->heading;
    return sprite->rotation == 0 ? mirror : basis_multiply(mirror, (Basis){heading, {-heading.y, heading.x}});
}

static void apply_orientation(Sprite *sprite) {
    node_orient(&sprite->node, wanted_orientation(sprite));
    if (sprite->bullet) sprite->bullet->flags |= BULLET_STALE_SIZE | BULLET_STALE_CORNER;
}

// A flip of y reads as a flip of x and a half turn, which CYF takes off again.
static float true_angle(const Sprite *sprite, Basis orientation) {
    return wrap_degrees(basis_angle(orientation) + (sprite->scale.y < 0 ? HALF_TURN : 0));
}

// If so, their angles are well within ANGLE_NOISE, which spares working them out.
static bool are_nearly_equal(Basis a, Basis b) {
    Vec2 x = vec2_sub(a.x_axis, b.x_axis), y = vec2_sub(a.y_axis, b.y_axis);
    return fabsf(x.x) + fabsf(x.y) + fabsf(y.x) + fabsf(y.y) < 5e-6F;
}

// Until CYF 0.6.6 LTS 3, `noscalerotationbug` did as its name says: the turn got from a parent was kept.
static void keep_screen_angle(Sprite *sprite) {
    Basis on_screen = node_screen_orientation(&sprite->node);
    if (are_nearly_equal(on_screen, wanted_orientation(sprite))) return;
    float angle = true_angle(sprite, on_screen);
    if (fabsf(remainderf(angle - sprite->rotation, 2 * HALF_TURN)) > ANGLE_NOISE)
        store_rotation(sprite, angle);
}

void sprite_set_scale(Sprite *sprite, Vec2 scale) {
    if (sprite->node.scene->reports_true_angles) keep_screen_angle(sprite);
    sprite->scale = scale;
    sprite->node.size = vec2_mul(sprite->image_size, (Vec2){fabsf(scale.x), fabsf(scale.y)});
    apply_orientation(sprite);
}

void sprite_set_size(Sprite *sprite, Vec2 size) {
    sprite_set_scale(sprite, (Vec2){size.x / sprite->image_size.x, size.y / sprite->image_size.y});
}

void sprite_set_rotation(Sprite *sprite, float degrees) {
    store_rotation(sprite, wrap_degrees(degrees));
    apply_orientation(sprite);
}

void sprite_show(Sprite *sprite, const Image *image) {
    sprite->image = image;
    sprite->image_name = image->name;
    sprite->source = image_source(image);
    sprite->image_size = (Vec2){(float)image->width, (float)image->height};
    sprite_set_scale(sprite, sprite->scale);

    const Shader *shader = sprite_shader(sprite);
    image->bitmap->wrap_x = shader ? shader->wrap_u : WRAP_CLAMP;
    image->bitmap->wrap_y = shader ? shader->wrap_v : WRAP_CLAMP;
}

bool sprite_set_image(Sprite *sprite, const char *name, Error *error) {
    const Image *image = assets_image(sprite->node.scene->assets, name, error);
    if (image) sprite_show(sprite, image);
    return image != NULL;
}

static float parent_angle(const Sprite *sprite) {
    return sprite->node.parent ? basis_angle(node_screen_orientation(sprite->node.parent)) : 0;
}

float sprite_reported_rotation(const Sprite *sprite) {
    if (!sprite->node.scene->reports_true_angles) return sprite->rotation;
    return true_angle(sprite, node_screen_orientation(&sprite->node));
}

float sprite_local_rotation(const Sprite *sprite) {
    if (sprite->node.scene->reports_true_angles) return true_angle(sprite, sprite->node.orientation);
    return wrap_degrees(sprite->rotation - parent_angle(sprite));
}

void sprite_set_local_rotation(Sprite *sprite, float degrees) {
    sprite_set_rotation(sprite, parent_angle(sprite) + degrees);
}

bool sprite_remove(Sprite *sprite, Error *error) {
    bool removes_any = has_quirk(sprite->node.scene->context, QUIRK_ANY_SPRITE_REMOVABLE);
    if (sprite->role == ROLE_ENEMY) return error_set(error, "an enemy's sprite cannot be removed");
    if (sprite->role == ROLE_PLAYER && !removes_any)
        return error_set(error, "the player's sprite cannot be removed");
    if (sprite->role == ROLE_BULLET && removes_any) bullet_abandon(sprite);
    if (!sprite_is_recycled(sprite)) node_remove(&sprite->node);
    return true;
}

bool sprite_reports_active(const Scene *scene, const Sprite *sprite) {
    return (sprite && node_is_alive(&sprite->node)) != has_quirk(scene->context, QUIRK_INVERTED_ISACTIVE);
}

Vec2 sprite_screen_centre(const Sprite *sprite) {
    const Node *node = &sprite->node;
    return transform_apply(node_screen_transform(node), vec2_mul(vec2_sub(CENTRE, node->pivot), node->size));
}
