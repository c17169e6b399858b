// Where a text is: its position, scale, angle, layer and order.
#include "base/quirks.h"
#include "script/api/text_api.h"
#include "script/api/tree_api.h"

#include <math.h>

static Node *self_node(const ApiCall *call) {
    return self_text(call)->node;
}

static Value coordinate(const ApiCall *call, float value) {
    return value_number(has_quirk(call->context, QUIRK_WHOLE_TEXT_POSITIONS) ? rintf(value) : value);
}

static float arg_coordinate(const ApiCall *call, int index) {
    float value = arg_float(call, index);
    return has_quirk(call->context, QUIRK_WHOLE_TEXT_POSITIONS) ? truncf(value) : value;
}

static Vec2 arg_position(const ApiCall *call) {
    return (Vec2){arg_coordinate(call, 0), arg_coordinate(call, 1)};
}

// Unlike a sprite's, these writes go by the parent's place on the screen, ignoring its angle and the anchor.
static Value move_from_parent(ApiCall *call, Vec2 offset) {
    Node *node = self_node(call);
    node_move_to_screen(node, vec2_add(node_screen_position(node->parent), offset));
    return value_none();
}

static Value move_on_screen(ApiCall *call, Vec2 position) {
    node_move_to_screen(self_node(call), position);
    return value_none();
}

static Value get_x(ApiCall *call) {
    return coordinate(call, node_local_position(self_node(call)).x);
}

static Value set_x(ApiCall *call) {
    return move_from_parent(call, (Vec2){arg_coordinate(call, 0), node_local_position(self_node(call)).y});
}

static Value get_y(ApiCall *call) {
    return coordinate(call, node_local_position(self_node(call)).y);
}

static Value set_y(ApiCall *call) {
    return move_from_parent(call, (Vec2){node_local_position(self_node(call)).x, arg_coordinate(call, 0)});
}

static Value get_absx(ApiCall *call) {
    return coordinate(call, node_screen_position(self_node(call)).x);
}

static Value set_absx(ApiCall *call) {
    return move_on_screen(call, (Vec2){arg_coordinate(call, 0), node_screen_position(self_node(call)).y});
}

static Value get_absy(ApiCall *call) {
    return coordinate(call, node_screen_position(self_node(call)).y);
}

static Value set_absy(ApiCall *call) {
    return move_on_screen(call, (Vec2){node_screen_position(self_node(call)).x, arg_coordinate(call, 0)});
}

static Value move(ApiCall *call) {
    return move_on_screen(call, vec2_add(node_screen_position(self_node(call)), arg_vec2(call, 0)));
}

static Value move_to(ApiCall *call) {
    return move_from_parent(call, arg_position(call));
}

static Value move_to_abs(ApiCall *call) {
    return move_on_screen(call, arg_position(call));
}

static Value set_anchor(ApiCall *call) {
    node_set_anchor(self_node(call), arg_vec2(call, 0));
    return value_none();
}

static Value get_xscale(ApiCall *call) {
    return value_number(self_node(call)->stretch.x);
}

static Value set_xscale(ApiCall *call) {
    text_set_scale(call->self, (Vec2){arg_float(call, 0), self_node(call)->stretch.y});
    return value_none();
}

static Value get_yscale(ApiCall *call) {
    return value_number(self_node(call)->stretch.y);
}

static Value set_yscale(ApiCall *call) {
    text_set_scale(call->self, (Vec2){self_node(call)->stretch.x, arg_float(call, 0)});
    return value_none();
}

static Value scale(ApiCall *call) {
    text_set_scale(call->self, arg_vec2(call, 0));
    return value_none();
}

static Value get_rotation(ApiCall *call) {
    return value_number(basis_angle(node_screen_orientation(self_node(call))));
}

static Value set_rotation(ApiCall *call) {
    node_orient(self_node(call), basis_rotation(wrap_degrees(arg_float(call, 0))));
    return value_none();
}

static Value get_layer(ApiCall *call) {
    const char *name = layers_name_of(self_node(call));
    return value_string(name ? name : "spriteObject");
}

static Value set_layer(ApiCall *call) {
    Node *layer = layers_require(call->battle->scene, arg_string(call, 0), call->error);
    if (layer) node_set_parent(self_node(call), layer);
    return value_none();
}

static Value set_parent(ApiCall *call) {
    if (api_node(call, call->args[0])) api_set_parent(call, self_node(call), call->args[0]);
    return value_none();
}

static Value send_to_top(ApiCall *call) {
    node_send_to_top(self_node(call));
    return value_none();
}

static Value send_to_bottom(ApiCall *call) {
    node_send_to_bottom(self_node(call));
    return value_none();
}

static Value move_beside(ApiCall *call, bool above) {
    const Text *other = api_item(call, call->args[0]);
    if (!other || !text_is_active(other)) return api_fail(call, "the other text is removed or hidden");
    node_take_place_of(self_node(call), other->node, above);
    return value_none();
}

static Value move_above(ApiCall *call) {
    return move_beside(call, true);
}

static Value move_below(ApiCall *call) {
    return move_beside(call, false);
}

const ApiMember text_place_members[] = {
    API_PROPERTY("x", "float", get_x, set_x,
                 "How far right of the parent's pivot the first baseline starts."),
    API_PROPERTY("y", "float", get_y, set_y, "How far above the parent's pivot the first baseline is."),
    API_PROPERTY("absx", "float", get_absx, set_absx, "Where the first baseline starts, across the screen."),
    API_PROPERTY("absy", "float", get_absy, set_absy, "The first baseline's height on the screen."),
    API_METHOD("Move", "(x: float, y: float)", move, "Moves the text along the screen's axes."),
    API_METHOD("MoveTo", "(x: float, y: float)", move_to, "Places the text from its parent's pivot."),
    API_METHOD(
        "MoveToAbs", "(x: float, y: float, resetAlignment: boolean = true)", move_to_abs,
        "Places the text on the screen. Alignment never shifts it, so the last argument changes nothing.",
        .forms = API_FORM(2)),
    API_METHOD("SetAnchor", "(x: float, y: float)", set_anchor,
               "The point of the parent that the text follows."),
    API_PROPERTY("xscale", "float", get_xscale, set_xscale,
                 "Widens the glyphs, the bubble and the children."),
    API_PROPERTY("yscale", "float", get_yscale, set_yscale,
                 "Heightens the glyphs, the bubble and the children."),
    API_METHOD("Scale", "(xscale: float, yscale: float)", scale, "Sets both scales."),
    API_PROPERTY("rotation", "float", get_rotation, set_rotation,
                 "The angle on the screen, in degrees anticlockwise, from 0 up to 360."),
    API_PROPERTY("layer", "string", get_layer, set_layer,
                 "The layer that the text is directly on, or else \"spriteObject\"."),
    API_METHOD("SetParent", "(parent: any)", set_parent,
               "Makes the text a child of a sprite, projectile, text or object. Anything else is ignored."),
    API_METHOD("SendToTop", "()", send_to_top, "Draws the text in front of its siblings."),
    API_METHOD("SendToBottom", "()", send_to_bottom, "Draws the text behind its siblings."),
    API_METHOD("MoveAbove", "(other: text)", move_above,
               "Draws the text in front of one with the same parent."),
    API_METHOD("MoveBelow", "(other: text)", move_below, "Draws the text behind one with the same parent."),
    {0},
};
