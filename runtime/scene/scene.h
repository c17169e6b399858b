// Everything that one battle shows. A frame calls, in this order:
//
//     scene_animate(scene);
//     collision_run(scene, ...);      // then the scripts' Update, and so on
//     scene_end_frame(scene);
//     scene_draw(scene, &list);       // only if a picture is wanted
//
// Then scene_collect, after which pointers to what was removed are no longer good.
#pragma once

#include "assets/assets.h"
#include "base/digest.h"
#include "scene/animation.h"
#include "scene/bar.h"
#include "scene/camera.h"
#include "scene/collision.h"
#include "scene/draw_list.h"
#include "scene/dust.h"
#include "scene/layers.h"

typedef struct NamedNode {
    char *key;
    Node *value;
} NamedNode;

struct Scene {
    // The battle keeps these up to date.
    Vec2 arena_centre;
    Vec2 soul_position;
    Rect soul_box;
    bool reports_true_angles; // the encounter's `noscalerotationbug`
    bool is_paused;           // by State("PAUSE"), which abandons bars' glides
    const Node *only_drawn;   // if set, nothing outside this held node is drawn, and no screen shader

    bool records_call_sites; // writable: new sprites note the script line that made them
    Camera camera;
    Node *root;
    Handle screen_shader;
    struct ShaderLibrary *shader_library; // NULL until a script sets a shader; the scene destroys it
    Pool nodes, sprites, bullets, bars, shaders;
    Context *context;
    Assets *assets;

    // The rest is the module's own. The arrays and maps are stb_ds's.
    Node *slots[SLOT_COUNT];
    NamedNode *layers, *projectile_layers;
    Node *bullet_layer;
    struct {
        char *key;
        bool value;
    } * interned;
    Node **removed;
    Sprite **animated;
    Handle *moving_bars;
    struct Dust **dusts;
    struct FreeSprite *free_list;
    size_t free_list_head;
    int live_bullets;
    bool is_pixel_perfect;
    Bullet **hits;
    int64_t shader_bytes, interned_bytes, animation_bytes; // each counts against the limit on memory
    int64_t steps;                                         // taken along the tree in this frame
    bool has_passed_work_limit;
};

NEVER_NULL Scene *scene_create(Context *context, Assets *assets);
// Calls no hooks, so the owners of nodes may already be gone.
void scene_destroy(Scene *scene);

// Moves animations, bars, dust and the shake on by the clock's `dt`.
void scene_animate(Scene *scene);
// Takes what was removed out of the tree.
void scene_end_frame(Scene *scene);
void scene_collect(Scene *scene);

// Replaces the list's contents. Changes nothing in the battle.
void scene_draw(const Scene *scene, DrawList *list);
void scene_digest(const Scene *scene, Digest *digest);

// The live sprite after `sprite` in drawing order, the first for NULL, or NULL after the last. The sprites
// on the bullets' free list are left out.
Sprite *scene_next_sprite(const Scene *scene, const Sprite *sprite);

// A copy that lasts as long as the scene.
NEVER_NULL const char *scene_intern(Scene *scene, const char *text);
// Fails if another `subject` ("sprites", "layers"...) in this pool would pass the limit on objects.
bool scene_has_room(const Scene *scene, const Pool *pool, const char *subject, Error *error);
