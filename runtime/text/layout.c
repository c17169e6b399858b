// Turning a page into glyphs, and the commands that act while that is done.
#include "base/quirks.h"
#include "text/internal.h"
#include "text/wrap.h"

#include <limits.h>

// What is in force at one point of the page.
typedef struct LayoutState {
    Text *text;
    const Font *font;         // gives the glyphs
    const Font *spacing_font; // differs only on a page that starts in a carried font
    Color color;
    bool has_own_color, has_own_alpha;
    float spacing, line_extra;
    int jumps_before_extra; // how many came before any command set `line_extra`
    int first_asterisk;     // a glyph, or -1
    bool is_leading;        // only commands have come so far
    bool is_instant;        // an [instant] has come, under QUIRK_PAGE_WIDE_COMMANDS
} LayoutState;

void layout_drop_glyphs(Text *text) {
    Layout *layout = &text->layout;
    if (layout->has_letters)
        FOR_EACH (glyph, layout->glyphs) sprite_destroy(glyph->letter);
    layout->has_letters = false;
    text->texts->glyph_count -= arrlen(layout->glyphs);
    arrfree(layout->glyphs);
    arrfree(layout->jumps);
}

static int64_t tokens_size(const char *source) {
    return source ? (int64_t)(strlen(source) * (sizeof(PageToken) + sizeof(PenJump))) : 0;
}

// The length stays, for scripts to read whether a removed text was complete.
void layout_free(Text *text) {
    layout_drop_glyphs(text);
    text_count_bytes(text, -tokens_size(text->layout.source));
    arrfree(text->layout.tokens);
    text->layout.source = NULL;
}

bool layout_read(Text *text, const char *source) {
    enum { WORK_PER_LAYOUT = 20, WORK_PER_CHARACTER = 2 };
    layout_free(text);
    typing_reset(text);
    text->layout.length = 0;
    if (!text_count_bytes(text, tokens_size(source))) return false;
    text->layout.source = source;
    text->layout.length = markup_parse(source, &text->layout.tokens);
    work_spend(text->texts->context, WORK_PER_LAYOUT + WORK_PER_CHARACTER * (int64_t)text->layout.length);
    return true;
}

static void switch_font(LayoutState *state, const Font *font) {
    state->font = state->spacing_font = font;
    state->color = text_base_color(state->text, font);
    state->spacing = font->char_spacing;
}

static void set_line_extra(LayoutState *state, float extra) {
    if (state->jumps_before_extra == INT_MAX)
        state->jumps_before_extra = (int)arrlen(state->text->layout.jumps);
    state->line_extra = extra;
}

// CYF 0.6.6 LTS 3 stopped [font] from bringing its voice, but older mods write [font:sans] and expect to hear
// it. A voice that the mod has named outranks it, which is what newer mods expect.
static bool set_font(LayoutState *state, Slice name, Error *error) {
    Text *text = state->text;
    const Font *font =
        assets_font(text->texts->assets, slice_string(name, &text->texts->context->scratch), error);
    if (!font) return false;
    switch_font(state, font);
    set_line_extra(state, 0);
    if (text->kind == TEXT_OBJECT) text->carried_font = font;
    if (font->voice && !text->voice) text->page_voice = font->voice;
    return true;
}

static void set_color(LayoutState *state, Slice hex) {
    uint32_t rgb;
    state->has_own_color = hex.start != NULL;
    if (!hex.start) color_set_rgb(&state->color, text_base_color(state->text, state->font));
    if (slice_to_hex(hex, &rgb)) color_set_rgb(&state->color, color_from_hex(rgb));
}

static void set_alpha(LayoutState *state, Slice hex) {
    uint32_t alpha;
    state->has_own_alpha = hex.start != NULL;
    if (!hex.start) state->color.a = text_base_color(state->text, state->font).a;
    if (slice_to_hex(hex, &alpha) && alpha <= UINT8_MAX) state->color.a = (float)alpha / UINT8_MAX;
}

static void set_star_color(LayoutState *state, Slice hex) {
    uint32_t rgb;
    if (state->first_asterisk >= 0 && slice_to_hex(hex, &rgb))
        state->text->layout.glyphs[state->first_asterisk].color = color_from_hex(rgb);
}

static void set_spacing(LayoutState *state, Slice spacing) {
    if (slice_is_ignoring_case(spacing, "default")) state->spacing = state->spacing_font->char_spacing;
    slice_to_float(spacing, &state->spacing);
}

static void set_line_spacing(LayoutState *state, Slice spacing) {
    float extra;
    if (slice_to_float(spacing, &extra)) set_line_extra(state, extra);
}

static bool read_effect_number(Slice argument, float *number, Error *error) {
    return !argument.start || slice_to_float(argument, number) ||
           error_set(error, "[effect] needs a number, not \"%.*s\"", argument.length, argument.start);
}

static bool set_effect(Text *text, const Command *command, Error *error) {
    EffectKind kind;
    float intensity = 0, step = 0;
    if (!effect_kind_parse(markup_argument(command, 0), &kind, error) ||
        !read_effect_number(markup_argument(command, 1), &intensity, error) ||
        !read_effect_number(markup_argument(command, 2), &step, error))
        return false;
    text_set_effect(text, kind, intensity, step);
    return true;
}

// The older engines passed over an unknown effect.
static bool try_effect(Text *text, const Command *command, Error *error) {
    if (!has_quirk(text->texts->context, QUIRK_BAD_EFFECT_IGNORED)) return set_effect(text, command, error);
    Error refusal;
    return set_effect(text, command, &refusal) ||
           log_lenient(&text->texts->context->log, error, "%s", refusal.message);
}

