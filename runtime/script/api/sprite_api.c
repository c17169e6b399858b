// The sprite class, but for its animation.
#include "audio/audio.h"
#include "base/quirks.h"
#include "scene/shader.h"
#include "script/api/color32.h"
#include "script/api/tree_api.h"

static Sprite *sprite_of(const ApiCall *call) {
    return call->self;
}

static Node *node_of(const ApiCall *call) {
    return &sprite_of(call)->node;
}

static bool is_gone(const void *self) {
    return ((const Sprite *)self)->node.life == NODE_GONE;
}

// Defines get_X, set_X, get_Y and set_Y for the two halves of a vector.
#define AXIS_PROPERTIES(x_name, y_name, read, write)                                                         \
    static Value get_##x_name(ApiCall *call) {                                                               \
        return value_number(read(call->self).x);                                                             \
    }                                                                                                        \
    static Value get_##y_name(ApiCall *call) {                                                               \
        return value_number(read(call->self).y);                                                             \
    }                                                                                                        \
    static Value set_##x_name(ApiCall *call) {                                                               \
        write(call->self, (Vec2){arg_float(call, 0), read(call->self).y});                                   \
        return value_none();                                                                                 \
    }                                                                                                        \
    static Value set_##y_name(ApiCall *call) {                                                               \
        write(call->self, (Vec2){read(call->self).x, arg_float(call, 0)});                                   \
        return value_none();                                                                                 \
    }

static Vec2 scale_of(const Sprite *sprite) {
    return sprite->scale;
}

static Vec2 pivot_of(const Node *node) {
    return node->pivot;
}

AXIS_PROPERTIES(x, y, node_offset, node_move_to)
AXIS_PROPERTIES(absx, absy, node_screen_position, node_move_to_screen)
AXIS_PROPERTIES(xscale, yscale, scale_of, sprite_set_scale)
AXIS_PROPERTIES(xpivot, ypivot, pivot_of, node_set_pivot)

static Value get_depth(ApiCall *call) {
    return value_number(sprite_of(call)->depth);
}

static Value set_depth(ApiCall *call) {
    sprite_of(call)->depth = arg_float(call, 0);
    return value_none();
}

static Value move(ApiCall *call) {
    node_move_to(node_of(call), vec2_add(node_offset(node_of(call)), arg_vec2(call, 0)));
    return value_none();
}

static Value move_to(ApiCall *call) {
    node_move_to(node_of(call), arg_vec2(call, 0));
    return value_none();
}

static Value move_to_abs(ApiCall *call) {
    node_move_to_screen(node_of(call), arg_vec2(call, 0));
    if (call->args[2].type == VALUE_NUMBER) sprite_of(call)->depth = arg_float(call, 2);
    return value_none();
}

static Value scale(ApiCall *call) {
    sprite_set_scale(sprite_of(call), arg_vec2(call, 0));
    return value_none();
}

static Value set_pivot(ApiCall *call) {
    node_set_pivot(node_of(call), arg_vec2(call, 0));
    return value_none();
}

static Value set_anchor(ApiCall *call) {
    node_set_anchor(node_of(call), arg_vec2(call, 0));
    return value_none();
}

static Value fail_removed(ApiCall *call) {
    return api_fail(call, "the sprite has been removed");
}

static Value get_rotation(ApiCall *call) {
    if (!api_scene(call)->reports_true_angles) return value_number(sprite_of(call)->rotation);
    return is_gone(call->self) ? fail_removed(call) : value_number(sprite_reported_rotation(sprite_of(call)));
}

static Value set_rotation(ApiCall *call) {
    if (is_gone(call->self)) return fail_removed(call);
    sprite_set_rotation(sprite_of(call), arg_float(call, 0));
    return value_none();
}

static Value set_live_xscale(ApiCall *call) {
    return is_gone(call->self) ? fail_removed(call) : set_xscale(call);
}

