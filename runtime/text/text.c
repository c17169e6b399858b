// A text's settings and colours.
#include "assets/assets.h"
#include "scene/scene.h"
#include "text/internal.h"

#define DEFAULT_INTENSITY (-1.0F) // as scripts write it

Handle text_handle(const Text *text) {
    return text->handle;
}

TextKind text_kind(const Text *text) {
    return text->kind;
}

Node *text_node(const Text *text) {
    return text->node;
}

const Font *text_font(const Text *text) {
    return text->font;
}

int text_column_shift(const Text *text) {
    return text->column_shift;
}

int text_column_count(const Text *text) {
    return text->column_count;
}

ScriptId text_script(const Text *text) {
    return text->script;
}

void text_set_script(Text *text, ScriptId script) {
    text->script = script;
}

bool text_set_font(Text *text, const char *name, Error *error) {
    const Font *font = assets_font(text->texts->assets, name, error);
    if (!font) return false;
    text->font = font;
    text->carried_font = NULL;
    text->voice = NULL;
    text->line_extra = text->spacing_extra = 0;
    if (text->bubble.is_wanted) bubble_resize(text);
    return true;
}

void text_set_voice(Text *text, const char *voice) {
    text->voice = voice ? scene_intern(text->texts->scene, voice) : NULL;
    if (text->voice && text->kind == TEXT_SPEECH) text->page_voice = text->voice;
}

void text_set_width(Text *text, int width) {
    text->width = width;
}

int text_wrap_width(const Text *text) {
    return text->mugshot.has_room && text->width > 0 ? text->width - MUGSHOT_ROOM : text->width;
}

void text_set_always_wraps(Text *text, bool always) {
    text->always_wraps = always;
}

bool text_wraps(const Text *text) {
    return text->always_wraps || encounter_flag(text->texts->context, "autolinebreak");
}

// The page's effect stands still while the text is paused.
static Moment effect_time(const Text *text) {
    return text->is_paused ? text->paused_at : text->texts->updated_at;
}

void text_set_effect(Text *text, EffectKind kind, float intensity, float step) {
    text->effect =
        (TextEffect){kind, intensity == DEFAULT_INTENSITY ? 0 : intensity, step, effect_time(text)};
}

void text_set_paused(Text *text, bool paused) {
    if (text->is_alive && paused != text->is_paused) {
        Moment age = moment_since(effect_time(text), text->effect.start);
        text->paused_at = text->texts->updated_at;
        text->effect.start = moment_since(text->paused_at, age);
    }
    text->is_paused = paused;
}

bool text_is_paused(const Text *text) {
    return text->is_paused;
}

// The glyphs stay where they were laid out until the effect's first frame has run.
static Vec2 page_offset(const Text *text, int glyph) {
    Moment now = effect_time(text);
    if (now.frames == text->effect.start.frames) return (Vec2){0};
    return page_effect_offset(&text->effect, now, text->seed, glyph, text_glyph_count(text));
}

Vec2 glyph_effect_offset(const Text *text, int glyph) {
    const TextEffect *own = &text->layout.glyphs[glyph].effect;
    return vec2_add(page_offset(text, glyph),
                    letter_effect_offset(own, text->texts->updated_at, text->seed, glyph));
}

Color text_base_color(const Text *text, const Font *font) {
    Color color = text->has_color ? text->color : font->color;
    color.a = text->has_alpha ? text->color.a : font->color.a;
    return color;
}

// Where the glyph's colour is kept, which is in its letter if it has one.
static Color *glyph_color(Glyph *glyph) {
    return glyph->letter ? &glyph->letter->color : &glyph->color;
}

void color_set_rgb(Color *color, Color rgb) {
    *color = (Color){rgb.r, rgb.g, rgb.b, color->a};
}

void text_set_color(Text *text, Color color) {
    color_set_rgb(&text->color, color);
    text->has_color = true;
    FOR_EACH (glyph, text->layout.glyphs)
        if (!glyph->has_own_color) color_set_rgb(glyph_color(glyph), color);
}

void text_fade(Text *text, float alpha) {
    text->color.a = clamp_float(alpha, 0, 1);
    text->has_alpha = true;
    FOR_EACH (glyph, text->layout.glyphs)
        if (!glyph->has_own_alpha) glyph_color(glyph)->a = text->color.a;
}

void text_tint(Text *text, Color color) {
    text_set_color(text, color);
    text_fade(text, color.a);
}

// As in CYF, this also applies the stored colour. That starts white, so black text turns white unless
// `color` has been set.
void text_set_alpha(Text *text, float alpha) {
    text->color.a = clamp_float(alpha, 0, 1);
    text->has_color = text->has_alpha = true;
    FOR_EACH (glyph, text->layout.glyphs)
        if (!glyph->has_own_alpha) *glyph_color(glyph) = text->color;
}

void text_reset_color(Text *text) {
    text_set_color(text, text->font->color);
    text->has_color = false;
}

void text_reset_alpha(Text *text) {
    text_fade(text, text->font->color.a);
    text->has_alpha = false;
}
