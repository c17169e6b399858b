// Turns a pattern's text into items.
#include "dialect/pattern.h"

#include "dialect/units.h"

#include <string.h>

enum { ESCAPE = '%' };

typedef struct Compiler {
    Pattern *pattern;
    const char *at, *end;
    uint32_t open_captures; // a bit for each
} Compiler;

static bool escape_has(uint32_t escaped, uint32_t unit) {
    uint32_t letter = escaped | 0x20;
    if (escaped >= 0x80 || !strchr("acdglpsuwxz", (int)letter)) return unit == escaped;
    return unit_in_class(unit, (char)letter) == (escaped == letter);
}

// `set` is at its opening bracket, and `end` after its closing one.
static bool set_has(const char *set, const char *end, uint32_t unit) {
    bool is_negated = *++set == '^';
    for (set += is_negated, end--; set < end;) {
        uint32_t low = unit_next(&set), high = low;
        if (low == ESCAPE) {
            if (escape_has(unit_next(&set), unit)) return !is_negated;
            continue;
        }
        if (set[0] == '-' && set + 1 < end) {
            set++;
            high = unit_next(&set);
        }
        if (unit >= low && unit <= high) return !is_negated;
    }
    return is_negated;
}

bool pattern_item_has(const PatternItem *item, uint32_t unit) {
    const char *text = item->text;
    switch (*text) {
    case '.': return true;
    case '[': return set_has(text, item->end, unit);
    case ESCAPE: text++; return escape_has(unit_next(&text), unit);
    default: return unit == unit_next(&text);
    }
}

static PatternItem fault(const char *message) {
    return (PatternItem){ITEM_FAULT, .text = message};
}

// NULL if it has none.
static const char *set_end(const char *set, const char *limit) {
    set += 1 + (set[1] == '^');
    do {
        set += *set == ESCAPE;
        if (set >= limit) return NULL;
    } while (*++set != ']');
    return set + 1;
}

static void note_ascii(PatternItem *item) {
    uint32_t first = (uint8_t)*item->text;
    bool is_literal = first != '.' && first != '[' && first != ESCAPE;
    for (uint32_t unit = is_literal ? first : 0; unit < 0x80 && (unit == first || !is_literal); unit++)
        item->ascii[unit / 64] |= (uint64_t)pattern_item_has(item, unit) << unit % 64;
}

static PatternItem read_unit(Compiler *compiler) {
    PatternItem item = {ITEM_UNIT, .text = compiler->at, .end = compiler->at};
    if (*item.text == ESCAPE && ++item.end == compiler->end)
        return fault("malformed pattern (ends with '%')");
    if (*item.text == '[')
        item.end = set_end(item.text, compiler->end);
    else
        unit_next(&item.end);
    if (!item.end) return fault("malformed pattern (missing ']')");
    note_ascii(&item);
    compiler->at = item.end;
    return item;
}

static PatternItem read_repeated(Compiler *compiler) {
    PatternItem item = read_unit(compiler);
    if (*compiler->at && strchr("*+-?", *compiler->at)) item.repeat = *compiler->at++;
    return item;
}

static PatternItem read_open(Compiler *compiler) {
    if (compiler->pattern->capture_count == PATTERN_MOST_CAPTURES) return fault("too many captures");
    uint8_t capture = (uint8_t)compiler->pattern->capture_count++;
    bool is_position = compiler->at[1] == ')';
    compiler->at += 1 + is_position;
    if (!is_position) compiler->open_captures |= 1U << capture;
    return (PatternItem){is_position ? ITEM_POSITION : ITEM_OPEN, .capture = capture};
}

static PatternItem read_close(Compiler *compiler) {
    if (!compiler->open_captures) return fault("invalid pattern capture");
    uint8_t innermost = (uint8_t)(31 - __builtin_clz(compiler->open_captures));
    compiler->open_captures &= ~(1U << innermost);
    compiler->at++;
    return (PatternItem){ITEM_CLOSE, .capture = innermost};
}

static PatternItem read_again(Compiler *compiler) {
    int capture = compiler->at[1] - '1';
    compiler->at += 2;
    if (capture < 0 || capture >= compiler->pattern->capture_count || compiler->open_captures >> capture & 1)
        return fault("invalid capture index");
    return (PatternItem){ITEM_AGAIN, .capture = (uint8_t)capture};
}

static PatternItem read_balanced(Compiler *compiler) {
    const char *pair = compiler->at += 2;
    for (int i = 0; i < 2; i++) {
        if (compiler->at == compiler->end) return fault("malformed pattern (missing arguments to '%b')");
        unit_next(&compiler->at);
    }
    return (PatternItem){ITEM_BALANCED, .text = pair};
}

static PatternItem read_frontier(Compiler *compiler) {
    compiler->at += 2;
    if (*compiler->at != '[') return fault("missing '[' after '%f' in pattern");
    PatternItem item = read_unit(compiler);
    if (item.kind == ITEM_UNIT) item.kind = ITEM_FRONTIER;
    return item;
}

static PatternItem read_item(Compiler *compiler) {
    const char *at = compiler->at;
    if (at == compiler->end) return (PatternItem){.kind = ITEM_END};
    if (at[0] == '(') return read_open(compiler);
    if (at[0] == ')') return read_close(compiler);
    if (at[0] == ESCAPE && at[1] == 'b') return read_balanced(compiler);
    if (at[0] == ESCAPE && at[1] == 'f') return read_frontier(compiler);
    if (at[0] == ESCAPE && at[1] >= '0' && at[1] <= '9') return read_again(compiler);
    if (at[0] != '$' || at + 1 != compiler->end) return read_repeated(compiler);
    compiler->at++;
    return (PatternItem){.kind = ITEM_SUBJECT_END};
}

// An item for each byte at most and one for the end, and then the text.
size_t pattern_size(int length) {
    return sizeof(Pattern) + ((size_t)length + 1) * (sizeof(PatternItem) + 1);
}

void pattern_compile(Pattern *pattern, const char *text, int length, bool may_anchor) {
    text = memcpy(pattern->items + length + 1, text, (size_t)length + 1);
    pattern->is_anchored = may_anchor && *text == '^';
    pattern->length = length;
    pattern->capture_count = 0;
    Compiler compiler = {pattern, text + pattern->is_anchored, text + length, 0};
    PatternItem *item = pattern->items;
    do *item = read_item(&compiler);
    while (item++->kind < ITEM_FAULT);
}
