// From the tree to the draw list.
#include "scene/painter.h"

#include "scene/internal.h"

#include <math.h>

// What a node passes down to its children.
typedef struct Inherited {
    Transform transform;
    int mask;
    int sprite_mask; // for children that are sprites: CYF inverts a mask for those alone
    int mask_depth;
} Inherited;

DrawQuad painter_quad(const Painter *painter, const Image *image, Rect source, Rect place, Color tint) {
    Basis edges = basis_stretched(painter->transform.basis, (Vec2){place.width, place.height});
    Vec2 origin = transform_apply(painter->transform, (Vec2){place.x, place.y});
    return (DrawQuad){image, source, origin, edges.x_axis, edges.y_axis, tint};
}

// Moves a quad from the screen into the picture.
static DrawQuad in_picture(const Painter *painter, DrawQuad quad) {
    Color tint = quad.tint;
    quad.origin = vec2_sub(quad.origin, (Vec2){painter->view.x, painter->view.y});
    quad.tint = (Color){clamp_float(tint.r, 0, 1), clamp_float(tint.g, 0, 1), clamp_float(tint.b, 0, 1),
                        clamp_float(tint.a, 0, 1)};
    return quad;
}

static Vec2 quad_centre(const DrawQuad *quad) {
    return vec2_add(quad->origin, vec2_scale(vec2_add(quad->across, quad->up), 0.5F));
}

// Half the size of the upright box around the quad.
static Vec2 quad_half_size(const DrawQuad *quad) {
    return (Vec2){(fabsf(quad->across.x) + fabsf(quad->up.x)) / 2,
                  (fabsf(quad->across.y) + fabsf(quad->up.y)) / 2};
}

// False for NaN too.
static bool is_drawable(const DrawQuad *quad) {
    Vec2 centre = quad_centre(quad), half = quad_half_size(quad);
    return fabsf(centre.x) + half.x < DRAW_FARTHEST && fabsf(centre.y) + half.y < DRAW_FARTHEST;
}

static bool is_in_view(const DrawQuad *quad, Rect view) {
    Vec2 centre = quad_centre(quad), half = quad_half_size(quad);
    return half.x > 0 && half.y > 0 && centre.x + half.x > 0 && centre.x - half.x < view.width &&
           centre.y + half.y > 0 && centre.y - half.y < view.height;
}

static bool has_mod_shader(const Painter *painter) {
    return painter->shader != DRAW_NONE && painter->list->shaders[painter->shader].from_mod;
}

void painter_draw_quad(Painter *painter, DrawQuad quad) {
    quad = in_picture(painter, quad);
    bool may_show = (quad.tint.a > 0 && is_in_view(&quad, painter->view)) || has_mod_shader(painter);
    if (may_show && is_drawable(&quad))
        arrput(painter->list->items, ((DrawItem){quad, painter->mask, painter->shader, painter->node}));
}

void painter_draw(Painter *painter, const Image *image, Rect source, Rect place, Color tint) {
    painter_draw_quad(painter, painter_quad(painter, image, source, place, tint));
}

static DrawQuad sprite_quad(const Painter *painter, const Sprite *sprite) {
    const Image *image = sprite->stand_in ? sprite->stand_in : sprite->image;
    Rect source = sprite->stand_in ? image_source(image) : sprite->source;
    DrawQuad quad = painter_quad(painter, image, source, sprite_place(sprite), sprite->color);
    quad.origin = vec2_add(quad.origin, sprite->nudge);
    return quad;
}

static void draw_sprite(Painter *painter, const Sprite *sprite) {
    if (sprite->is_blank || sprite->mask == MASK_STENCIL || sprite->mask == MASK_INVERTED_STENCIL) return;
    painter->shader = shader_add_to_list(sprite_shader(sprite), painter->list);
    painter_draw_quad(painter, sprite_quad(painter, sprite));
    painter->shader = DRAW_NONE;
}

// Between the quad's first corner and the opposite one, so a turned box mask narrows as it does in Unity.
static DrawQuad upright_box(DrawQuad quad) {
    Vec2 diagonal = vec2_add(quad.across, quad.up);
    return (DrawQuad){.origin = vec2_add(quad.origin, (Vec2){fminf(diagonal.x, 0), fminf(diagonal.y, 0)}),
                      .across = {fabsf(diagonal.x), 0},
                      .up = {0, fabsf(diagonal.y)},
                      .tint = COLOR_WHITE};
}

