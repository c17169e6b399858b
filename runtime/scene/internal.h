// What the scene's files share with each other alone.
#pragma once

#include "base/containers.h"
#include "scene/scene.h"
#include "scene/shader.h"

#define CENTRE ((Vec2){0.5F, 0.5F})

// Fails the battle, and returns false.
bool scene_fail_work_limit(Scene *scene);

// Asked before each step of a walk whose length a mod controls, so that a huge tree cannot hang a frame.
static inline bool scene_may_step(Scene *scene) {
    enum { STEPS_PER_WORK = 4 }; // a step is far cheaper than a turn of a script's loop
    return ++scene->steps / STEPS_PER_WORK <= scene->context->limits.most[LIMIT_WORK] ||
           scene_fail_work_limit(scene);
}

// Sets up a zeroed pool item whose handle is in place. `parent` is NULL for the root.
void node_start(Node *node, Scene *scene, Node *parent, NodeKind kind, const char *name);
// Back to the centre of its parent, unturned and unstretched.
void node_reset_frame(Node *node);
Vec2 node_screen_stretch(const Node *node);
// `next` is a child of `parent`, or NULL for the end.
void node_link(Node *node, Node *parent, Node *next);
void node_unlink(Node *node);
// Has the end of this frame look at a removed node again.
void node_queue_removed(Node *node);

// No image, and no check of the limit.
NEVER_NULL Sprite *sprite_add(Node *parent, const char *name);
void sprite_note_call_site(Sprite *sprite);
// Frees what it keeps outside its pool item.
void sprite_free_parts(Sprite *sprite);

// The picture in the sprite's own frame.
static inline Rect sprite_place(const Sprite *sprite) {
    Vec2 size = sprite->node.size, pivot = sprite->node.pivot;
    return (Rect){-pivot.x * size.x, -pivot.y * size.y, size.x, size.y};
}

static inline Rect image_source(const Image *image) {
    PixelRect region = image->region;
    return (Rect){(float)region.x, (float)region.y, (float)region.width, (float)region.height};
}

// The byte offset of a texel's red in the bitmap's pixels, counting rows from the bottom.
static inline size_t texel_offset(const Image *image, int x, int y) {
    return ((size_t)(image->height - 1 - y) * image->width + x) * 4;
}

void animations_step(Scene *scene, float dt);
void animation_free(Sprite *sprite);
void bars_step(Scene *scene, float dt);
void dusts_step(Scene *scene, float dt);
void layers_start(Scene *scene);

typedef struct FreeSprite {
    Handle sprite;
    Rect box; // its last bullet's, which the next one has until it is tested
} FreeSprite;

void bullets_start(Scene *scene);
// For a node whose parent, anchor or pivot has changed. Does nothing unless it shows a bullet.
void bullet_frame_changed(Node *node);
// Ends the sprite's bullet, if any, and hides the sprite until it is needed again.
void bullet_recycle(Sprite *sprite);
// Ends the bullet likewise, but makes the sprite an ordinary one.
void bullet_abandon(Sprite *sprite);

static inline bool sprite_is_recycled(const Sprite *sprite) {
    return sprite && sprite->role == ROLE_BULLET && !sprite->bullet;
}

// NULL unless a script has asked for it.
static inline Shader *sprite_shader(const Sprite *sprite) {
    return handle_is_set(sprite->shader) ? pool_get(&sprite->node.scene->shaders, sprite->shader) : NULL;
}

// `sprite` is NULL for the screen's.
Handle shader_create(Scene *scene, Sprite *sprite);
void shader_retire(Shader *shader, Handle handle);
