#include "scene/internal.h"

#include <math.h>

static const char pixel_image[] = "bar-px";

#define BACKGROUND_COLOR COLOR_RED
#define FILL_COLOR COLOR_YELLOW
#define CLOSE_ENOUGH 0.0001F // to a glide's end

static Sprite *create_part(Node *parent, const char *name, Color color, Error *error) {
    Sprite *part = sprite_create(parent, pixel_image, error);
    if (!part) return NULL;
    part->node.name = name;
    part->node.pivot = part->node.anchor = (Vec2){0, 0};
    part->color = color;
    return part;
}

static void retire(Bar *bar) {
    Scene *scene = bar->background->node.scene;
    Sprite *parts[] = {bar->background, bar->mask, bar->fill, bar->outline};
    bar->background = bar->mask = bar->fill = bar->outline = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]) node_release(&parts[i]->node);
    pool_retire(&scene->bars, bar->handle);
}

static void notice_removal(void *owner) {
    Bar *bar = owner;
    bar->is_alive = false;
    if (!bar->is_held) retire(bar);
}

static Bar *assemble(Sprite *background, Sprite *mask, Sprite *fill) {
    static const NodeHooks hooks = {.removed = notice_removal};
    Handle handle;
    Bar *bar = pool_add(&background->node.scene->bars, &handle);
    *bar = (Bar){.background = background,
                 .mask = mask,
                 .fill = fill,
                 .parts = {background->node.handle, mask->node.handle, fill->node.handle},
                 .handle = handle,
                 .shown = 1,
                 .is_alive = true,
                 .is_held = true};
    background->node.hooks = &hooks;
    background->node.owner = bar;
    mask->mask = MASK_STENCIL;
    return bar;
}

Bar *bar_create(Node *parent, Vec2 position, Vec2 size, Error *error) {
    Sprite *background = create_part(parent, "HPBar(Clone)", BACKGROUND_COLOR, error);
    Sprite *mask = background ? create_part(&background->node, "HPBarMask", COLOR_WHITE, error) : NULL;
    Sprite *fill = mask ? create_part(&mask->node, "HPBarFill", FILL_COLOR, error) : NULL;
    if (!fill) {
        sprite_destroy(mask);
        sprite_destroy(background);
        return NULL;
    }
    Bar *bar = assemble(background, mask, fill);
    node_move_to_screen(&background->node, position);
    bar_resize(bar, size, true);
    return bar;
}

void bar_remove(Bar *bar) {
    if (!bar->is_alive) return;
    Sprite *background = bar->background; // which a script may have moved out of the outline
    if (bar->outline) node_remove(&bar->outline->node);
    node_remove(&background->node);
}

void bar_release(Bar *bar) {
    bar->is_held = false;
    if (!bar->is_alive) retire(bar);
}

void bar_destroy(Bar *bar) {
    if (!bar) return;
    bar_remove(bar);
    bar_release(bar);
}

static bool is_plain(const Bar *bar) {
    return strcmp(bar->background->image_name, pixel_image) == 0 &&
           strcmp(bar->mask->image_name, pixel_image) == 0 && strcmp(bar->fill->image_name, pixel_image) == 0;
}

static void show_share(Bar *bar, float share) {
    Vec2 full = bar->background->node.size, filled = {share * full.x, full.y};
    bar->shown = share;
    sprite_set_scale(bar->mask, filled);
    if (is_plain(bar)) sprite_set_scale(bar->fill, share < 0 || share > 1 ? filled : full);
}

void bar_set_next(Bar *bar, float share) {
    if (!bar->is_alive) return;
    bar->to = share;
    bar->timer = bar->glide_time;
    bar->is_gliding = false;
    bar->must_redraw = true;
    if (!bar->is_queued) arrput(bar->background->node.scene->moving_bars, bar->handle);
    bar->is_queued = true;
}

void bar_set_now(Bar *bar, float share) {
    if (!bar->is_alive) return;
    bar->is_gliding = bar->must_redraw = false;
    show_share(bar, share);
}

void bar_glide(Bar *bar, float from, float to, int frames) {
    if (!bar->is_alive) return;
    bar_set_next(bar, to);
    bar->shown = bar->from = from;
    bar->glide_time = (float)frames / FRAMES_PER_SECOND;
    bar->timer = 0;
    bar->is_gliding = true;
}

