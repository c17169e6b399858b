#include "dialect/syntax.h"

#include <string.h>

void syntax_free(SyntaxTree *tree) {
    region_free(&tree->region);
    tree->root = NULL;
}

static void walk(const Syntax *node, const Syntax *parent, SyntaxVisitor *visit, void *user) {
    if (!visit(user, node, parent)) return;
    for (int list = 0; list < SYNTAX_CHILD_LISTS; list++)
        for (const Syntax *child = node->children[list]; child; child = child->next)
            walk(child, node, visit, user);
}

void syntax_walk(const Syntax *node, SyntaxVisitor *visit, void *user) {
    walk(node, NULL, visit, user);
}

int syntax_count(const Syntax *list) {
    int count = 0;
    for (; list; list = list->next) count++;
    return count;
}

const Syntax *syntax_item(const Syntax *list, int index) {
    for (; list && index > 0; index--) list = list->next;
    return list;
}

bool syntax_is_global(const Syntax *node, const char *name) {
    return node->kind == SYNTAX_GLOBAL && strcmp(node->name->text, name) == 0;
}