static Value set_live_yscale(ApiCall *call) {
    return is_gone(call->self) ? fail_removed(call) : set_yscale(call);
}

static Value get_local_rotation(ApiCall *call) {
    return value_number(sprite_local_rotation(sprite_of(call)));
}

static Value set_local_rotation(ApiCall *call) {
    sprite_set_local_rotation(sprite_of(call), arg_float(call, 0));
    return value_none();
}

static const ApiMember geometry_members[] = {
    API_PROPERTY("x", "float", get_x, set_x, "How far its pivot is to the right of its anchor."),
    API_PROPERTY("y", "float", get_y, set_y, "How far its pivot is above its anchor."),
    API_PROPERTY("z", "float", get_depth, set_depth, "The same as `absz`."),
    API_PROPERTY("absx", "float", get_absx, set_absx, "Its pivot's distance from the left of the screen."),
    API_PROPERTY("absy", "float", get_absy, set_absy, "Its pivot's distance from the bottom of the screen."),
    API_PROPERTY("absz", "float", get_depth, set_depth,
                 "Its depth, which does not affect the drawing order."),
    API_METHOD("Move", "(x: float, y: float, z: float = 0)", move, "Moves it along its parent's axes.",
               .forms = API_FORM(2)),
    API_METHOD("MoveTo", "(x: float, y: float, z: float = 0)", move_to, "Sets x and y.",
               .forms = API_FORM(2)),
    API_METHOD("MoveToAbs", "(x: float, y: float, z: float?)", move_to_abs,
               "Puts its pivot at a place on the screen.", .forms = API_FORM(2)),
    API_PROPERTY("xscale", "float", get_xscale, set_live_xscale,
                 "Its horizontal scale; negative mirrors it. Children are not scaled.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("yscale", "float", get_yscale, set_live_yscale,
                 "Its vertical scale; negative mirrors it. Children are not scaled.", .flags = API_OUTLIVES),
    API_METHOD("Scale", "(xscale: float, yscale: float)", scale, "Sets both scales."),
    API_PROPERTY("xpivot", "float", get_xpivot, set_xpivot,
                 "Its pivot, from 0 at its left to 1 at its right."),
    API_PROPERTY("ypivot", "float", get_ypivot, set_ypivot,
                 "Its pivot, from 0 at its bottom to 1 at its top."),
    API_METHOD("SetPivot", "(x: float, y: float)", set_pivot,
               "Sets the point of it that is placed, and that it turns and scales about."),
    API_METHOD("SetAnchor", "(x: float, y: float)", set_anchor,
               "Sets the point of its parent that x and y are measured from."),
    API_PROPERTY("rotation", "float", get_rotation, set_rotation,
                 "Its angle on the screen, in degrees anticlockwise.", .flags = API_OUTLIVES),
    API_PROPERTY("localRotation", "float", get_local_rotation, set_local_rotation,
                 "Its angle relative to its parent's."),
    {0},
};

// Until CYF 0.6.6 an empty name changed nothing.
void api_set_image(ApiCall *call, Sprite *sprite) {
    const char *name = arg_string(call, 0);
    if (!sprite_set_image(sprite, name, call->error) && !name[0]) api_forgive(call);
}

static Value set_image(ApiCall *call) {
    api_set_image(call, sprite_of(call));
    return value_none();
}

static Value get_image_name(ApiCall *call) {
    return value_string(sprite_of(call)->image_name);
}

static Value set_image_name(ApiCall *call) {
    sprite_of(call)->image_name = scene_intern(api_scene(call), arg_string(call, 0));
    return value_none();
}

static Value get_tag(ApiCall *call) {
    static const char *const tags[] = {[ROLE_PLAIN] = "other",
                                       [ROLE_BULLET] = "projectile",
                                       [ROLE_ENEMY] = "enemy",
                                       [ROLE_PLAYER] = "other",
                                       [ROLE_LETTER] = "letter"};
    return value_string(tags[sprite_of(call)->role]);
}

