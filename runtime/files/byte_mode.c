#include "files/byte_mode.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <string.h>

enum { LAST_ASCII = 0x7F, FIRST_PAIR = 0x10000, LAST_CHARACTER = 0x10FFFF };

static const ByteEncoding encodings[] = {
    {"Unicode", 2, false}, {"BigEndianUnicode", 2, true}, {"UTF32", 4, false}, {"ASCII", 1, false},
    {"UTF8", 0, false},    {"Default", 0, false},
};

const ByteEncoding *byte_encoding_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        if (strcmp(encodings[i].name, name) == 0) return &encodings[i];
    return NULL;
}

static int shift_of(const ByteEncoding *encoding, int byte) {
    return 8 * (encoding->is_big_endian ? encoding->unit_bytes - 1 - byte : byte);
}

static uint32_t read_character(const ByteEncoding *encoding, const char *bytes) {
    uint32_t unit = 0;
    for (int i = 0; i < encoding->unit_bytes; i++)
        unit |= (uint32_t)(uint8_t)bytes[i] << shift_of(encoding, i);
    if (encoding->unit_bytes == 1) return unit > LAST_ASCII ? '?' : unit;
    return unit > LAST_CHARACTER || (unit >= 0xD800 && unit <= 0xDFFF) ? UTF8_REPLACEMENT : unit;
}

void byte_encoding_read(const ByteEncoding *encoding, const char *bytes, size_t length, Buffer *out) {
    size_t size = (size_t)encoding->unit_bytes;
    if (size == 0)
        for (const char *end = bytes + length; bytes < end;) utf8_add(out, utf8_next(&bytes, end));
    else if (size == 2)
        utf8_add_utf16(out, (const uint8_t *)bytes, length, encoding->is_big_endian);
    else
        for (size_t i = 0; i + size <= length; i += size) utf8_add(out, read_character(encoding, bytes + i));
}

static void add_unit(const ByteEncoding *encoding, uint32_t unit, Buffer *out) {
    for (int i = 0; i < encoding->unit_bytes; i++)
        buffer_add_char(out, (char)(unit >> shift_of(encoding, i)));
}

void byte_encoding_write(const ByteEncoding *encoding, const char *text, size_t length, Buffer *out) {
    for (const char *end = text + length; text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (encoding->unit_bytes == 0) {
            utf8_add(out, character);
        } else if (encoding->unit_bytes == 2 && character >= FIRST_PAIR) {
            add_unit(encoding, 0xD800 | (character - FIRST_PAIR) >> 10, out);
            add_unit(encoding, 0xDC00 | (character & 0x3FF), out);
        } else {
            add_unit(encoding, encoding->unit_bytes == 1 && character > LAST_ASCII ? '?' : character, out);
        }
    }
}
