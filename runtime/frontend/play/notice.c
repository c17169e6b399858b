#include "frontend/play/notice.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"

#include <math.h>

enum { USUAL_SCALE = 2, LARGEST_SCALE = 4, POINTS_PER_SCALE = 14, BASELINE = 9 };

#define ITALIC_SLANT 0.25F

typedef struct Style {
    bool is_bold, is_italic;
    int scale;
    Color color;
} Style;

typedef struct Letter {
    uint32_t character;
    Style style;
} Letter;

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

static Letter *read_letters(const char *text) {
    Letter *letters = NULL;
    Style *stack = NULL;
    arrput(stack, ((Style){.scale = USUAL_SCALE, .color = INK_PLAIN}));
    for (const char *end = text + strlen(text); text < end;)
        if (!take_tag(&stack, &text)) arrput(letters, ((Letter){utf8_next(&text, end), arrlast(stack)}));
    arrfree(stack);
    return letters;
}

// A row takes in the space or line feed that ends it.
static const Letter *row_end(const Letter *row, const Letter *end, float width) {
    const Letter *after_space = NULL;
    for (const Letter *letter = row; letter < end; letter++) {
        if (letter->character == '\n') return letter + 1;
        if (letter->character == ' ') after_space = letter + 1;
        width -= (float)(letter->style.scale * CELL_WIDTH);
        if (width < 0 && letter > row) return after_space ? after_space : letter;
    }
    return end;
}

static int largest_scale(const Letter *row, const Letter *end) {
    int scale = 1;
    for (; row < end; row++) scale = max_int(scale, row->style.scale);
    return scale;
}

static void draw_row(Canvas *canvas, const Letter *row, const Letter *end, Vec2 corner) {
    float baseline = corner.y + (float)(BASELINE * largest_scale(row, end));
    for (; row < end; corner.x += (float)(CELL_WIDTH * row++->style.scale)) {
        Style style = row->style;
        for (int stroke = 0; stroke <= style.is_bold; stroke++)
            canvas_character(canvas, row->character,
                             (Vec2){corner.x + (float)stroke, baseline - (float)(BASELINE * style.scale)},
                             style.scale, style.is_italic ? ITALIC_SLANT : 0, style.color);
    }
}

// Draws the rows that fit, or with no canvas only measures. Returns whether all did.
static bool lay_out(Canvas *canvas, const Letter *letters, Rect place) {
    float y = place.y;
    for (const Letter *row = letters, *end = letters + arrlen(letters); row < end;) {
        const Letter *stop = row_end(row, end, place.width);
        float height = (float)(CELL_HEIGHT * largest_scale(row, stop));
        if (y + height > place.y + place.height) return false;
        if (canvas) draw_row(canvas, row, stop, (Vec2){place.x, y});
        y += height;
        row = stop;
    }
    return true;
}

void notice_draw(Canvas *canvas, Rect place, const char *text) {
    Letter *letters = read_letters(text);
    if (!letters) return;
    for (int tries = 1; tries < LARGEST_SCALE && !lay_out(NULL, letters, place); tries++)
        FOR_EACH (letter, letters) letter->style.scale -= letter->style.scale > 1;
    lay_out(canvas, letters, place);
    arrfree(letters);
}

char *notice_without_tags(const char *text) {
    Letter *letters = read_letters(text);
    Buffer plain = {0};
    FOR_EACH (letter, letters) utf8_add(&plain, letter->character);
    arrfree(letters);
    return buffer_take(&plain);
}
