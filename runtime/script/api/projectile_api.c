// Bullets, and the functions that make them.
#include "script/api/tree_api.h"

#include "base/quirks.h"

static Bullet *bullet_of(const ApiCall *call) {
    return call->self;
}

static Vec2 on_screen(const ApiCall *call) {
    return bullet_position(api_scene(call), bullet_of(call));
}

static Vec2 in_arena(const ApiCall *call) {
    return bullet_arena_position(api_scene(call), bullet_of(call));
}

static Value place_on_screen(ApiCall *call, Vec2 position) {
    bullet_move_to(api_scene(call), bullet_of(call), position, call->error);
    return value_none();
}

static Value place_in_arena(ApiCall *call, Vec2 position) {
    return place_on_screen(call, vec2_add(api_scene(call)->arena_centre, position));
}

static bool has_xy_in_parent(const ApiCall *call) {
    return has_quirk(call->context, QUIRK_BULLET_XY_IN_PARENT) && bullet_is_alive(bullet_of(call));
}

static Vec2 reported_xy(const ApiCall *call) {
    if (!has_xy_in_parent(call)) return in_arena(call);
    return vec2_sub(bullet_of(call)->offset, api_scene(call)->arena_centre);
}

static Value get_x(ApiCall *call) {
    return value_number(reported_xy(call).x);
}

static Value get_y(ApiCall *call) {
    return value_number(reported_xy(call).y);
}

static Value set_x(ApiCall *call) {
    float x = api_scene(call)->arena_centre.x + arg_float(call, 0);
    if (!has_xy_in_parent(call)) return place_on_screen(call, (Vec2){x, on_screen(call).y});
    bullet_of(call)->offset.x = x;
    return value_none();
}

static Value set_y(ApiCall *call) {
    float y = api_scene(call)->arena_centre.y + arg_float(call, 0);
    if (!has_xy_in_parent(call)) return place_on_screen(call, (Vec2){on_screen(call).x, y});
    bullet_of(call)->offset.y = y;
    return value_none();
}

static Value get_absx(ApiCall *call) {
    return value_number(on_screen(call).x);
}

static Value get_absy(ApiCall *call) {
    return value_number(on_screen(call).y);
}

static Value set_absx(ApiCall *call) {
    return place_on_screen(call, (Vec2){arg_float(call, 0), on_screen(call).y});
}

static Value set_absy(ApiCall *call) {
    return place_on_screen(call, (Vec2){on_screen(call).x, arg_float(call, 0)});
}

static Value move(ApiCall *call) {
    return place_on_screen(call, vec2_add(on_screen(call), arg_vec2(call, 0)));
}

static Value move_to(ApiCall *call) {
    return place_in_arena(call, arg_vec2(call, 0));
}

static Value move_to_abs(ApiCall *call) {
    return place_on_screen(call, arg_vec2(call, 0));
}

static Value get_sprite(ApiCall *call) {
    return value_object(OBJECT_SPRITE, bullet_of(call)->sprite);
}

static bool reports_active(const ApiCall *call) {
    return bullet_of(call)->flags & (BULLET_ALIVE | BULLET_STAYS_ACTIVE);
}

static Value get_is_active(ApiCall *call) {
    return value_boolean(reports_active(call));
}

static Value remove_bullet(ApiCall *call) {
    bullet_remove(api_scene(call), bullet_of(call));
    return value_none();
}

static Value get_persistent(ApiCall *call) {
    return value_boolean(bullet_of(call)->flags & BULLET_PERSISTENT);
}

static Value set_persistent(ApiCall *call) {
    bullet_of(call)->flags &= ~BULLET_PERSISTENT;
    if (arg_bool(call, 0)) bullet_of(call)->flags |= BULLET_PERSISTENT;
    return value_none();
}

static Value get_layer(ApiCall *call) {
    const Sprite *sprite = bullet_sprite(api_scene(call), bullet_of(call));
    return value_string(sprite ? layers_bullet_reading(sprite) : "");
}

static Value set_layer(ApiCall *call) {
    Sprite *sprite = bullet_sprite(api_scene(call), bullet_of(call));
    Node *layer = arg_string(call, 0) ? layers_find_projectile(api_scene(call), arg_string(call, 0)) : NULL;
    if (sprite && layer) node_set_parent(&sprite->node, layer);
    return value_none();
}

// Unitale shows no error here, and the bullets that it removes at a wave's end still read as active.
static Value reorder(ApiCall *call, void (*send)(Node *)) {
    if (!reports_active(call) && !has_quirk(call->context, QUIRK_REMOVED_BULLETS_USABLE))
        return api_fail(call, "the bullet has been removed");
    if (bullet_is_alive(bullet_of(call))) send(&bullet_sprite(api_scene(call), bullet_of(call))->node);
    return value_none();
}

static Value send_to_top(ApiCall *call) {
    return reorder(call, node_send_to_top);
}

static Value send_to_bottom(ApiCall *call) {
    return reorder(call, node_send_to_bottom);
}

static Value is_colliding(ApiCall *call) {
    return value_boolean(collision_touches_soul(api_scene(call), bullet_of(call)));
}

static Value get_pixel_perfect(ApiCall *call) {
    return value_boolean(collision_is_pixel_perfect(api_scene(call), bullet_of(call)));
}

static Value set_pixel_perfect(ApiCall *call) {
    collision_choose_mode(bullet_of(call), arg_bool(call, 0));
    return value_none();
}

