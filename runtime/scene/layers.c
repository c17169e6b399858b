#include "base/nearest.h"
#include "scene/internal.h"

#include "base/utf8.h"

// A layer's node is named by adding one of these to the layer's name.
static const char sprite_suffix[] = "Layer", projectile_suffix[] = "Bullet";

static Node *add_layer_node(Scene *scene, const char *name, const char *suffix) {
    Node *layer = node_create(
        scene->root, scene_intern(scene, region_format(&scene->context->scratch, "%s%s", name, suffix)));
    layer->kind = NODE_LAYER;
    layer->anchor = (Vec2){0, 0};
    layer->is_screen = layer->outlives_parent = true;
    return layer;
}

// CYF's layers are one pixel across, so an anchor shifts a sprite on one by up to half a pixel.
static Node *add_sprite_layer(Scene *scene, const char *name) {
    Node *layer = add_layer_node(scene, name, sprite_suffix);
    layer->size = (Vec2){1, 1};
    shput(scene->layers, name, layer);
    return layer;
}

static Node *add_projectile_layer(Scene *scene, const char *name) {
    Node *layer = add_layer_node(scene, name, projectile_suffix);
    if (!layers_find_projectile(scene, name)) shput(scene->projectile_layers, name, layer);
    return layer;
}

static void add_slot(Scene *scene, Slot slot, const char *name) {
    Node *group = scene->slots[slot] = node_create(scene->root, name);
    group->size = scene->root->size;
    group->pivot = group->anchor = (Vec2){0, 0};
    group->outlives_parent = true;
}

void layers_start(Scene *scene) {
    sh_new_arena(scene->layers);
    sh_new_arena(scene->projectile_layers);
    add_sprite_layer(scene, "Bottom");
    add_slot(scene, SLOT_BACKGROUND, "Background");
    add_sprite_layer(scene, "BelowUI");
    add_slot(scene, SLOT_STATS, "Stats");
    add_slot(scene, SLOT_BUTTONS, "UIRect");
    add_sprite_layer(scene, "BelowArena");
    add_slot(scene, SLOT_ARENA, "arena_container");
    add_sprite_layer(scene, "BelowPlayer");
    add_slot(scene, SLOT_PLAYER, "player");
    add_sprite_layer(scene, "BelowBullet");
    scene->bullet_layer = add_projectile_layer(scene, "");
    scene->bullet_layer->name = "BulletPool";
    add_sprite_layer(scene, "Top");
}

Node *layers_slot(const Scene *scene, Slot slot) {
    return scene->slots[slot];
}

void layers_fill_slot(Scene *scene, Slot slot, Node *node) {
    Node *placeholder = scene->slots[slot];
    node_place_beside(node, placeholder, true);
    node->name = placeholder->name;
    scene->slots[slot] = node;
    node_unlink(placeholder); // now, so that the first frame's scripts count the same children as later ones
    node_destroy(placeholder);
}

Node *layers_find(Scene *scene, const char *name) {
    return shget(scene->layers, name);
}

Node *layers_find_projectile(Scene *scene, const char *name) {
    return shget(scene->projectile_layers, name);
}

Node *layers_require(Scene *scene, const char *name, Error *error) {
    Node *layer = layers_find(scene, name);
    if (layer) return layer;
    Nearest nearest = {.wanted = name};
    for (ptrdiff_t i = 0; i < shlen(scene->layers); i++) nearest_offer(&nearest, scene->layers[i].key);
    error_set(error, "the layer \"%s\" does not exist", name);
    nearest_suggest(&nearest, error);
    return NULL;
}

bool layers_create(Scene *scene, const char *name, const char *position, bool below) {
    bool is_highest = strcmp(position, "VeryHighest") == 0, is_lowest = strcmp(position, "VeryLowest") == 0;
    Node *neighbour = layers_find(scene, strcmp(position, "BasisNewest") == 0 ? "BelowArena" : position);
    if (layers_find(scene, name) || !(neighbour || is_highest || is_lowest)) return false;
    Node *layer = add_sprite_layer(scene, name);
    if (is_lowest)
        node_send_to_bottom(layer);
    else if (!is_highest)
        node_place_beside(layer, neighbour, !below);
    return true;
}

void layers_create_projectile(Scene *scene, const char *name, const char *position, bool below) {
    Node *neighbour = layers_find_projectile(scene, position);
    Node *layer = add_projectile_layer(scene, name);
    layer->is_hidden = !neighbour;
    if (neighbour) node_place_beside(layer, neighbour, !below);
}

// CYF finds a layer's name by cutting the end off the parent's name, whatever the parent is.
static const char *parent_name_less(const Node *node, size_t cut) {
    const char *name = node->parent ? node->parent->name : "";
    size_t length = strlen(name) > cut ? strlen(name) - cut : 0;
    while (length > 0 && utf8_continues(name[length])) length--;
    return region_substring(&node->scene->context->scratch, name, length);
}

const char *layers_name_of(const Node *node) {
    const Node *parent = node->parent;
    bool is_on_layer = parent && parent->kind == NODE_LAYER && parent->size.x != 0;
    return is_on_layer ? parent_name_less(node, strlen(sprite_suffix)) : NULL;
}

const char *layers_sprite_reading(const Sprite *sprite) {
    if (sprite->role == ROLE_LETTER) return "none";
    const char *layer = layers_name_of(&sprite->node);
    if (layer) return layer;
    if (sprite->role == ROLE_BULLET) return "BulletPool";
    if (sprite->role == ROLE_ENEMY) return "specialEnemyLayer";
    return parent_name_less(&sprite->node, strlen(sprite_suffix));
}

const char *layers_bullet_reading(const Sprite *sprite) {
    const Node *node = &sprite->node;
    return node->parent == node->scene->bullet_layer ? "" : parent_name_less(node, strlen(projectile_suffix));
}
