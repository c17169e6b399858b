// Walking and rearranging the tree, and the class of the nodes that are neither sprites nor text.
#include "script/api/tree_api.h"

#include "base/utf8.h"

Node *api_node(ApiCall *call, Value object) {
    void *item = api_item(call, object);
    if (!item) return NULL;
    switch (object.kind) {
    case OBJECT_SPRITE:
    case OBJECT_NODE: return item;
    case OBJECT_BULLET: return &bullet_sprite(api_scene(call), item)->node;
    case OBJECT_TEXT: return api_text_node(item);
    default: return NULL;
    }
}

int api_choose(ApiCall *call, const char *what, const char *name, const char *const *choices, int count) {
    for (int i = 0; i < count; i++)
        if (utf8_equal_ignoring_case(name, choices[i])) return i;
    error_set(call->error, "\"%s\" is not a %s; use one of", name, what);
    for (int i = 0; i < count; i++) error_append(call->error, "%s %s", i ? "," : "", choices[i]);
    return -1;
}

// These members serve four classes, which are told apart by whose pool holds the object.
static Node *own_node(ApiCall *call) {
    static const ObjectKind indirect[] = {OBJECT_BULLET, OBJECT_TEXT};
    for (size_t i = 0; i < COUNT_OF(indirect); i++) {
        Value object = value_object(indirect[i], call->handle);
        if (api_item(call, object) == call->self) return api_node(call, object);
    }
    return call->self;
}

static bool is_letter(const Node *node) {
    const Sprite *sprite = node_as_sprite(node);
    return sprite && sprite->role == ROLE_LETTER;
}

// In CYF a removed bullet still has its sprite, which is hidden, and so hides what is put under it.
static bool set_removed_bullet_as_parent(ApiCall *call, Node *node, Handle handle) {
    const Bullet *bullet = pool_get(&api_scene(call)->bullets, handle);
    Sprite *sprite = bullet ? bullet_sprite(api_scene(call), bullet) : NULL;
    if (sprite) node_set_parent(node, &sprite->node);
    log_warn(&call->context->log, "SetParent was given a bullet that has been removed");
    return true;
}

static bool refuse_parent(ApiCall *call, Value parent) {
    bool had_node = parent.type == VALUE_OBJECT && (parent.kind == OBJECT_SPRITE ||
                                                    parent.kind == OBJECT_TEXT || parent.kind == OBJECT_NODE);
    if (had_node) return error_set(call->error, "SetParent was given an object that has been removed");
    return error_set(call->error,
                     "a parent must be a sprite, a bullet, a text or an object of the tree, not %s",
                     value_type_name(parent));
}

bool api_set_parent(ApiCall *call, Node *node, Value parent) {
    Node *parent_node = api_node(call, parent);
    if (!parent_node && parent.type == VALUE_OBJECT && parent.kind == OBJECT_BULLET && !is_letter(node))
        return set_removed_bullet_as_parent(call, node, parent.handle);
    if (!parent_node) return refuse_parent(call, parent);
    if (is_letter(node) != is_letter(parent_node))
        return error_set(call->error, "a letter can be the parent or the child only of another letter");
    node_set_parent(node, parent_node);
    return true;
}

static Value get_name(ApiCall *call) {
    return value_string(own_node(call)->name);
}

static Value get_child_index(ApiCall *call) {
    return value_number(node_index(own_node(call)) + 1);
}

// From a script's count to the engine's. Anything below 1 stays out of range.
static int index_argument(const ApiCall *call) {
    return arg_int(call, 0) > 0 ? arg_int(call, 0) - 1 : -1;
}

static Value set_child_index(ApiCall *call) {
    node_set_index(own_node(call), index_argument(call));
    return value_none();
}

static Value get_child_count(ApiCall *call) {
    return value_number(own_node(call)->child_count);
}

static Value get_parent(ApiCall *call) {
    return node_value(own_node(call)->parent);
}

static Value set_parent(ApiCall *call) {
    api_set_parent(call, own_node(call), call->args[0]);
    return value_none();
}

static Value get_child(ApiCall *call) {
    const Node *node = own_node(call), *child = node_child(node, index_argument(call));
    if (child) return node_value(child);
    return api_fail(call, "there is no child %d: the object has %d", arg_int(call, 0), node->child_count);
}

static Value get_children(ApiCall *call) {
    const Node *node = own_node(call);
    Value children = value_list(&call->context->scratch, node->child_count), *item = children.items;
    for (const Node *child = node->first_child; child; child = child->next) *item++ = node_value(child);
    return children;
}

const ApiMember tree_members[] = {
    API_PROPERTY("name", "string", get_name, NULL,
                 "Its name in the tree, which has nothing to do with its image."),
    API_PROPERTY("childIndex", "integer", get_child_index, set_child_index,
                 "Its place among its siblings, from 1 at the back."),
    API_PROPERTY("childCount", "integer", get_child_count, NULL, "How many children it has."),
    API_METHOD("GetParent", "() -> sprite|text|object?", get_parent,
               "Its parent, or nil for the root. A bullet comes back as its sprite."),
    {0},
};

const ApiMember family_members[] = {
    API_METHOD(
        "SetParent", "(parent: any)", set_parent,
        "Makes it the frontmost child of a sprite, bullet, text or object, without moving it on the screen."),
    API_METHOD("GetChild", "(index: integer) -> sprite|text|object", get_child,
               "One child, from 1 at the back."),
    API_METHOD("GetChildren", "() -> any[]", get_children, "A new list of its children, back to front."),
    {0},
};

static Pool *node_pool(Battle *battle) {
    return &battle->scene->nodes;
}

static bool is_gone(const void *self) {
    return ((const Node *)self)->life == NODE_GONE;
}

const ApiClass node_class = {
    .name = "object",
    .class_name = "LuaCYFObject",
    .doc = "A part of the tree that is neither a sprite nor a text, such as a layer.",
    .tables = {tree_members, family_members},
    .pool = node_pool,
    .is_gone = is_gone,
};