// False once the bar is at rest.
static bool step(Bar *bar, const Scene *scene, float dt) {
    if (!bar->must_redraw && (fabsf(bar->shown - bar->to) < CLOSE_ENOUGH || scene->is_paused))
        bar->is_gliding = false;
    if (!bar->is_alive || !(bar->must_redraw || bar->is_gliding)) return false;
    bool is_there = bar->timer >= bar->glide_time;
    show_share(bar, is_there ? bar->to : bar->from + (bar->to - bar->from) * (bar->timer / bar->glide_time));
    bar->timer += dt;
    bar->must_redraw = false;
    return bar->is_gliding;
}

void bars_step(Scene *scene, float dt) {
    for (ptrdiff_t i = arrlen(scene->moving_bars) - 1; i >= 0; i--) {
        Bar *bar = pool_get(&scene->bars, scene->moving_bars[i]);
        if (bar) bar->is_queued = step(bar, scene, dt);
        if (!bar || !bar->is_queued) arrdelswap(scene->moving_bars, i);
    }
}

// The background stays where it is on the screen, and the outline moves around it.
static void fit_outline(Bar *bar, Vec2 scale) {
    Node *background = &bar->background->node, *outline = &bar->outline->node;
    Vec2 margin = {(float)bar->outline_thickness, (float)bar->outline_thickness};
    sprite_set_size(bar->outline,
                    vec2_mul(vec2_add(scale, vec2_scale(margin, 2)), bar->background->image_size));
    Vec2 before = node_screen_position(background);
    node_move_to(background, margin);
    node_move_to(outline, vec2_add(node_offset(outline), vec2_sub(before, node_screen_position(background))));
}

void bar_resize(Bar *bar, Vec2 scale, bool with_outline) {
    if (!bar->is_alive) return;
    if (bar->outline && with_outline) fit_outline(bar, scale);
    sprite_set_scale(bar->background, scale);
    sprite_set_size(bar->mask, vec2_mul((Vec2){bar->shown * scale.x, scale.y}, bar->background->image_size));
    sprite_set_scale(bar->fill, scale);
    if (!bar->is_gliding) bar_set_next(bar, bar->shown);
}

static bool is_given(const char *name) {
    return name && *name;
}

bool bar_set_images(Bar *bar, const char *const names[BAR_PART_COUNT], Error *error) {
    if (!bar->is_alive) return true;
    Sprite *parts[] = {bar->background, bar->mask, bar->fill, bar->outline};
    for (int part = 0; part < BAR_PART_COUNT; part++) {
        const char *name = part == BAR_FILL && !is_given(names[part]) ? names[BAR_BACKGROUND] : names[part];
        if (parts[part] && is_given(name) && !sprite_set_image(parts[part], name, error)) return false;
    }
    bar_resize(bar, (Vec2){1, 1}, true);
    return true;
}

bool bar_add_outline(Bar *bar, int thickness, Color color, Error *error) {
    bar_remove_outline(bar);
    if (!bar->is_alive) return true;
    Node *background = &bar->background->node;
    bar->outline = create_part(background->parent, "HPBarOutline", color, error);
    if (!bar->outline) return false;
    bar->parts[BAR_OUTLINE] = bar->outline->node.handle;
    bar->outline->node.is_hidden = background->is_hidden;
    node_move_to_screen(&bar->outline->node, node_screen_position(background));
    node_set_parent(background, &bar->outline->node);
    bar_set_outline_thickness(bar, thickness);
    return true;
}

void bar_remove_outline(Bar *bar) {
    Sprite *outline = bar->outline;
    if (!bar->is_alive || !outline) return;
    node_place_beside(&bar->background->node, &outline->node, true);
    bar->outline = NULL;
    bar->parts[BAR_OUTLINE] = (Handle){0};
    bar->outline_thickness = 0;
    sprite_destroy(outline);
}

void bar_set_outline_thickness(Bar *bar, int thickness) {
    if (!bar->is_alive || !bar->outline) return;
    bar->outline_thickness = thickness;
    bar_resize(bar, bar->background->scale, true);
}

void bar_set_visible(Bar *bar, bool visible) {
    if (bar->is_alive) bar->background->node.is_hidden = bar_node(bar)->is_hidden = !visible;
}
