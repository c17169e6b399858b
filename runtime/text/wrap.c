#include "text/wrap.h"

#include "base/containers.h"

#include <math.h>

#define INDENT "  "

Ruler ruler_for(const Font *font, int column_shift) {
    return (Ruler){.font = font, .column_shift = column_shift, .spacing = font->char_spacing};
}

static void add_character(Ruler *ruler, uint32_t character) {
    if (character == '\t') ruler->pen = (float)++ruler->column * (float)ruler->column_shift;
    const FontGlyph *glyph = font_glyph(ruler->font, character);
    if (!glyph) return;
    ruler->pen += (float)glyph->rect.width + ruler->spacing;
    if (character != ' ') ruler->ink = ruler->pen;
}

static void add_string(Ruler *ruler, const char *ascii) {
    for (; *ascii; ascii++) add_character(ruler, (uint32_t)*ascii);
}

// Of the commands only [charspacing] counts: a [font] inside what is measured is not seen.
static void add_token(Ruler *ruler, const char *page, const PageToken *token) {
    if (!token->command) add_character(ruler, token->character);
    if (token->command != COMMAND_CHARSPACING) return;
    Command command = markup_command(page, token);
    Slice spacing = markup_argument(&command, 0);
    if (slice_is_ignoring_case(spacing, "default")) ruler->spacing = ruler->font->char_spacing;
    slice_to_float(spacing, &ruler->spacing);
}

static float inked_width(const Ruler *ruler) {
    return ruler->ink - ruler->spacing;
}

// CYF measures "\r" as a break even where it does not draw one.
static bool ends_line(const PageToken *token) {
    return token->character == '\n' || token->character == '\r';
}

float ruler_widest_line(Ruler ruler, const char *page, const PageToken *first, const PageToken *end) {
    float widest = 0;
    for (const PageToken *token = first; token < end; token++) {
        add_token(&ruler, page, token);
        if (!ends_line(token)) continue;
        widest = fmaxf(widest, inked_width(&ruler));
        ruler.pen = ruler.ink = 0;
        ruler.column = 0;
    }
    return fmaxf(widest, inked_width(&ruler));
}

typedef struct Wrapper {
    const Wrapping *wrapping;
    const char *page;
    const PageToken *end;
    Buffer out;
    int copied; // bytes of the page that `out` accounts for

    Ruler fresh; // in the font now in force
    const PageToken *line_start;
    bool is_indented;
    Ruler line; // of the tokens from `line_start` up to `measured`
    const PageToken *measured;
    int64_t work;
} Wrapper;

static void start_line(Wrapper *wrapper, const PageToken *start, bool is_indented) {
    wrapper->line_start = wrapper->measured = start;
    wrapper->is_indented = is_indented;
    wrapper->line = wrapper->fresh;
    if (is_indented) add_string(&wrapper->line, INDENT);
}

static const Ruler *measure_line(Wrapper *wrapper, const PageToken *end) {
    for (; wrapper->measured < end; wrapper->measured++, wrapper->work++)
        add_token(&wrapper->line, wrapper->page, wrapper->measured);
    return &wrapper->line;
}

// Ends the line at `token`, and starts the next at `resume`.
static void break_line(Wrapper *wrapper, const PageToken *token, const PageToken *resume) {
    buffer_append(&wrapper->out, wrapper->page + wrapper->copied, token->offset - wrapper->copied);
    buffer_add(&wrapper->out, wrapper->wrapping->indents ? "\n" INDENT : "\n");
    wrapper->copied = resume->offset;
    start_line(wrapper, resume, wrapper->wrapping->indents);
}

static bool fits_a_line(const Wrapper *wrapper, const PageToken *word, const PageToken *end) {
    Ruler indent = wrapper->fresh;
    if (wrapper->wrapping->indents) add_string(&indent, "* ");
    float room = (float)wrapper->wrapping->width - fmaxf(indent.pen - indent.spacing, 0);
    return ruler_widest_line(wrapper->fresh, wrapper->page, word, end) <= room;
}

static void break_word(Wrapper *wrapper, const PageToken *word, const PageToken *end) {
    for (const PageToken *token = word; token < end; token++) {
        bool overflows = inked_width(measure_line(wrapper, token + 1)) > (float)wrapper->wrapping->width;
        if (overflows && !token->command) break_line(wrapper, token, token);
    }
}

static bool line_fits(Wrapper *wrapper, const PageToken *word, const PageToken *end) {
    Ruler line = *measure_line(wrapper, word);
    for (const PageToken *token = word; token < end; token++) add_token(&line, wrapper->page, token);
    return line.pen - line.spacing <= (float)wrapper->wrapping->width;
}

// `space` comes before the word, and is NULL for one that starts the page.
static void fit_word(Wrapper *wrapper, const PageToken *space, const PageToken *word) {
    const PageToken *end = word;
    while (end < wrapper->end && end->character != ' ' && !ends_line(end)) end++;
    if (line_fits(wrapper, word, end)) return;
    if (!fits_a_line(wrapper, word, end))
        break_word(wrapper, word, end);
    else if (space)
        break_line(wrapper, space, word);
}

// From here on the whole line is measured in the new font, even what came before the command.
static void switch_font(Wrapper *wrapper, const PageToken *token) {
    Command command = markup_command(wrapper->page, token);
    const char *name = slice_string(markup_argument(&command, 0), &wrapper->wrapping->context->scratch);
    const Font *font = assets_font(wrapper->wrapping->assets, name, NULL);
    if (!font) return;
    wrapper->fresh = ruler_for(font, wrapper->fresh.column_shift);
    start_line(wrapper, wrapper->line_start, wrapper->is_indented);
}

// Words are checked after spaces, so the first one after a break that the page makes itself is not.
static void visit(Wrapper *wrapper, const PageToken *token) {
    if (token->command == COMMAND_FONT) switch_font(wrapper, token);
    if (ends_line(token)) start_line(wrapper, token + 1, false);
    if (token->character == ' ' && token + 1 < wrapper->end && token[1].character != ' ')
        fit_word(wrapper, token, token + 1);
}

static bool within_work(const Wrapper *wrapper) {
    Context *context = wrapper->wrapping->context;
    if (wrapper->work <= context->limits.most[LIMIT_WORK]) return true;
    Error error = {0};
    limit_exceeded(&context->limits, LIMIT_WORK, "wrapping a text", &error);
    log_fail(&context->log, &error);
    return false;
}

char *wrap_page(const Wrapping *wrapping, const char *page, const PageToken *tokens) {
    if (arrlen(tokens) < 2) return NULL;
    Wrapper wrapper = {
        .wrapping = wrapping, .page = page, .end = tokens + arrlen(tokens), .fresh = wrapping->ruler};
    start_line(&wrapper, tokens, false);
    if (tokens->character != ' ') fit_word(&wrapper, NULL, tokens);
    for (const PageToken *token = tokens; token < wrapper.end; token++) {
        visit(&wrapper, token);
        if (within_work(&wrapper)) continue;
        buffer_free(&wrapper.out);
        break;
    }
    if (!wrapper.out.data) return NULL;
    buffer_add(&wrapper.out, page + wrapper.copied);
    return buffer_take(&wrapper.out);
}
