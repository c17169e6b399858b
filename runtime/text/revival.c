// Texts that come back. Until CYF 0.6.2 a finished text was only emptied, and until 0.6.5 a removed one
// lasted to the end of its frame. Here either leaves the scene at once, and gets a new node if it is used.
#include "scene/scene.h"
#include "text/internal.h"

// A script may hold any of them, but most are never used again.
enum { MOST_FINISHED_KEPT = 256 };

void revival_note_place(Text *text) {
    const Node *node = text->node, *parent = node->parent;
    if (!parent) return;
    text->former = (FormerPlace){.parent = parent->handle,
                                 .parent_is_sprite = parent->kind == NODE_SPRITE,
                                 .offset = node_offset(node),
                                 .anchor = node->anchor,
                                 .stretch = node->stretch,
                                 .orientation = node->orientation};
}

void revival_keep(Text *text) {
    Texts *texts = text->texts;
    arrput(texts->finished, text);
    if (arrlen(texts->finished) <= MOST_FINISHED_KEPT) return;
    texts->finished[0]->is_finished = false;
    pool_retire(&texts->pool, texts->finished[0]->handle);
    arrdel(texts->finished, 0);
}

static Node *former_parent(const Text *text) {
    Scene *scene = text->texts->scene;
    if (!handle_is_set(text->former.parent)) return NULL;
    Node *parent =
        pool_get(text->former.parent_is_sprite ? &scene->sprites : &scene->nodes, text->former.parent);
    return parent && parent->life != NODE_GONE ? parent : NULL;
}

// A removed text keeps its node until the frame ends.
bool text_can_revive(const Text *text) {
    return text->kind == TEXT_OBJECT && (text->is_finished || text->node) && former_parent(text);
}

static void return_to_list(Text *text) {
    Texts *texts = text->texts;
    ptrdiff_t index = 0;
    while (texts->finished[index] != text) index++;
    arrdel(texts->finished, index);
    arrput(texts->all, text);
}

void text_revive(Text *text) {
    Node *old = text->node;
    if (!old) return_to_list(text);
    texts_give_node(text, former_parent(text));
    if (old) node_release(old);
    node_set_anchor(text->node, text->former.anchor);
    node_move_to(text->node, text->former.offset);
    text->node->stretch = text->former.stretch;
    text->node->orientation = text->former.orientation;

    text->texts->keeps_unfinished_pages |= text->was_cut_short;
    text->is_alive = true;
    text->ends_with_frame = !text->is_finished;
    text->is_finished = text->was_cut_short = false;
    text_replace_pages(text, NULL, 0, false);
}