static Value get_width(ApiCall *call) {
    return value_number(sprite_of(call)->image_size.x);
}

static Value get_height(ApiCall *call) {
    return value_number(sprite_of(call)->image_size.y);
}

static Value get_color(ApiCall *call) {
    return api_color(call, sprite_of(call)->color, 1, 3);
}

static Value set_color(ApiCall *call) {
    api_read_color(call, call->args[0], 1, &sprite_of(call)->color);
    return value_none();
}

static Value get_alpha(ApiCall *call) {
    return value_number(sprite_of(call)->color.a);
}

static Value set_alpha(ApiCall *call) {
    sprite_of(call)->color.a = clamp_float(arg_float(call, 0), 0, 1);
    return value_none();
}

static Value get_color32(ApiCall *call) {
    return api_color32(call, sprite_of(call)->color);
}

static Value set_color32(ApiCall *call) {
    api_read_color32(call, call->args[0], &sprite_of(call)->color);
    return value_none();
}

static Value get_alpha32(ApiCall *call) {
    return api_alpha32(sprite_of(call)->color);
}

static Value set_alpha32(ApiCall *call) {
    api_read_alpha32(call->args[0], &sprite_of(call)->color);
    return value_none();
}

static Value mask(ApiCall *call) {
    static const char *const modes[] = {
        "off", "box", "sprite", "stencil", "invertedsprite", "invertedstencil"};
    if (sprite_of(call)->role == ROLE_LETTER) return api_fail(call, "a letter cannot be a mask");
    int mode = api_choose(call, "mask mode", arg_string(call, 0), modes, COUNT_OF(modes));
    if (mode >= 0) sprite_of(call)->mask = mode;
    return value_none();
}

static Value get_shader(ApiCall *call) {
    return value_object(OBJECT_SHADER, shader_of_sprite(api_scene(call), sprite_of(call)));
}

static Value get_character_number(ApiCall *call) {
    if (sprite_of(call)->role != ROLE_LETTER) return api_fail(call, "only letters have a characterNumber");
    return value_number(sprite_of(call)->character_number);
}

static Value get_layer(ApiCall *call) {
    return value_string(layers_sprite_reading(sprite_of(call)));
}

static Value set_layer(ApiCall *call) {
    if (sprite_of(call)->role == ROLE_LETTER) return api_fail(call, "a letter's layer cannot be changed");
    Node *layer = arg_string(call, 0) ? layers_find(api_scene(call), arg_string(call, 0)) : NULL;
    if (layer) node_set_parent(node_of(call), layer);
    return value_none();
}

static Value send_to_top(ApiCall *call) {
    node_send_to_top(node_of(call));
    return value_none();
}

static Value send_to_bottom(ApiCall *call) {
    node_send_to_bottom(node_of(call));
    return value_none();
}

static Value take_place(ApiCall *call, bool above) {
    Node *other = api_node(call, call->args[0]);
    if (!other) return api_fail(call, "the other sprite has been removed");
    node_take_place_of(node_of(call), other, above);
    return value_none();
}

static Value move_below(ApiCall *call) {
    return take_place(call, false);
}

static Value move_above(ApiCall *call) {
    return take_place(call, true);
}

static Value reset(ApiCall *call) {
    sprite_reset(sprite_of(call));
    sprite_set_scale(sprite_of(call), (Vec2){1, 1});
    return value_none();
}

static Value get_is_active(ApiCall *call) {
    return value_boolean(sprite_reports_active(api_scene(call), sprite_of(call)));
}

// Until CYF 0.6.2, trying this or Dust on an enemy only warned.
static Value remove_sprite(ApiCall *call) {
    if (!is_gone(call->self) && !sprite_remove(sprite_of(call), call->error)) api_forgive(call);
    return value_none();
}