static int add_mask(Painter *painter, DrawQuad shape, DrawMaskKind kind, int shader) {
    shape = in_picture(painter, shape);
    arrput(painter->list->masks,
           ((DrawMask){is_drawable(&shape) ? shape : (DrawQuad){0}, kind, painter->mask, shader}));
    return (int)arrlen(painter->list->masks) - 1;
}

static Inherited pass_down(Painter *painter, const Sprite *sprite, int mask_depth) {
    Inherited inherited = {painter->transform, painter->mask, painter->mask, mask_depth};
    if (!sprite || sprite->mask == MASK_OFF || mask_depth == DRAW_MOST_NESTED_MASKS) return inherited;
    DrawQuad shape = sprite_quad(painter, sprite);
    int shader =
        sprite->mask == MASK_BOX ? DRAW_NONE : shader_add_to_list(sprite_shader(sprite), painter->list);
    inherited.mask_depth++;
    inherited.mask = inherited.sprite_mask =
        sprite->mask == MASK_BOX ? add_mask(painter, upright_box(shape), DRAW_MASK_BOX, shader)
                                 : add_mask(painter, shape, DRAW_MASK_INSIDE, shader);
    if (sprite->mask >= MASK_INVERTED_SPRITE)
        inherited.sprite_mask = add_mask(painter, shape, DRAW_MASK_OUTSIDE, shader);
    return inherited;
}

static void draw_node(Painter *painter, const Node *node, const Inherited *inherited) {
    const Sprite *sprite = node_as_sprite(node);
    painter->node = node;
    painter->transform = transform_multiply(inherited->transform, node_local_transform(node));
    painter->mask = sprite ? inherited->sprite_mask : inherited->mask;
    if (sprite) draw_sprite(painter, sprite);
    if (node->hooks && node->hooks->paint) node->hooks->paint(node->owner, painter);
    painter->mask = inherited->mask;
}

// Siblings lie anywhere in memory, so in a large scene fetching the next one takes longer than drawing
// this one.
static void prefetch(const Node *node) {
    if (node) mem_prefetch(node, sizeof(Sprite));
}

// `stack` holds what each open ancestor passes down, so that the depth of the tree is no limit.
static void draw_tree(Painter *painter, const Node *top) {
    Inherited *stack = NULL;
    Transform outer = top->parent ? node_screen_transform(top->parent) : TRANSFORM_IDENTITY;
    arrput(stack, ((Inherited){outer, DRAW_NONE, DRAW_NONE, 0}));
    for (const Node *node = top; node;) {
        prefetch(node->next);
        bool is_shown = node_is_alive(node) && !node->is_hidden;
        if (is_shown) draw_node(painter, node, &arrlast(stack));
        if (is_shown && node->first_child) {
            Inherited inherited = pass_down(painter, node_as_sprite(node), arrlast(stack).mask_depth);
            arrput(stack, inherited);
            node = node->first_child;
            continue;
        }
        for (; node != top && !node->next; node = node->parent) (void)arrpop(stack);
        node = node == top ? NULL : node->next;
    }
    arrfree(stack);
}

// Wide fullscreen shows more of the scene where there would be bars at the sides.
static Camera widened_camera(const Scene *scene) {
    const Desktop *desktop = &scene->context->desktop;
    Camera camera = scene->camera;
    if (!desktop->fullscreen || !desktop->wide_fullscreen || desktop->monitor_height <= 0) return camera;
    int filling = (int)((int64_t)camera.height * desktop->monitor_width / desktop->monitor_height);
    if (filling > camera.width) camera.width = filling;
    return camera;
}

void scene_draw(const Scene *scene, DrawList *list) {
    Camera camera = widened_camera(scene);
    Vec2 corner = camera_corner(&camera);
    draw_list_reset(list, camera.width, camera.height);
    list->corner = corner;
    Painter painter = {.view = {corner.x, corner.y, (float)camera.width, (float)camera.height},
                       .list = list,
                       .shader = DRAW_NONE};
    draw_tree(&painter, scene->only_drawn ? scene->only_drawn : scene->root);
    if (!scene->only_drawn)
        list->screen_shader = shader_add_to_list(pool_get(&scene->shaders, scene->screen_shader), list);
}
