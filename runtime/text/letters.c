// Glyphs as sprites, for the scripts that ask. From then on the sprite holds the glyph's place and colour.
#include "base/utf8.h"
#include "scene/scene.h"
#include "text/internal.h"

Rect glyph_source(const Glyph *glyph) {
    PixelRect rect = glyph->shape->rect;
    return (Rect){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
}

void letter_reset_position(Glyph *glyph) {
    node_move_to(&glyph->letter->node, (Vec2){glyph->box.x, glyph->box.y});
    glyph->letter_shift = (Vec2){0};
}

// A letter moves by the change in its offset, so that a script's own moves add to the effect's.
static void follow_effects(Text *text, int number) {
    Glyph *glyph = &text->layout.glyphs[number];
    Node *node = &glyph->letter->node;
    Vec2 shift = glyph_effect_offset(text, number);
    node_move_to(node, vec2_add(node_offset(node), vec2_sub(shift, glyph->letter_shift)));
    glyph->letter_shift = shift;
}

static void make_letter(Text *text, int number) {
    Glyph *glyph = &text->layout.glyphs[number];
    Buffer character = {0};
    utf8_add(&character, glyph->shape->character);
    glyph->letter =
        sprite_create_letter(text->node, glyph->sheet, glyph_source(glyph), character.data, glyph->index);
    buffer_free(&character);
    glyph->letter->color = glyph->color;
    glyph->letter->node.is_hidden = !glyph->is_shown;
    letter_reset_position(glyph);
    follow_effects(text, number);
    text->layout.has_letters = true;
}

bool text_make_letters(Text *text, Error *error) {
    Scene *scene = text->texts->scene;
    for (int i = 0; i < text_glyph_count(text); i++) {
        if (text->layout.glyphs[i].letter) continue;
        if (!scene_has_room(scene, &scene->sprites, "sprites", error)) return false;
        make_letter(text, i);
    }
    return true;
}

void letters_follow_effects(Text *text) {
    for (int i = 0; i < text_glyph_count(text); i++)
        if (text->layout.glyphs[i].letter) follow_effects(text, i);
}
