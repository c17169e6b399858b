// Making nodes, and where they are. Nothing is cached: a place on the screen is worked out when asked for, by
// walking up to the nearest layer, which is usually the parent.
#include "scene/internal.h"

void node_reset_frame(Node *node) {
    node->pivot = node->anchor = CENTRE;
    node->orientation = BASIS_IDENTITY;
    node->stretch = (Vec2){1, 1};
}

void node_start(Node *node, Scene *scene, Node *parent, NodeKind kind, const char *name) {
    node->offset = &node->own_offset;
    node->kind = kind;
    node->life = NODE_ALIVE;
    node->is_held = true;
    node->scene = scene;
    node->name = name;
    node_reset_frame(node);
    if (parent) node_link(node, parent, NULL);
}

Node *node_create(Node *parent, const char *name) {
    Handle handle;
    Node *node = pool_add(&parent->scene->nodes, &handle);
    node->handle = handle;
    node_start(node, parent->scene, parent, NODE_GROUP, name);
    return node;
}

Node *node_create_text(Node *parent, Handle text, const NodeHooks *hooks, void *owner) {
    Node *node = node_create(parent, "TextContainer");
    node->kind = NODE_TEXT;
    node->text = text;
    node->hooks = hooks;
    node->owner = owner;
    return node;
}

Value node_value(const Node *node) {
    if (!node) return value_nil();
    if (node->kind == NODE_TEXT) return value_object(OBJECT_TEXT, node->text);
    return value_object(node->kind == NODE_SPRITE ? OBJECT_SPRITE : OBJECT_NODE, node->handle);
}

// In the parent's frame.
static inline Vec2 anchor_point(const Node *node) {
    const Node *parent = node->parent;
    return parent ? vec2_mul(vec2_sub(node->anchor, parent->pivot), parent->size) : (Vec2){0, 0};
}

Vec2 node_local_position(const Node *node) {
    return vec2_add(anchor_point(node), node_offset(node));
}

static inline Transform local_transform(const Node *node) {
    Vec2 position = vec2_add(anchor_point(node), node_offset(node));
    return (Transform){basis_stretched(node->orientation, node->stretch), position};
}

Transform node_local_transform(const Node *node) {
    return local_transform(node);
}

// The node's parent, unless that and all above it leave the screen's frame as it is.
static inline const Node *moving_parent(const Node *node) {
    const Node *parent = node->parent;
    return parent && !parent->is_screen && scene_may_step(node->scene) ? parent : NULL;
}

Transform node_screen_transform(const Node *node) {
    Transform transform = local_transform(node);
    while ((node = moving_parent(node))) transform = transform_multiply(local_transform(node), transform);
    return transform;
}

Vec2 node_screen_position(const Node *node) {
    Vec2 position = node_local_position(node);
    while ((node = moving_parent(node))) position = transform_apply(local_transform(node), position);
    return position;
}

void node_move_to_screen(Node *node, Vec2 position) {
    const Node *parent = moving_parent(node);
    if (parent) {
        Transform frame = node_screen_transform(parent);
        position = basis_solve(frame.basis, vec2_sub(position, frame.position));
    }
    node_move_to(node, vec2_sub(position, anchor_point(node)));
}

static inline Basis screen_orientation(const Node *node) {
    Basis orientation = node->orientation;
    while ((node = moving_parent(node))) orientation = basis_multiply(node->orientation, orientation);
    return orientation;
}

Basis node_screen_orientation(const Node *node) {
    return screen_orientation(node);
}

Vec2 node_screen_stretch(const Node *node) {
    Vec2 stretch = node->stretch;
    while ((node = moving_parent(node))) stretch = vec2_mul(node->stretch, stretch);
    return stretch;
}

void node_orient(Node *node, Basis on_screen) {
    const Node *parent = moving_parent(node);
    node->orientation =
        parent ? basis_multiply(basis_transposed(screen_orientation(parent)), on_screen) : on_screen;
}

void node_set_pivot(Node *node, Vec2 pivot) {
    node->pivot = pivot;
    bullet_frame_changed(node);
}

void node_set_anchor(Node *node, Vec2 anchor) {
    node->anchor = anchor;
    bullet_frame_changed(node);
}

void node_set_size(Node *node, Vec2 size) {
    node->size = size;
}
