#include "frontend/play/inspector.h"

#include "base/containers.h"
#include "scene/bullet.h"

#include <math.h>

enum { WIDTH = 296, MARGIN = 8, PADDING = 8, NAME_WIDTH = 11 * CELL_WIDTH, CONTEXT_LINES = 1 };

Node *inspector_node(const Inspector *inspector, const Scene *scene) {
    if (!handle_is_set(inspector->chosen)) return NULL;
    Node *node = pool_get(inspector->is_sprite ? &scene->sprites : &scene->nodes, inspector->chosen);
    return node && node_is_alive(node) ? node : NULL;
}

void inspector_clear(Inspector *inspector) {
    excerpt_free(&inspector->source);
    mem_free(inspector->call_site);
    *inspector = (Inspector){0};
}

void inspector_pick(Inspector *inspector, const Scene *scene, DrawList *picture, Vec2 point) {
    const Node *former = inspector_node(inspector, scene), *found = NULL;
    bool is_behind_former = false;
    for (const DrawItem *item; (item = draw_list_item_at(picture, point)) != NULL;) {
        arrsetlen(picture->items, (size_t)(item - picture->items));
        if (!item->node || item->quad.tint.a == 0) continue;
        if (!found || is_behind_former) found = item->node;
        is_behind_former = item->node == former;
    }
    inspector_clear(inspector);
    if (found) *inspector = (Inspector){.chosen = found->handle, .is_sprite = found->kind == NODE_SPRITE};
}

// Returns the middle of what was outlined.
static Vec2 outline_node(Canvas *canvas, const DrawList *picture, const Node *node) {
    Vec2 middle = {0};
    FOR_EACH (item, picture->items) {
        if (item->node != node) continue;
        DrawQuad quad = item->quad;
        Vec2 right = vec2_add(quad.origin, quad.across);
        Vec2 corners[] = {quad.origin, right, vec2_add(right, quad.up), vec2_add(quad.origin, quad.up)};
        for (size_t i = 0; i < COUNT_OF(corners); i++) corners[i].y = (float)picture->height - corners[i].y;
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            canvas_line(canvas, corners[i], corners[(i + 1) % COUNT_OF(corners)], INK_ACCENT);
        middle = vec2_scale(vec2_add(corners[0], corners[2]), 0.5F);
    }
    return middle;
}

static void describe_layer(const Node *node, Buffer *facts) {
    while (node && node->kind != NODE_LAYER) node = node->parent;
    if (node && node->name) buffer_format(facts, "layer\t%s\n", node->name);
}

// Each fact is a line, with a tab between its name and its value.
static void describe_sprite(const Sprite *sprite, Buffer *facts) {
    Color color = sprite->color;
    buffer_format(facts, "scale\t%g, %g\nrotation\t%g\n", sprite->scale.x, sprite->scale.y,
                  sprite_reported_rotation(sprite));
    buffer_format(facts, "color\t%.2g, %.2g, %.2g\nalpha\t%.2g\n", color.r, color.g, color.b, color.a);
    if (sprite->bullet)
        buffer_format(facts, "hitbox\t%g x %g%s\n", sprite->bullet->box.width, sprite->bullet->box.height,
                      collision_is_pixel_perfect(sprite->node.scene, sprite->bullet) ? ", pixel-perfect"
                                                                                     : "");
    buffer_format(facts, "made by\t%s\n", sprite->call_site ? sprite->call_site : "the engine");
}

static void describe_node(const Node *node, Buffer *facts) {
    const Sprite *sprite = node_as_sprite(node);
    Vec2 own =
        sprite && sprite->bullet ? bullet_arena_position(node->scene, sprite->bullet) : node_offset(node);
    Vec2 screen = node_screen_position(node);
    buffer_format(facts, "x, y\t%g, %g\nabsx, absy\t%g, %g\n", own.x, own.y, screen.x, screen.y);
    buffer_format(facts, "size\t%g x %g\npivot\t%g, %g\n", node->size.x, node->size.y, node->pivot.x,
                  node->pivot.y);
    describe_layer(node, facts);
    if (sprite) describe_sprite(sprite, facts);
}

static void draw_title(Canvas *canvas, const Node *node, Vec2 at, float width) {
    const Sprite *sprite = node_as_sprite(node);
    const char *kind = node->kind == NODE_TEXT ? "text" : "object", *name = node->name;
    if (sprite) kind = sprite->bullet ? "bullet" : "sprite";
    if (sprite && sprite->image_name) name = sprite->image_name;
    float after = canvas_label(canvas, at, width, INK_ACCENT, "%s ", kind);
    canvas_label(canvas, (Vec2){after, at.y}, at.x + width - after, INK_PLAIN, "%s", name ? name : "");
}

