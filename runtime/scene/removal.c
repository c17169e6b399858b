// Removal takes two steps, as in CYF: a node is marked at once, and leaves the tree when the frame ends.
// Nothing here recurses, since a mod decides how deep the tree is.
#include "scene/internal.h"

void node_queue_removed(Node *node) {
    arrput(node->scene->removed, node);
}

// NULL unless the node is a bullet's sprite, which goes back to the free list instead of being removed.
static Sprite *as_bullet_sprite(const Node *node) {
    Sprite *sprite = node_as_sprite(node);
    return sprite && sprite->role == ROLE_BULLET ? sprite : NULL;
}

static void mark(Node *node) {
    if (!as_bullet_sprite(node)) node->life = NODE_REMOVED;
    node_queue_removed(node);
}

// Where the nodes go that outlive `top`.
static Node *living_ancestor(const Node *top) {
    Node *ancestor = top->parent;
    while (ancestor && !node_is_alive(ancestor) && scene_may_step(top->scene)) ancestor = ancestor->parent;
    return ancestor ? ancestor : top->scene->root;
}

static void mark_children(const Node *node, const Node *top) {
    for (Node *child = node->first_child, *next; child; child = next) {
        next = child->next;
        if (!node_is_alive(child)) continue;
        if (child->outlives_parent)
            node_set_parent(child, living_ancestor(top));
        else
            mark(child);
    }
}

static void notify_owner(Node *node) {
    Sprite *sprite = node_as_sprite(node);
    const NodeHooks *hooks = node->hooks;
    node->hooks = NULL;
    if (sprite) animation_stop(sprite);
    if (as_bullet_sprite(node)) bullet_recycle(sprite);
    if (hooks && hooks->removed) hooks->removed(node->owner);
}

// Marks all below the nodes queued from `first` on.
// Owners are told only afterwards, as they may change the tree.
static void spread_removal(Scene *scene, ptrdiff_t first, const Node *top) {
    for (ptrdiff_t i = first; i < arrlen(scene->removed); i++) mark_children(scene->removed[i], top);
    // Last first, so that a bullet still knows its place when its parent is another bullet.
    for (ptrdiff_t i = arrlen(scene->removed) - 1; i >= first; i--) notify_owner(scene->removed[i]);
}

void node_remove(Node *node) {
    if (!node_is_alive(node)) return;
    ptrdiff_t first = arrlen(node->scene->removed);
    mark(node);
    spread_removal(node->scene, first, node);
}

static void retire(Node *node) {
    Sprite *sprite = node_as_sprite(node);
    if (sprite) sprite_free_parts(sprite);
    pool_retire(sprite ? &node->scene->sprites : &node->scene->nodes, node->handle);
}

// Scripts may still give children to a node that they have removed.
static void remove_new_children(Node *top) {
    for (Node *node = top; node; node = node_next(node, top)) {
        ptrdiff_t first = arrlen(top->scene->removed);
        mark_children(node, top);
        spread_removal(top->scene, first, top);
    }
}

static void take_out(Node *top) {
    remove_new_children(top);
    for (Node *node = top, *parent; node; node = parent) {
        while (node->first_child) node = node->first_child;
        parent = node == top ? NULL : node->parent;
        node_unlink(node);
        node->life = NODE_GONE;
        if (!node->is_held) retire(node);
    }
}

void node_release(Node *node) {
    if (!node->is_held) return;
    node->is_held = false;
    if (node->life != NODE_GONE) return;
    take_out(node); // with whatever its holder has put under it since
}

void node_destroy(Node *node) {
    if (!node) return;
    node_remove(node);
    node_release(node);
}

// The children of a sprite on the free list stay until it is reused: Unity does not update them.
static bool leaves_now(const Node *node) {
    const Node *parent = node->parent;
    if (node->life != NODE_REMOVED) return false;
    return !parent || (parent->life != NODE_REMOVED && !sprite_is_recycled(node_as_sprite(parent)));
}

void scene_end_frame(Scene *scene) {
    for (ptrdiff_t i = 0; i < arrlen(scene->removed); i++)
        if (leaves_now(scene->removed[i])) take_out(scene->removed[i]);
    arrclear(scene->removed);
}