static Value dust(ApiCall *call) {
    Sprite *sprite = sprite_of(call);
    if (is_gone(sprite)) return value_none();
    if (sprite->role == ROLE_ENEMY) {
        api_fail(call, "an enemy's sprite cannot be turned to dust");
        api_forgive(call);
        return value_none();
    }
    if (!scene_has_room(api_scene(call), &api_scene(call)->nodes, "dust", call->error)) return value_none();
    dust_create(sprite);
    if (sprite->role == ROLE_PLAIN && has_quirk(call->context, QUIRK_DUST_HIDES_CHILDREN))
        sprite->node.is_hidden = true;
    if (arg_bool(call, 0)) audio_play_sound(call->battle->audio, "enemydust", VOLUME_SOUND, call->error);
    if (arg_bool(call, 1) && sprite->role != ROLE_PLAYER) sprite_remove(sprite, call->error);
    return value_none();
}

static const ApiMember members[] = {
    API_METHOD("Set", "(name: image)", set_image, "Changes its image. An animation keeps running."),
    API_PROPERTY("spritename", "id", get_image_name, set_image_name,
                 "Its image's name, as last given. Writing it leaves the image alone.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("tag", "string", get_tag, NULL,
                 "What it shows: \"projectile\", \"enemy\", \"letter\" or \"other\".", .flags = API_OUTLIVES),
    API_PROPERTY("width", "float", get_width, NULL, "Its image's width, unscaled."),
    API_PROPERTY("height", "float", get_height, NULL, "Its image's height, unscaled."),
    API_PROPERTY("color", "color", get_color, set_color,
                 "Its tint as {r, g, b}, from 0 to 1. A fourth value sets alpha."),
    API_PROPERTY("color32", "color", get_color32, set_color32, "Its tint, from 0 to 255."),
    API_PROPERTY("alpha", "float", get_alpha, set_alpha, "Its opacity, from 0 to 1."),
    API_PROPERTY("alpha32", "float", get_alpha32, set_alpha32, "Its opacity, from 0 to 255."),
    API_METHOD("Mask", "(mode: string)", mask,
               "Clips its descendants: off, box, sprite, stencil, invertedsprite or invertedstencil."),
    API_PROPERTY("shader", "shader", get_shader, NULL, "Its shader.", .flags = API_OUTLIVES),
    API_PROPERTY("characterNumber", "integer", get_character_number, NULL,
                 "For a letter, the index of its character in the page."),
    API_PROPERTY("layer", "string?", get_layer, set_layer,
                 "The layer that it is on. An unknown name is ignored."),
    API_METHOD("SendToTop", "()", send_to_top, "Puts it in front of its siblings."),
    API_METHOD("SendToBottom", "()", send_to_bottom, "Puts it behind its siblings."),
    API_METHOD("MoveBelow", "(other: sprite)", move_below, "Takes a sibling's place in the order."),
    API_METHOD("MoveAbove", "(other: sprite)", move_above, "Takes the place after a sibling's in the order."),
    API_METHOD("Reset", "()", reset,
               "Undoes any scale, rotation, pivot, anchor, colour, mask, shader and animation."),
    API_PROPERTY("isactive", "boolean", get_is_active, NULL,
                 "False once it is removed; the reverse under the unitale profile.", .flags = API_OUTLIVES),
    API_METHOD("Remove", "()", remove_sprite,
               "Removes it and its descendants. Its members work until the frame ends.",
               .flags = API_OUTLIVES),
    API_METHOD("Dust", "(playSound: boolean = true, remove: boolean = false)", dust,
               "Crumbles its picture away, and sets its alpha to 0.", .flags = API_OUTLIVES),
    {0},
};

static Pool *sprite_pool(Battle *battle) {
    return &battle->scene->sprites;
}

const ApiClass sprite_class = {
    .name = "sprite",
    .class_name = "LuaSpriteController",
    .doc = "An image in the scene. It lasts until it is removed, even after the wave that made it.",
    .tables = {geometry_members, members, animation_members, tree_members, family_members,
               variable_store_members},
    .is_quick = true,
    .pool = sprite_pool,
    .is_gone = is_gone,
};
