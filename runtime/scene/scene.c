#include "scene/internal.h"
#include "shaders/library.h"

#include <math.h>

// Its frame is the screen's. CYF's is centred instead, which places every child the same.
static Node *create_root(Scene *scene) {
    Handle handle;
    Node *root = pool_add(&scene->nodes, &handle);
    root->handle = handle;
    node_start(root, scene, NULL, NODE_GROUP, "Canvas");
    root->size = (Vec2){SCREEN_WIDTH, SCREEN_HEIGHT};
    root->pivot = (Vec2){0, 0};
    root->is_screen = true;
    return root;
}

Scene *scene_create(Context *context, Assets *assets) {
    Scene *scene = NEW(Scene);
    *scene = (Scene){.camera = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT},
                     .nodes = POOL_OF(Node),
                     .sprites = POOL_OF(Sprite),
                     .bullets = POOL_OF(Bullet),
                     .bars = POOL_OF(Bar),
                     .shaders = POOL_OF(Shader),
                     .context = context,
                     .assets = assets};
    sh_new_arena(scene->interned);
    scene->root = create_root(scene);
    scene->screen_shader = shader_create(scene, NULL);
    layers_start(scene);
    bullets_start(scene);
    return scene;
}

static void free_ranks(const Pool *nodes) {
    for (uint32_t slot = 0; slot < nodes->slot_count; slot++) {
        const Node *node = pool_at(nodes, slot);
        if (node) mem_free(node->rank);
    }
}

static void free_pools(Scene *scene) {
    free_ranks(&scene->nodes);
    free_ranks(&scene->sprites);
    for (uint32_t slot = 0; slot < scene->sprites.slot_count; slot++) {
        Sprite *sprite = pool_at(&scene->sprites, slot);
        if (sprite) sprite_free_parts(sprite);
    }
    shader_revert(pool_get(&scene->shaders, scene->screen_shader));
    Pool *pools[] = {&scene->nodes, &scene->sprites, &scene->bullets, &scene->bars, &scene->shaders};
    for (size_t i = 0; i < COUNT_OF(pools); i++) pool_free(pools[i]);
}

void scene_destroy(Scene *scene) {
    if (!scene) return;
    free_pools(scene);
    shader_library_destroy(scene->shader_library);
    FOR_EACH (dust, scene->dusts) mem_free(*dust);
    arrfree(scene->dusts);
    arrfree(scene->removed);
    arrfree(scene->animated);
    arrfree(scene->moving_bars);
    arrfree(scene->free_list);
    arrfree(scene->hits);
    shfree(scene->layers);
    shfree(scene->projectile_layers);
    shfree(scene->interned);
    mem_free(scene);
}

void scene_animate(Scene *scene) {
    float dt = scene->context->clock.dt;
    scene->steps = 0;
    animations_step(scene, dt);
    bars_step(scene, dt);
    dusts_step(scene, dt);
    camera_step(&scene->camera, &scene->context->random);
}

void scene_collect(Scene *scene) {
    Pool *pools[] = {&scene->nodes, &scene->sprites, &scene->bullets, &scene->bars, &scene->shaders};
    for (size_t i = 0; i < COUNT_OF(pools); i++) pool_collect(pools[i]);
}

Sprite *scene_next_sprite(const Scene *scene, const Sprite *sprite) {
    for (const Node *node = sprite ? &sprite->node : scene->root; (node = node_next(node, scene->root));) {
        Sprite *found = node_as_sprite(node);
        if (found && node_is_alive(node) && !sprite_is_recycled(found)) return found;
    }
    return NULL;
}

static void add_interned(Scene *scene, const char *text) {
    shput(scene->interned, text, true);
    scene->interned_bytes += (int64_t)(sizeof *scene->interned + strlen(text));
    Error error;
    if (!limit_allows(&scene->context->limits, LIMIT_MEMORY, scene->interned_bytes, "names", &error))
        log_fail(&scene->context->log, &error);
}

const char *scene_intern(Scene *scene, const char *text) {
    if (shgeti(scene->interned, text) < 0) add_interned(scene, text);
    return shgetp(scene->interned, text)->key;
}

bool scene_has_room(const Scene *scene, const Pool *pool, const char *subject, Error *error) {
    return limit_allows(&scene->context->limits, LIMIT_OBJECTS, (int64_t)pool->count + 1, subject, error);
}

bool scene_fail_work_limit(Scene *scene) {
    if (scene->has_passed_work_limit) return false;
    scene->has_passed_work_limit = true;
    Error error = {0};
    limit_exceeded(&scene->context->limits, LIMIT_WORK, "searching the tree of sprites", &error);
    log_fail(&scene->context->log, &error);
    return false;
}

// As digest_number would treat each, but hashed together, which matters with many thousands of sprites.
static void digest_floats(Digest *digest, float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) numbers[i] = isnan(numbers[i]) ? NAN : numbers[i] + 0.0F;
    digest_bytes(digest, numbers, count * sizeof(float));
}

static void digest_node(Digest *digest, const Node *node) {
    Transform local = node_local_transform(node);
    float numbers[] = {local.position.x,     local.position.y,     local.basis.x_axis.x,
                       local.basis.x_axis.y, local.basis.y_axis.x, local.basis.y_axis.y,
                       node->size.x,         node->size.y,         node->pivot.x,
                       node->pivot.y,        node->is_hidden,      (float)node->child_count};
    digest_floats(digest, numbers, COUNT_OF(numbers));
}

static void digest_sprite(Digest *digest, const Sprite *sprite) {
    Color color = sprite->color;
    float numbers[] = {
        color.r, color.g, color.b, color.a, sprite->mask, sprite->is_blank, animation_time(sprite)};
    digest_floats(digest, numbers, COUNT_OF(numbers));
    digest_string(digest, sprite->image_name);
    const Shader *shader = sprite_shader(sprite);
    if (shader && (shader->built_in || shader->from_mod)) shader_digest(shader, digest);
}

void scene_digest(const Scene *scene, Digest *digest) {
    for (const Node *node = scene->root; node; node = node_next(node, scene->root)) {
        const Sprite *sprite = node_as_sprite(node);
        if (!node_is_alive(node) || sprite_is_recycled(sprite)) continue;
        digest_node(digest, node);
        if (sprite) digest_sprite(digest, sprite);
    }
    const Camera *camera = &scene->camera;
    float view[] = {camera->position.x, camera->position.y, (float)camera->width, (float)camera->height};
    digest_floats(digest, view, COUNT_OF(view));
    shader_digest(pool_get(&scene->shaders, scene->screen_shader), digest);
}
