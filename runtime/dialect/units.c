#include "dialect/units.h"

#include "base/utf8.h"
#include "dialect/dialect.h"

#include <ctype.h>
#include <utf8proc.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 0x3FF, FIRST_PAIRED = 0x10000 };
enum { SURROGATE_LEAD_BYTE = 0xED, SHARP_S = 0xDF, NEXT_LINE = 0x85 };

void units_add(Buffer *out, uint32_t character) {
    if (character >= FIRST_PAIRED) {
        utf8_add(out, HIGH_SURROGATE | (character - FIRST_PAIRED) >> 10);
        character = LOW_SURROGATE | (character & SURROGATE_BITS);
    }
    utf8_add(out, character);
}

void units_add_utf8(Buffer *out, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        const char *ascii = text;
        while (text < end && (uint8_t)*text < 0x80) text++;
        buffer_append(out, ascii, (size_t)(text - ascii));
        if (text < end) units_add(out, utf8_next(&text, end));
    }
}

void units_add_file(Buffer *out, const char *bytes, size_t length) {
    Buffer text = {0};
    utf8_from_file(&text, bytes, length);
    units_add_utf8(out, buffer_text(&text), text.length);
    buffer_free(&text);
}

static uint32_t next_character(const char **cursor, const char *end) {
    uint32_t unit = unit_next(cursor), half = unit & ~SURROGATE_BITS;
    if (half != HIGH_SURROGATE && half != LOW_SURROGATE) return unit;
    const char *after = *cursor;
    uint32_t low = after < end ? unit_next(&after) : 0;
    if (half != HIGH_SURROGATE || (low & ~SURROGATE_BITS) != LOW_SURROGATE) return UTF8_REPLACEMENT;
    *cursor = after;
    return FIRST_PAIRED + ((unit & SURROGATE_BITS) << 10 | (low & SURROGATE_BITS));
}

const char *dialect_to_utf8(Region *region, const char *text, size_t *length) {
    if (!memchr(text, SURROGATE_LEAD_BYTE, *length)) return text;
    Buffer out = {0};
    for (const char *end = text + *length; text < end;) utf8_add(&out, next_character(&text, end));
    char *copy = region_substring(region, buffer_text(&out), out.length);
    *length = out.length;
    buffer_free(&out);
    return copy;
}

int units_count(const char *text, int length) {
    const uint64_t top_bits = 0x8080808080808080U;
    int count = length, at = 0;
    for (uint64_t word; at + (int)sizeof word <= length; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        if (word & top_bits) count -= __builtin_popcountll(word & ~(word << 1) & top_bits);
    }
    for (; at < length; at++) count -= unit_continues(text[at]);
    return count;
}

int units_offset(const char *text, int length, int index) {
    const char *cursor = text;
    for (; index > 0 && cursor < text + length; index--) unit_next(&cursor);
    return (int)(cursor - text);
}

void units_index(const char *text, int length, int *offsets) {
    for (int at = 0; at < length; at++)
        if (!unit_continues(text[at])) *offsets++ = at;
    *offsets = length;
}

static bool in_categories(uint32_t unit, utf8proc_category_t first, utf8proc_category_t last) {
    utf8proc_category_t category = utf8proc_category((int32_t)unit);
    return category >= first && category <= last;
}

bool unit_is_letter(uint32_t unit) {
    if (unit < 0x80) return (unit | 0x20) - 'a' < 26;
    return in_categories(unit, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool unit_is_space(uint32_t unit) {
    if (unit < 0x80) return unit == ' ' || (unit >= '\t' && unit <= '\r');
    return unit == NEXT_LINE || in_categories(unit, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

static bool is_digit(uint32_t unit) {
    return unit < 0x80 ? unit - '0' < 10 : utf8proc_category((int32_t)unit) == UTF8PROC_CATEGORY_ND;
}

bool unit_in_class(uint32_t unit, char letter) {
    switch (letter) {
    case 'a': return unit_is_letter(unit);
    case 'c': return utf8proc_category((int32_t)unit) == UTF8PROC_CATEGORY_CC;
    case 'd': return is_digit(unit);
    case 'g': return !unit_in_class(unit, 'c') && !unit_is_space(unit);
    case 'l': return utf8proc_category((int32_t)unit) == UTF8PROC_CATEGORY_LL;
    case 'p': return in_categories(unit, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
    case 's': return unit_is_space(unit);
    case 'u': return utf8proc_category((int32_t)unit) == UTF8PROC_CATEGORY_LU;
    case 'w': return unit_is_letter(unit) || is_digit(unit);
    case 'x': return unit < 0x80 && isxdigit((int)unit);
    default: return unit == 0; // %z
    }
}

uint32_t unit_upper(uint32_t unit) {
    return unit == SHARP_S ? unit : (uint32_t)utf8proc_toupper((int32_t)unit);
}

uint32_t unit_lower(uint32_t unit) {
    return (uint32_t)utf8proc_tolower((int32_t)unit);
}