static Value get_chose_mode(ApiCall *call) {
    return value_boolean(bullet_of(call)->flags & BULLET_CHOSE_MODE);
}

static Value forget_mode(ApiCall *call) {
    collision_forget_mode(api_scene(call), bullet_of(call));
    return value_none();
}

static Value get_default_mode(ApiCall *call) {
    return value_boolean(api_scene(call)->is_pixel_perfect);
}

static Value set_default_mode(ApiCall *call) {
    collision_set_default_mode(api_scene(call), arg_bool(call, 0));
    return value_none();
}

static const ApiMember members[] = {
    API_PROPERTY("x", "float", get_x, set_x, "How far it is to the right of the arena's centre.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("y", "float", get_y, set_y, "How far it is above the arena's centre.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("absx", "float", get_absx, set_absx, "Its distance from the left of the screen.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("absy", "float", get_absy, set_absy, "Its distance from the bottom of the screen.",
                 .flags = API_OUTLIVES),
    API_METHOD("Move", "(x: float, y: float)", move, "Moves it along the screen's axes.",
               .flags = API_OUTLIVES),
    API_METHOD("MoveTo", "(x: float, y: float)", move_to, "Places it, from the arena's centre.",
               .flags = API_OUTLIVES),
    API_METHOD("MoveToAbs", "(x: float, y: float)", move_to_abs, "Places it on the screen.",
               .flags = API_OUTLIVES),
    API_PROPERTY("sprite", "sprite", get_sprite, NULL,
                 "Its sprite, which a later bullet reuses once this one is removed.", .flags = API_OUTLIVES),
    API_PROPERTY("isactive", "boolean", get_is_active, NULL, "False once it is removed.",
                 .flags = API_OUTLIVES),
    API_METHOD("Remove", "()", remove_bullet, "Removes it and its descendants at once.",
               .flags = API_OUTLIVES),
    API_PROPERTY("isPersistent", "boolean", get_persistent, set_persistent,
                 "Whether it stays when a wave ends.", .flags = API_OUTLIVES),
    API_PROPERTY("layer", "string?", get_layer, set_layer,
                 "The projectile layer that it is on; \"\" is the default. An unknown name is ignored.",
                 .flags = API_OUTLIVES),
    API_METHOD("SendToTop", "()", send_to_top, "Puts it in front of its siblings.", .flags = API_OUTLIVES),
    API_METHOD("SendToBottom", "()", send_to_bottom, "Puts it behind its siblings.", .flags = API_OUTLIVES),
    API_METHOD("UpdatePosition", "()", api_do_nothing, "Does nothing. In CYF 0.5 it refreshed `x` and `y`.",
               .flags = API_OUTLIVES),
    API_HANDLER("OnHit", "(bullet: projectile)",
                "Called in place of the script's OnHit, in every frame in which it touches the soul.",
                .flags = API_OUTLIVES),
    API_METHOD("isColliding", "() -> boolean", is_colliding,
               "Whether it touches the soul, judged from where it was at the start of the frame.",
               .flags = API_OUTLIVES),
    API_PROPERTY("ppcollision", "boolean", get_pixel_perfect, set_pixel_perfect,
                 "Whether only its opaque pixels hit, rather than its whole box."),
    API_PROPERTY("ppchanged", "boolean", get_chose_mode, NULL,
                 "True once ppcollision has been written, after which it ignores SetPPCollision."),
    API_METHOD("ResetCollisionSystem", "()", forget_mode, "Makes it follow SetPPCollision again."),
    API_PROPERTY("globalPixelPerfectCollision", "boolean", get_default_mode, set_default_mode,
                 "What SetPPCollision sets, for every bullet.", .flags = API_OUTLIVES),
    {0},
};

static Pool *bullet_pool(Battle *battle) {
    return &battle->scene->bullets;
}

static bool is_gone(const void *self) {
    return !bullet_is_alive(self);
}

const ApiClass projectile_class = {
    .name = "projectile",
    .class_name = "ProjectileController",
    .doc = "A bullet: a sprite that hits the soul. It goes when a wave ends, unless it is persistent.",
    .tables = {members, tree_members, family_members, variable_store_members},
    .is_quick = true,
    .pool = bullet_pool,
    .is_gone = is_gone,
};

static Value create_at(ApiCall *call, Vec2 position) {
    const Bullet *bullet = bullet_create(api_scene(call), arg_string(call, 0), position, arg_string(call, 3),
                                         call->script, call->error);
    return bullet ? value_object(OBJECT_BULLET, bullet->handle) : value_none();
}

static Value create_projectile(ApiCall *call) {
    return create_at(call, vec2_add(api_scene(call)->arena_centre, arg_vec2(call, 1)));
}

static Value create_projectile_abs(ApiCall *call) {
    return create_at(call, arg_vec2(call, 1));
}

const ApiMember projectile_globals[] = {
    API_METHOD("CreateProjectile", "(sprite: image, x: float, y: float, layer: string = \"\") -> projectile",
               create_projectile, "Makes a bullet, placed from the arena's centre.",
               .flags = API_AFTER_TOP_LEVEL),
    API_METHOD("CreateProjectileAbs",
               "(sprite: image, x: float, y: float, layer: string = \"\") -> projectile",
               create_projectile_abs, "Makes a bullet, placed on the screen.", .flags = API_AFTER_TOP_LEVEL),
    {0},
};
