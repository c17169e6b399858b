// Where glyphs go, and how much room they take.
#include "text/internal.h"
#include "text/wrap.h"

#include <math.h>

#define PEN_START 0.01F       // keeps glyphs' edges off the exact border between two pixels
#define ROUNDING_BIAS 0.001F  // makes halves round down
#define TRUNCATION_SLACK 1e-3 // keeps a whole number of pixels whole through 32-bit sums

enum { SPEECH_RAISE = 1 }; // of an enemy's glyphs above its text's position

typedef struct Pen {
    Vec2 at;
    Vec2 grid;
    int column;
} Pen;

bool text_is_aligned(const Text *text) {
    if (text->alignment != ALIGN_BY_DEFAULT) return text->alignment == ALIGN_ALWAYS;
    Vec2 across = node_screen_orientation(text->node).x_axis;
    return text->texts->aligns_by_default && (across.x == 0 || across.y == 0);
}

Vec2 text_pixel_grid(const Text *text) {
    Vec2 scale = text->node->stretch;
    return text_is_aligned(text) ? (Vec2){fabsf(scale.x), fabsf(scale.y)} : (Vec2){0};
}

static float whole_size(int size, float scale) {
    return scale == 0 || scale == 1 ? (float)size : roundf((float)size * scale - ROUNDING_BIAS) / scale;
}

// A gap never closes.
static float whole_gap(float gap, float scale) {
    if (scale == 0) return gap;
    float pixels = roundf((gap - ROUNDING_BIAS) * scale);
    return (gap >= ROUNDING_BIAS && pixels < 1 ? 1 : pixels) / scale;
}

static void jump(Pen *pen, const PenJump *jump, int column_shift) {
    if (!jump->font) {
        pen->at.x = (float)++pen->column * (float)column_shift;
        return;
    }
    float height = (float)jump->font->space->rect.height;
    pen->at.x = PEN_START;
    pen->at.y -= height + whole_gap(jump->font->line_spacing + jump->extra - height, pen->grid.y);
    pen->column = 0;
}

static void place(Pen *pen, Glyph *glyph, Vec2 offset) {
    const FontGlyph *shape = glyph->shape;
    glyph->box =
        (Rect){pen->at.x + offset.x, pen->at.y + offset.y + (float)shape->offset_y,
               whole_size(shape->rect.width, pen->grid.x), whole_size(shape->rect.height, pen->grid.y)};
    pen->at.x += glyph->box.width + whole_gap(glyph->spacing, pen->grid.x);
    if (glyph->letter) letter_reset_position(glyph);
}

void place_glyphs(Text *text) {
    Layout *layout = &text->layout;
    Pen pen = {.at = {PEN_START, PEN_START}, .grid = text_pixel_grid(text)};
    if (text->kind == TEXT_SPEECH) pen.at.y += SPEECH_RAISE;
    for (int i = 0, next_jump = 0; i < arrlen(layout->glyphs); i++) {
        while (next_jump < arrlen(layout->jumps) && layout->jumps[next_jump].next_glyph == i)
            jump(&pen, &layout->jumps[next_jump++], text->column_shift);
        place(&pen, &layout->glyphs[i], text->glyph_offset);
    }
}

void text_set_scale(Text *text, Vec2 scale) {
    text->node->stretch = scale;
    if (text_is_aligned(text)) place_glyphs(text);
}

void text_set_alignment(Text *text, Alignment alignment) {
    text->alignment = alignment;
    place_glyphs(text);
}

int text_glyph_count(const Text *text) {
    return (int)arrlen(text->layout.glyphs);
}

Rect text_glyph_box(const Text *text, int glyph) {
    return glyph >= 0 && glyph < text_glyph_count(text) ? text->layout.glyphs[glyph].box : (Rect){0};
}

// Around the glyphs from index `first` to `last`, but for spaces. All zeroes if there are none.
static Rect glyphs_extent(const Text *text, int first, int last) {
    Vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    FOR_EACH (glyph, text->layout.glyphs) {
        if (glyph->index < first || glyph->index > last || glyph->shape->character == ' ') continue;
        Rect box = glyph->box;
        low = (Vec2){fminf(low.x, box.x), fminf(low.y, box.y)};
        high = (Vec2){fmaxf(high.x, box.x + box.width), fmaxf(high.y, box.y + box.height)};
    }
    return low.x <= high.x ? (Rect){low.x, low.y, high.x - low.x, high.y - low.y} : (Rect){0};
}

static float measured_width_between(const Text *text, int first, int last) {
    const PageToken *start = text->layout.tokens;
    if (!start) return 0;
    const PageToken *end = start + arrlen(text->layout.tokens);
    while (start < end && start->index < first) start++;
    while (end > start && end[-1].index > last) end--;
    return ruler_widest_line(layout_ruler(text, text->font), text->layout.source, start, end);
}

float text_measured_width(const Text *text) {
    return measured_width_between(text, 0, text->layout.length);
}

static int index_within(const Text *text, int index, int from_end) {
    if (index < 0) index += from_end;
    return min_int(index, text->layout.length - 1);
}

// CYF counts a negative index from one place earlier here than for the height.
int text_width_between(const Text *text, int first, int last) {
    if (text->layout.length == 0) return 0;
    first = index_within(text, first, text->layout.length - 1);
    last = index_within(text, last, text->layout.length - 1);
    if (text_glyph_count(text) == 0) return truncate_to_int(measured_width_between(text, first, last));
    Rect extent = glyphs_extent(text, first, last);
    // From the start of the page, leading spaces and tabs count.
    float width = first == 0 && extent.x > 0 ? extent.x + extent.width : extent.width;
    return truncate_to_int(width + TRUNCATION_SLACK);
}

int text_height_between(const Text *text, int first, int last) {
    first = index_within(text, first, text->layout.length);
    last = index_within(text, last, text->layout.length);
    return truncate_to_int(glyphs_extent(text, first, last).height + TRUNCATION_SLACK);
}

// Lays out a copy of the page, then undoes that, so that a font or width set later in the frame still
// applies.
static int awaited_height_between(Text *text, int first, int last) {
    Text before = *text;
    Page copy = {.flags = text->pages[0].flags};
    bool is_built =
        page_replace_string(text, &copy, mem_string(text->layout.source)) && layout_build(text, &copy);
    int height = is_built ? text_height_between(text, first, last) : 0;
    layout_read(text, before.layout.source);
    page_replace_string(text, &copy, NULL);
    text->carried_font = before.carried_font;
    text->page_voice = before.page_voice;
    text->line_extra = before.line_extra;
    text->effect = before.effect;
    text->typist = before.typist;
    return height;
}

int text_eventual_height_between(Text *text, int first, int last) {
    bool is_awaited = text->awaits_layout && text->layout.source;
    return is_awaited ? awaited_height_between(text, first, last) : text_height_between(text, first, last);
}
