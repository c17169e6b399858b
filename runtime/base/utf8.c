#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

uint32_t utf8_next(const char **cursor, const char *end) {
    const uint8_t *bytes = (const uint8_t *)*cursor;
    int32_t character = bytes[0];
    utf8proc_ssize_t size = character < 0x80 ? 1 : utf8proc_iterate(bytes, end - *cursor, &character);
    *cursor += size > 0 ? size : 1;
    return size > 0 ? (uint32_t)character : UTF8_REPLACEMENT;
}

const char *utf8_skip(const char *text, int count) {
    for (const char *end = text + strlen(text); count > 0 && text < end; count--) utf8_next(&text, end);
    return text;
}

bool text_is_utf8(const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end;) {
        const char *start = bytes;
        if (utf8_next(&bytes, end) == UTF8_REPLACEMENT && bytes == start + 1) return false;
    }
    return true;
}

void utf8_add(Buffer *out, uint32_t character) {
    uint8_t bytes[4];
    buffer_append(out, bytes, (size_t)utf8proc_encode_char((int32_t)character, bytes));
}

static const char *skip_ascii(const char *text, const char *end) {
    for (uint64_t word; end - text >= (ptrdiff_t)sizeof word; text += sizeof word) {
        memcpy(&word, text, sizeof word);
        if (word & 0x8080808080808080U) break;
    }
    while (text < end && (uint8_t)*text < 0x80) text++;
    return text;
}

static void add_repaired(Buffer *out, const char *text, const char *end) {
    while (text < end) {
        const char *ascii = text;
        text = skip_ascii(text, end);
        buffer_append(out, ascii, (size_t)(text - ascii));
        if (text < end) utf8_add(out, utf8_next(&text, end));
    }
}

char *utf8_repaired(const char *text, size_t length) {
    Buffer out = {0};
    add_repaired(&out, text, text + length);
    return buffer_take(&out);
}

static int32_t to_lower(int32_t c) {
    if (c >= 0x80) return utf8proc_tolower(c);
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

// .NET leaves the sharp s alone, where utf8proc gives it the rare capital form.
static int32_t to_upper(int32_t c) {
    return c == 0xDF ? c : utf8proc_toupper(c);
}

static char *mapped(const char *text, int32_t (*map)(int32_t)) {
    Buffer out = {0};
    for (const char *end = text + strlen(text); text < end;)
        utf8_add(&out, (uint32_t)map((int32_t)utf8_next(&text, end)));
    return buffer_take(&out);
}

char *utf8_upper(const char *text) {
    return mapped(text, to_upper);
}

char *utf8_lower(const char *text) {
    return mapped(text, to_lower);
}

int utf8_compare_ignoring_case(const char *a, const char *b) {
    const char *a_end = a + strlen(a), *b_end = b + strlen(b);
    while (a < a_end && b < b_end) {
        int32_t difference =
            to_lower((int32_t)utf8_next(&a, a_end)) - to_lower((int32_t)utf8_next(&b, b_end));
        if (difference) return difference;
    }
    return (a < a_end) - (b < b_end);
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

void utf8_add_utf16(Buffer *out, const uint8_t *bytes, size_t length, bool big_endian) {
    for (size_t i = 0; i + 2 <= length; i += 2) {
        uint32_t unit = unit_at(bytes + i, big_endian);
        uint32_t low = i + 4 <= length ? unit_at(bytes + i + 2, big_endian) : 0;
        if ((unit & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00) {
            utf8_add(out, 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)));
            i += 2;
        } else {
            utf8_add(out, (unit & 0xF800) == 0xD800 ? UTF8_REPLACEMENT : unit);
        }
    }
}

static bool has_mark(const char *bytes, size_t length, const char *mark) {
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

void utf8_decode(Buffer *out, const char *bytes, size_t length) {
    bool big_endian = has_mark(bytes, length, UTF16_BE_MARK);
    if (big_endian || has_mark(bytes, length, UTF16_LE_MARK))
        utf8_add_utf16(out, (const uint8_t *)bytes + 2, length - 2, big_endian);
    else if (length > 0)
        add_repaired(out, bytes + (has_mark(bytes, length, UTF8_MARK) ? strlen(UTF8_MARK) : 0),
                     bytes + length);
}

// Carriage returns before a line feed are all part of it: converting a file twice leaves two.
void utf8_from_file(Buffer *out, const char *bytes, size_t length) {
    size_t start = out->length;
    utf8_decode(out, bytes, length);
    char *kept = start < out->length ? memchr(out->data + start, '\r', out->length - start) : NULL;
    if (!kept) return;
    for (const char *at = kept, *end = out->data + out->length; at < end;) {
        size_t returns = strspn(at, "\r");
        at += returns;
        if (*at != '\n') kept = (char *)memset(kept, '\n', returns) + returns;
        const char *next = memchr(at, '\r', (size_t)(end - at));
        size_t plain = (size_t)((next ? next : end) - at);
        kept = (char *)memmove(kept, at, plain) + plain;
        at += plain;
    }
    buffer_truncate(out, (size_t)(kept - out->data));
}

void utf8_add_printable(Buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t c = utf8_next(&text, end);
        bool is_control = (c < 0x20 && c != '\t' && c != '\n') || (c >= 0x7F && c < 0xA0);
        if (is_control)
            buffer_format(out, "\\x%02X", (unsigned)c);
        else
            utf8_add(out, c);
    }
}

void utf8_vformat_printable(Buffer *out, const char *format, va_list arguments) {
    Buffer raw = {0};
    buffer_vformat(&raw, format, arguments);
    utf8_add_printable(out, buffer_text(&raw));
    buffer_free(&raw);
}
