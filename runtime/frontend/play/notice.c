#include "frontend/play/notice.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"
#include "frontend/display/wrap.h"

#include <math.h>

enum { USUAL_SCALE = 2, LARGEST_SCALE = 4, POINTS_PER_SCALE = 14, BASELINE = 9 };

#define ITALIC_SLANT 0.25F

typedef struct Style {
    bool is_bold, is_italic;
    int scale;
    Color color;
} Style;

typedef struct RichText {
    Buffer plain;
    Style *styles; // stb_ds array, one for each byte
} RichText;

// #RGB, #RGBA, #RRGGBB or #RRGGBBAA, without the #.
static Color color_from_digits(const char *digits) {
    size_t count = strspn(digits, "0123456789abcdef"), width = count >= 6 ? 2 : 1;
    float channels[4] = {1, 1, 1, 1};
    for (size_t i = 0; i < COUNT_OF(channels) && (i + 1) * width <= count; i++)
        channels[i] =
            strtol((const char[]){digits[i * width], digits[(i + 1) * width - 1], '\0'}, NULL, 16) / 255.0F;
    return (Color){channels[0], channels[1], channels[2], channels[3]};
}

static Color read_color(const char *value) {
    static const struct {
        const char *name;
        unsigned rgb;
    } named[] = {
        {"aqua", 0x00FFFF},   {"black", 0x000000},     {"blue", 0x0000FF},    {"brown", 0xA52A2A},
        {"cyan", 0x00FFFF},   {"darkblue", 0x0000A0},  {"fuchsia", 0xFF00FF}, {"green", 0x008000},
        {"grey", 0x808080},   {"lightblue", 0xADD8E6}, {"lime", 0x00FF00},    {"magenta", 0xFF00FF},
        {"maroon", 0x800000}, {"navy", 0x000080},      {"olive", 0x808000},   {"orange", 0xFFA500},
        {"purple", 0x800080}, {"red", 0xFF0000},       {"silver", 0xC0C0C0},  {"teal", 0x008080},
        {"yellow", 0xFFFF00},
    };
    value += strspn(value, "\"'");
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (starts_with(value, named[i].name)) return color_from_hex(named[i].rgb);
    return *value == '#' ? color_from_digits(value + 1) : INK_PLAIN;
}

// Tags nest, so each one that opens adds a style to the stack. False if it is no tag of Unity's.
static bool apply_tag(Style **stack, const char *tag) {
    Style style = arrlast(*stack);
    if (!strcmp(tag, "/b") || !strcmp(tag, "/i") || !strcmp(tag, "/color") || !strcmp(tag, "/size")) {
        if (arrlen(*stack) > 1) (void)arrpop(*stack);
        return true;
    }
    const char *color = after_prefix(tag, "color="), *size = after_prefix(tag, "size=");
    if (!color && !size && strcmp(tag, "b") != 0 && strcmp(tag, "i") != 0) return false;
    style.is_bold |= tag[0] == 'b';
    style.is_italic |= tag[0] == 'i';
    if (color) style.color = read_color(color);
    if (size) style.scale = (int)clamp_float(roundf(strtof(size, NULL) / POINTS_PER_SCALE), 1, LARGEST_SCALE);
    arrput(*stack, style);
    return true;
}

static bool take_tag(Style **stack, const char **at) {
    const char *close = **at == '<' ? strchr(*at, '>') : NULL;
    if (!close) return false;
    char *written = mem_substring(*at + 1, (size_t)(close - *at - 1)), *tag = utf8_lower(written);
    bool is_tag = apply_tag(stack, tag);
    if (is_tag) *at = close + 1;
    mem_free(written);
    mem_free(tag);
    return is_tag;
}

static RichText read_rich_text(const char *text) {
    RichText rich = {0};
    Style *stack = NULL;
    arrput(stack, ((Style){.scale = USUAL_SCALE, .color = INK_PLAIN}));
    for (const char *end = text + strlen(text); text < end;) {
        if (!take_tag(&stack, &text)) utf8_add(&rich.plain, utf8_next(&text, end));
        while (arrlenu(rich.styles) < rich.plain.length) arrput(rich.styles, arrlast(stack));
    }
    arrfree(stack);
    return rich;
}

static Style style_at(const RichText *rich, const char *at) {
    return rich->styles[at - rich->plain.data];
}

static float styled_advance(const Metrics *metrics, const char *at, uint32_t character) {
    (void)character;
    return (float)(CELL_WIDTH * style_at(metrics->font, at).scale);
}

static void draw_row(Canvas *canvas, const RichText *rich, Span row, Vec2 baseline) {
    while (row.start < row.end) {
        Style style = style_at(rich, row.start);
        uint32_t character = utf8_next(&row.start, row.end);
        for (int pass = 0; pass <= style.is_bold; pass++)
            canvas_character(canvas, character,
                             (Vec2){baseline.x + pass, baseline.y - BASELINE * style.scale}, style.scale,
                             style.is_italic ? ITALIC_SLANT : 0, style.color);
        baseline.x += CELL_WIDTH * style.scale;
    }
}

// Draws the rows that fit, or with no canvas only measures. Returns whether all did.
static bool lay_out(Canvas *canvas, RichText *rich, Rect place) {
    float y = place.y;
    for (Span rest = span_of(buffer_text(&rich->plain)); rest.start < rest.end;) {
        Span row = wrap_take_line(&(Metrics){styled_advance, rich, 0}, &rest, place.width);
        int scale = 1;
        for (const char *at = row.start; at < rest.start; at++)
            scale = max_int(scale, style_at(rich, at).scale);
        if (y + CELL_HEIGHT * scale > place.y + place.height) return false;
        if (canvas) draw_row(canvas, rich, row, (Vec2){place.x, y + BASELINE * scale});
        y += CELL_HEIGHT * scale;
    }
    return true;
}

void notice_draw(Canvas *canvas, Rect place, const char *text) {
    RichText rich = read_rich_text(text);
    for (int tries = 1; tries < LARGEST_SCALE && !lay_out(NULL, &rich, place); tries++)
        FOR_EACH (style, rich.styles) style->scale -= style->scale > 1;
    lay_out(canvas, &rich, place);
    arrfree(rich.styles);
    buffer_free(&rich.plain);
}

char *notice_without_tags(const char *text) {
    RichText rich = read_rich_text(text);
    arrfree(rich.styles);
    return buffer_take(&rich.plain);
}
