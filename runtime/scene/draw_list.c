#include "scene/draw_list.h"

#include "base/containers.h"
#include "scene/transform.h"

void draw_list_reset(DrawList *list, int width, int height) {
    list->width = width;
    list->height = height;
    list->corner = (Vec2){0};
    list->screen_shader = DRAW_NONE;
    arrclear(list->items);
    arrclear(list->masks);
    arrclear(list->shaders);
}

void draw_list_free(DrawList *list) {
    arrfree(list->items);
    arrfree(list->masks);
    arrfree(list->shaders);
}

const struct Shader *draw_list_mod_shader(const DrawList *list) {
    FOR_EACH (shader, list->shaders)
        if (shader->from_mod) return shader->from_mod;
    return NULL;
}

static bool quad_covers(const DrawQuad *quad, Vec2 point) {
    Vec2 at = basis_solve((Basis){quad->across, quad->up}, vec2_sub(point, quad->origin));
    return at.x > 0 && at.x <= 1 && at.y > 0 && at.y <= 1;
}

// Judges each mask by its quad, not its pixels.
static bool masks_may_show(const DrawList *list, int index, Vec2 point) {
    for (; index != DRAW_NONE; index = list->masks[index].outer) {
        const DrawMask *mask = &list->masks[index];
        if (mask->kind != DRAW_MASK_OUTSIDE && !quad_covers(&mask->quad, point)) return false;
    }
    return true;
}

const DrawItem *draw_list_item_at(const DrawList *list, Vec2 point) {
    for (ptrdiff_t i = arrlen(list->items) - 1; i >= 0; i--) {
        const DrawItem *item = &list->items[i];
        if (item->quad.tint.a > 0 && quad_covers(&item->quad, point) &&
            masks_may_show(list, item->mask, point))
            return item;
    }
    return NULL;
}
