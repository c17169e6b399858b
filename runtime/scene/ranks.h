// A node's place among its siblings, and the child at a place, without counting along the list.
//
// A family gets this index when a place in it is first asked for. Until then it costs nothing.
#pragma once

#include "scene/node.h"

// Call the first once a node is in its parent's list, and the second before it leaves.
void ranks_add(Node *node);
void ranks_remove(Node *node);

int ranks_index(const Node *node);
// The index must be in range.
Node *ranks_child(const Node *parent, int index);