static bool run_layout_command(LayoutState *state, const Command *command, Error *error) {
    Text *text = state->text;
    Slice first = markup_argument(command, 0);
    bool is_page_wide = has_quirk(text->texts->context, QUIRK_PAGE_WIDE_COMMANDS);
    switch (command->name) {
    case COMMAND_FONT: return set_font(state, first, error);
    case COMMAND_EFFECT: return try_effect(text, command, error);
    case COMMAND_COLOR: set_color(state, first); break;
    case COMMAND_ALPHA: set_alpha(state, first); break;
    case COMMAND_STARCOLOR: set_star_color(state, first); break;
    case COMMAND_CHARSPACING: set_spacing(state, first); break;
    case COMMAND_LINESPACING: set_line_spacing(state, first); break;
    case COMMAND_INSTANT: state->is_instant = is_page_wide; break;
    case COMMAND_NOSKIP:
        text->typist.forbids_skip |= !first.start && (state->is_leading || is_page_wide);
        break;
    default: break;
    }
    return true;
}

static void add_glyph(LayoutState *state, const PageToken *token, const FontGlyph *shape) {
    Layout *layout = &state->text->layout;
    if (token->character == '*' && state->first_asterisk < 0)
        state->first_asterisk = (int)arrlen(layout->glyphs);
    Glyph glyph = {
        .shape = shape,
        .sheet = shape->sheet,
        .index = token->index,
        .spacing = state->spacing,
        .color = state->color,
        .is_shown = state->is_instant,
        .has_own_color = state->has_own_color,
        .has_own_alpha = state->has_own_alpha,
    };
    arrput(layout->glyphs, glyph);
    state->text->texts->glyph_count++;
}

static void add_character(LayoutState *state, const PageToken *token) {
    Layout *layout = &state->text->layout;
    const FontGlyph *shape = font_glyph(state->font, token->character);
    state->is_leading = false;
    if (token->character == '\n' || token->character == '\t') {
        const Font *font = token->character == '\n' ? state->spacing_font : NULL;
        arrput(layout->jumps, ((PenJump){(int)arrlen(layout->glyphs), font, state->line_extra}));
    } else if (shape) {
        add_glyph(state, token, shape);
    }
}

static const Font *first_font(const Text *text) {
    return text->carried_font ? text->carried_font : text->font;
}

static LayoutState initial_state(Text *text) {
    LayoutState state = {.text = text,
                         .line_extra = text->line_extra,
                         .jumps_before_extra = INT_MAX,
                         .first_asterisk = -1,
                         .is_leading = true};
    switch_font(&state, first_font(text));
    state.spacing_font = text->font;
    state.spacing = text->font->char_spacing + text->spacing_extra;
    return state;
}

// CYF goes over a page twice without resetting [linespacing], so its last value is in force at the start.
static void carry_line_extra(const LayoutState *state) {
    PenJump *jumps = state->text->layout.jumps;
    for (int i = 0; i < arrlen(jumps) && i < state->jumps_before_extra; i++)
        jumps[i].extra = state->line_extra;
    state->text->line_extra = state->line_extra;
}

static bool make_glyphs(Text *text, Error *error) {
    Layout *layout = &text->layout;
    LayoutState state = initial_state(text);
    FOR_EACH (token, layout->tokens) {
        if (token->command) {
            Command command = markup_command(layout->source, token);
            if (!run_layout_command(&state, &command, error)) return false;
        } else {
            add_character(&state, token);
        }
    }
    carry_line_extra(&state);
    if (state.is_instant) text_seek(text, layout->length);
    return true;
}

static bool names_a_mugshot(const Layout *layout) {
    FOR_EACH (token, layout->tokens) {
        if (token->command != COMMAND_MUGSHOT) continue;
        Command command = markup_command(layout->source, token);
        if (mugshot_is_named(markup_argument(&command, 0))) return true;
    }
    return false;
}

Ruler layout_ruler(const Text *text, const Font *font) {
    Ruler ruler = ruler_for(font, text->column_shift);
    ruler.spacing += text->spacing_extra;
    return ruler;
}

// The breaks go into the stored string, where scripts see them.
static bool wrap(Text *text, Page *page) {
    if (page->flags & PAGE_NO_WRAP || text_wrap_width(text) <= 0 || !text_wraps(text)) return true;
    Wrapping wrapping = {text->texts->context, text->texts->assets, layout_ruler(text, first_font(text)),
                         text_wrap_width(text), page->flags & PAGE_ASTERISKS};
    char *wrapped = wrap_page(&wrapping, page->string, text->layout.tokens);
    if (!wrapped) return true;
    layout_free(text);
    return page_replace_string(text, page, wrapped) && layout_read(text, page->string);
}

static bool make_room_for_glyphs(Text *text) {
    int characters = 0;
    FOR_EACH (token, text->layout.tokens) characters += token->character >= ' ';
    if (!text_within(text, LIMIT_OBJECTS, text->texts->glyph_count + characters, "glyphs")) return false;
    arrsetcap(text->layout.glyphs, characters);
    return true;
}

bool layout_build(Text *text, Page *page) {
    if (!layout_read(text, page->string)) return false;
    mugshot_make_room(text, text->mugshot.is_showing || names_a_mugshot(&text->layout));
    if (!wrap(text, page) || !make_room_for_glyphs(text)) return false;
    text->page_voice = text->voice ? text->voice : first_font(text)->voice;
    Error error;
    error_clear(&error);
    if (!make_glyphs(text, &error)) {
        text_fail(text, &error);
        return false;
    }
    texts_read_alignment(text->texts);
    place_glyphs(text);
    return true;
}