static void draw_facts(Canvas *canvas, const char *facts, Vec2 at, float width) {
    for (const char *tab; (tab = strchr(facts, '\t')) != NULL; at.y += CELL_HEIGHT) {
        int length = (int)strcspn(tab + 1, "\n");
        canvas_label(canvas, at, NAME_WIDTH, INK_FAINT, "%.*s", (int)(tab - facts), facts);
        canvas_label(canvas, (Vec2){at.x + NAME_WIDTH + CELL_WIDTH, at.y}, width - NAME_WIDTH - CELL_WIDTH,
                     INK_PLAIN, "%.*s", length, tab + 1);
        facts = tab + 1 + length + 1;
    }
}

static void read_source(Inspector *inspector, const Sprite *sprite, Files *files) {
    const char *call_site = sprite && sprite->call_site ? sprite->call_site : ":0";
    if (inspector->call_site && strcmp(inspector->call_site, call_site) == 0) return;
    mem_free(inspector->call_site);
    excerpt_free(&inspector->source);
    inspector->call_site = mem_string(call_site);
    const char *colon = strrchr(call_site, ':');
    char *path = mem_substring(call_site, (size_t)(colon - call_site));
    inspector->source = excerpt_read(files, path, (int)strtol(colon + 1, NULL, 10), CONTEXT_LINES);
    mem_free(path);
}

static Rect corner_away_from(Vec2 point, const DrawList *picture, float height) {
    enum { ROOM_FOR_BADGE = 36 };
    Vec2 size = {(float)picture->width, (float)picture->height};
    return (Rect){point.x < size.x / 2 ? size.x - MARGIN - WIDTH : MARGIN,
                  point.y < size.y / 2 ? size.y - ROOM_FOR_BADGE - height : MARGIN, WIDTH, height};
}

void inspector_draw(Inspector *inspector, Canvas *canvas, const Scene *scene, const DrawList *picture,
                    Files *files) {
    const Node *node = inspector_node(inspector, scene);
    if (!node) return;
    Vec2 middle = outline_node(canvas, picture, node);
    read_source(inspector, node_as_sprite(node), files);
    Buffer facts = {0};
    describe_node(node, &facts);
    float facts_height = (float)(canvas_rows(facts.data, DRAW_FARTHEST) * CELL_HEIGHT);
    float source_height = inspector->source.lines ? excerpt_height(&inspector->source) + PADDING / 2.0F : 0;
    Rect panel =
        corner_away_from(middle, picture, CELL_HEIGHT + facts_height + source_height + 2.5F * PADDING);
    canvas_panel(canvas, panel);
    Vec2 at = {panel.x + PADDING, panel.y + PADDING};
    draw_title(canvas, node, at, WIDTH - 2 * PADDING);
    at.y += CELL_HEIGHT + PADDING / 2.0F;
    draw_facts(canvas, facts.data, at, WIDTH - 2 * PADDING);
    excerpt_draw(&inspector->source, canvas, (Vec2){panel.x + 1, at.y + facts_height + PADDING / 2.0F},
                 WIDTH - 2, INK_ACCENT);
    buffer_free(&facts);
}

static void draw_box(Canvas *canvas, const Scene *scene, Rect box, Color color) {
    Vec2 corner = vec2_sub((Vec2){box.x, box.y}, camera_corner(&scene->camera));
    float width = (float)canvas->list.width, height = (float)canvas->list.height;
    float left = clamp_float(roundf(corner.x), -1, width);
    float top = clamp_float(roundf(height - corner.y - box.height), -1, height);
    float right = clamp_float(roundf(corner.x + box.width), -1, width + 1);
    float bottom = clamp_float(roundf(height - corner.y), -1, height + 1);
    if (right <= left || bottom <= top) return;
    Rect place = {left, top, right - left, bottom - top};
    canvas_fill(canvas, place, faded(color, 0.3F));
    canvas_outline(canvas, place, color);
}

// A box is shown where it was last tested, which is what decides a hit,
// though its bullet may have moved since.
void hitboxes_draw(Canvas *canvas, const Scene *scene) {
    const Bullet *bullet;
    for (uint32_t at = 0; (bullet = bullets_next(scene, &at)) != NULL;)
        draw_box(canvas, scene, bullet->box, collision_is_pixel_perfect(scene, bullet) ? INK_COOL : INK_GOOD);
    draw_box(canvas, scene, scene->soul_box, INK_ACCENT);
}
