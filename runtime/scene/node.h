// The tree of everything that is drawn: a parent first, then its children in order.
//
// A node's pivot lies at (anchor - parent's pivot) * parent's size + offset, in its parent's frame. Children
// inherit position, orientation, stretch, masks, hiding and removal, but not size or tint.
//
// Scripts can remove almost any node. So whatever C code creates is *held*: its pointer stays valid, and
// every function here stays harmless on it, until node_destroy or node_release. The scene frees what is left.
// Read fields freely, but write only those marked writable.
#pragma once

#include "base/error.h"
#include "base/value.h"
#include "scene/transform.h"

typedef struct Scene Scene;
typedef struct Painter Painter;
typedef struct Node Node;

typedef enum NodeKind { NODE_GROUP, NODE_LAYER, NODE_SPRITE, NODE_TEXT } NodeKind;

typedef enum NodeLife {
    NODE_GONE, // out of the tree
    NODE_ALIVE,
    NODE_REMOVED, // no longer drawn, but in the tree until the frame ends
} NodeLife;

// Both are optional. Neither may run a script.
typedef struct NodeHooks {
    // Draws behind the node's children; see painter.h. It must leave the battle's state alone.
    void (*paint)(void *owner, Painter *painter);
    // Called once, as the node is removed by anyone. It may destroy nodes of its own.
    void (*removed)(void *owner);
} NodeHooks;

struct Node {
    Vec2 *offset; // at `own_offset`, or inside the bullet that this node shows
    Vec2 own_offset, size, pivot, anchor;
    Basis orientation; // turns and mirrors, relative to the parent
    Vec2 stretch;      // writable: a scale that children inherit, as a text's is

    Node *parent, *first_child, *last_child, *previous, *next;
    struct Rank *rank; // see ranks.h
    int child_count;
    uint8_t kind;         // a NodeKind
    uint8_t life;         // a NodeLife
    bool is_hidden;       // writable: neither it nor its descendants are drawn
    bool outlives_parent; // writable: when an ancestor is removed, it moves up instead
    bool is_screen;       // its frame is the screen's, which cuts most walks up the tree short
    bool is_held;

    Scene *scene;
    Handle handle;    // in the scene's `sprites` if it is a sprite, else in its `nodes`
    const char *name; // writable: a literal, or from scene_intern

    const NodeHooks *hooks; // writable, like `owner`
    void *owner;
    Handle text; // of the text object that a NODE_TEXT stands for
};

// Of size zero, at its parent's centre, last among its siblings.
NEVER_NULL Node *node_create(Node *parent, const char *name);
NEVER_NULL Node *node_create_text(Node *parent, Handle text, const NodeHooks *hooks, void *owner);

// Removes a node with its descendants. Repeating it is harmless.
void node_remove(Node *node);
// Gives up the pointer. The node lives on until something removes it.
void node_release(Node *node);
// Removes and releases. NULL is ignored.
void node_destroy(Node *node);

static inline bool node_is_alive(const Node *node) {
    return node->life == NODE_ALIVE;
}

// What a script sees: a sprite, a text or a generic object. NULL gives nil.
Value node_value(const Node *node);

// Geometry

static inline Vec2 node_offset(const Node *node) {
    return *node->offset;
}

static inline void node_move_to(Node *node, Vec2 offset) {
    *node->offset = offset;
}

// Where the pivot is in the parent's frame, and on the screen.
Vec2 node_local_position(const Node *node);
Vec2 node_screen_position(const Node *node);
void node_move_to_screen(Node *node, Vec2 position);
// From the node's frame, whose origin is its pivot, to its parent's and to the screen.
Transform node_local_transform(const Node *node);
Transform node_screen_transform(const Node *node);

Basis node_screen_orientation(const Node *node);
// Gives the node this orientation on the screen, whatever its parent's is.
void node_orient(Node *node, Basis on_screen);

void node_set_pivot(Node *node, Vec2 pivot);
void node_set_anchor(Node *node, Vec2 anchor);
// Not for sprites, whose size follows from their image and scale.
void node_set_size(Node *node, Vec2 size);

// Order and parents

// Keeps the node's place and orientation on the screen, and puts it last among its new siblings. Naming the
// current parent, the node itself or a descendant does nothing.
void node_set_parent(Node *node, Node *parent);
void node_send_to_top(Node *node);
void node_send_to_bottom(Node *node);
// Directly above or below `sibling`, first taking its parent if need be.
void node_place_beside(Node *node, Node *sibling, bool above);
// MoveAbove and MoveBelow, which land one place too high when the node starts below the other. Only warns if
// their parents differ.
void node_take_place_of(Node *node, Node *sibling, bool above);

// Indices count from 0. A place out of range means the last; a child out of range is NULL.
int node_index(const Node *node);
void node_set_index(Node *node, int index);
Node *node_child(const Node *node, int index);

// The node after this one in drawing order, or NULL at the end of the subtree under `top`.
Node *node_next(const Node *node, const Node *top);
