// The order of siblings, and changing parents. Siblings are a linked list, so that adding and removing
// bullets costs the same however many there are; what names an index goes through ranks.h.
#include "scene/internal.h"
#include "scene/ranks.h"

void node_link(Node *node, Node *parent, Node *next) {
    node->parent = parent;
    node->next = next;
    node->previous = next ? next->previous : parent->last_child;
    *(node->previous ? &node->previous->next : &parent->first_child) = node;
    *(next ? &next->previous : &parent->last_child) = node;
    parent->child_count++;
    ranks_add(node);
}

void node_unlink(Node *node) {
    Node *parent = node->parent;
    if (!parent) return;
    ranks_remove(node);
    *(node->previous ? &node->previous->next : &parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &parent->last_child) = node->previous;
    parent->child_count--;
    node->parent = node->previous = node->next = NULL;
}

// `next` is a sibling, or NULL for the end.
static void move_before(Node *node, Node *next) {
    Node *parent = node->parent;
    if (!parent || next == node) return;
    node_unlink(node);
    node_link(node, parent, next);
}

static bool can_be_parent(const Node *parent, const Node *node) {
    if (!node->parent || node->parent == parent || parent == node || parent->life == NODE_GONE) return false;
    if (!node->first_child) return true;
    for (const Node *above = parent; above; above = above->parent)
        if (above == node || !scene_may_step(node->scene)) return false;
    return true;
}

static float ratio_or(float part, float whole, float fallback) {
    return whole != 0 ? part / whole : fallback;
}

static void keep_stretch(Node *node, Vec2 on_screen) {
    Vec2 inherited = node_screen_stretch(node->parent);
    node->stretch = (Vec2){ratio_or(on_screen.x, inherited.x, node->stretch.x),
                           ratio_or(on_screen.y, inherited.y, node->stretch.y)};
}

// A layer that a script has given a parent can move from then on.
static void make_layer_movable(Node *layer) {
    layer->is_screen = false;
    for (Node *child = layer->first_child; child; child = child->next) bullet_frame_changed(child);
}

void node_set_parent(Node *node, Node *parent) {
    if (!can_be_parent(parent, node)) return;
    Vec2 position = node_screen_position(node), stretch = node_screen_stretch(node);
    Basis orientation = node_screen_orientation(node);
    if (node->is_screen) make_layer_movable(node);
    node_unlink(node);
    node_link(node, parent, NULL);
    node_move_to_screen(node, position);
    node_orient(node, orientation);
    keep_stretch(node, stretch);
    bullet_frame_changed(node);
    if (node->life == NODE_REMOVED) node_queue_removed(node);
}

void node_send_to_top(Node *node) {
    move_before(node, NULL);
}

void node_send_to_bottom(Node *node) {
    if (node->parent) move_before(node, node->parent->first_child);
}

void node_place_beside(Node *node, Node *sibling, bool above) {
    if (!sibling->parent) return;
    node_set_parent(node, sibling->parent);
    if (node->parent == sibling->parent) move_before(node, above ? sibling->next : sibling);
}

// CYF measures the other's index before lifting the node out, which shifts it if the node was below.
void node_take_place_of(Node *node, Node *sibling, bool above) {
    if (node->parent != sibling->parent) {
        log_warn(&node->scene->context->log,
                 "two objects can be put in order only if they have the same parent");
        return;
    }
    Node *next = above ? sibling->next : sibling;
    if (next && node_index(node) <= node_index(sibling)) next = next->next;
    move_before(node, next);
}

int node_index(const Node *node) {
    return node->parent ? ranks_index(node) : 0;
}

Node *node_child(const Node *node, int index) {
    return index >= 0 && index < node->child_count ? ranks_child(node, index) : NULL;
}

void node_set_index(Node *node, int index) {
    Node *parent = node->parent;
    if (!parent) return;
    node_unlink(node);
    node_link(node, parent, node_child(parent, index));
}

// As node_next, but passing over this one's descendants.
static Node *next_outside(const Node *node, const Node *top) {
    while (node != top && !node->next) node = node->parent;
    return node == top ? NULL : node->next;
}

Node *node_next(const Node *node, const Node *top) {
    return node->first_child ? node->first_child : next_outside(node, top);
}
