// Text inside the engine is UTF-8.
#pragma once

#include "base/buffer.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

// Byte-order marks.
#define UTF8_MARK "\xEF\xBB\xBF"
#define UTF16_LE_MARK "\xFF\xFE"
#define UTF16_BE_MARK "\xFE\xFF"

// Whether a byte is part of a character, but not its first.
static inline bool utf8_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

// Where the character before that offset begins; 0 if there is none.
static inline size_t utf8_previous(const char *text, size_t offset) {
    while (offset > 0 && utf8_continues(text[--offset])) continue;
    return offset;
}

static inline bool utf8_is_ascii(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)bytes[i] >= 0x80) return false;
    return true;
}

bool text_is_utf8(const char *bytes, size_t length);

// Reads one character and moves `*cursor` past it. A byte that starts no valid sequence gives U+FFFD.
uint32_t utf8_next(const char **cursor, const char *end);
// What follows the first `count` characters; the end of the text if it has no more.
const char *utf8_skip(const char *text, int count);
// Surrogates are encoded like any other value, in three bytes.
void utf8_add(Buffer *out, uint32_t character);

// The caller frees these. Case follows Unicode's one-to-one mappings, so the character count stays.
char *utf8_repaired(const char *text, size_t length);
char *utf8_upper(const char *text);
char *utf8_lower(const char *text);

// Orders as strcmp does on the lower-cased texts.
int utf8_compare_ignoring_case(const char *a, const char *b);

static inline bool utf8_equal_ignoring_case(const char *a, const char *b) {
    return utf8_compare_ignoring_case(a, b) == 0;
}

// From UTF-16. Half of a pair gives U+FFFD.
void utf8_add_utf16(Buffer *out, const uint8_t *bytes, size_t length, bool big_endian);
// A text file as people save it, to valid UTF-8: UTF-8 with or without a byte-order mark, or UTF-16 with one.
void utf8_decode(Buffer *out, const char *bytes, size_t length);
// Likewise, and its lines end in LF, whether they were saved with that, CR LF or CR.
void utf8_from_file(Buffer *out, const char *bytes, size_t length);

// Adds text that is safe on a terminal or in a title: control characters but tab and line feed become \xNN.
void utf8_add_printable(Buffer *out, const char *text);
void utf8_vformat_printable(Buffer *out, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
