// Either every child of a parent has a rank or none has. The ranks of a family form a splay tree, in the
// children's order: whichever one is used becomes the root, so the parent need not know which that is.
#include "scene/ranks.h"

enum { BEFORE, AFTER };

typedef struct Rank {
    Node *node;
    struct Rank *up, *branches[2];
    int count; // itself and all in its branches
} Rank;

static int count_of(const Rank *rank) {
    return rank ? rank->count : 0;
}

static int side_of(const Rank *rank) {
    return rank->up->branches[AFTER] == rank ? AFTER : BEFORE;
}

static void set_branch(Rank *rank, int side, Rank *branch) {
    rank->branches[side] = branch;
    if (branch) branch->up = rank;
    rank->count = 1 + count_of(rank->branches[BEFORE]) + count_of(rank->branches[AFTER]);
}

static void rotate_up(Rank *rank) {
    Rank *up = rank->up;
    int side = side_of(rank);
    rank->up = up->up;
    if (up->up) up->up->branches[side_of(up)] = rank;
    set_branch(up, side, rank->branches[!side]);
    set_branch(rank, !side, up);
}

static Rank *make_root(Rank *rank) {
    while (rank->up) {
        if (rank->up->up) rotate_up(side_of(rank) == side_of(rank->up) ? rank->up : rank);
        rotate_up(rank);
    }
    return rank;
}

// The new rank becomes the root.
static void give_rank(Node *node, const Node *neighbour) {
    Rank *rank = node->rank = mem_resize_beside(node, NULL, sizeof *rank);
    *rank = (Rank){.node = node, .count = 1};
    if (!neighbour) return;
    Rank *other = make_root(neighbour->rank);
    int side = neighbour == node->previous ? BEFORE : AFTER;
    set_branch(rank, !side, other->branches[!side]);
    set_branch(other, !side, NULL);
    set_branch(rank, side, other);
}

static void rank_children(const Node *parent) {
    if (parent->first_child->rank) return;
    for (Node *child = parent->first_child; child; child = child->next) give_rank(child, child->previous);
}

void ranks_add(Node *node) {
    const Node *neighbour = node->previous ? node->previous : node->next;
    if (neighbour && neighbour->rank) give_rank(node, neighbour);
}

void ranks_remove(Node *node) {
    if (!node->rank) return;
    Rank *before = make_root(node->rank)->branches[BEFORE], *after = node->rank->branches[AFTER];
    if (after) after->up = NULL;
    if (before) {
        before->up = NULL;
        set_branch(make_root(node->previous->rank), AFTER, after);
    }
    mem_free(node->rank);
    node->rank = NULL;
}

int ranks_index(const Node *node) {
    rank_children(node->parent);
    return count_of(make_root(node->rank)->branches[BEFORE]);
}

Node *ranks_child(const Node *parent, int index) {
    rank_children(parent);
    Rank *rank = make_root(parent->first_child->rank);
    for (int before; (before = count_of(rank->branches[BEFORE])) != index;) {
        rank = rank->branches[index < before ? BEFORE : AFTER];
        if (index > before) index -= before + 1;
    }
    return make_root(rank)->node;
}
