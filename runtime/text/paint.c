// Drawing a text's glyphs, without a node for each.
#include "scene/painter.h"
#include "text/internal.h"

#include <math.h>

// How far it is to the nearest multiple of `grid`, with halves going down.
static float distance_to_grid(float at, float grid) {
    return grid > 0 ? ceilf(at / grid - 0.5F) * grid - at : 0;
}

static Vec2 nudge_to_grid(Vec2 at, Vec2 grid) {
    return (Vec2){distance_to_grid(at.x, grid.x), distance_to_grid(at.y, grid.y)};
}

static void paint_glyph(const Text *text, Painter *painter, int number, Vec2 grid) {
    const Glyph *glyph = &text->layout.glyphs[number];
    Vec2 offset = glyph_effect_offset(text, number);
    Rect place = {glyph->box.x + offset.x, glyph->box.y + offset.y, glyph->box.width, glyph->box.height};
    DrawQuad quad = painter_quad(painter, glyph->sheet, glyph_source(glyph), place, glyph->color);
    quad.origin = vec2_add(quad.origin, nudge_to_grid(quad.origin, grid));
    painter_draw_quad(painter, quad);
}

// The scene draws letters itself, as the node's children.
void text_paint(void *owner, Painter *painter) {
    const Text *text = owner;
    if (text->bubble.is_shown) bubble_paint(text, painter);
    Vec2 grid = text_pixel_grid(text);
    for (int i = 0; i < text_glyph_count(text); i++) {
        const Glyph *glyph = &text->layout.glyphs[i];
        if (glyph->letter)
            glyph->letter->nudge = nudge_to_grid(node_screen_position(&glyph->letter->node), grid);
        else if (glyph->is_shown)
            paint_glyph(text, painter, i, grid);
    }
}
