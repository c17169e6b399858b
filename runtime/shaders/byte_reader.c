#include "shaders/byte_reader.h"

#include <string.h>

enum { ALIGNMENT = 4 };

ByteReader bytes_part(const ByteReader *whole, uint64_t offset, uint64_t size) {
    if (whole->has_failed || offset > whole->size || size > whole->size - offset)
        return (ByteReader){.has_failed = true};
    return (ByteReader){whole->bytes + offset, size, .is_big_endian = whole->is_big_endian};
}

const uint8_t *bytes_take(ByteReader *reader, uint64_t count) {
    reader->has_failed |= count > bytes_left(reader);
    if (reader->has_failed) return NULL;
    reader->position += count;
    return reader->bytes + reader->position - count;
}

uint64_t bytes_number(ByteReader *reader, int size) {
    const uint8_t *bytes = bytes_take(reader, size);
    uint64_t number = 0;
    for (int i = 0; bytes && i < size; i++)
        number = number << 8 | bytes[reader->is_big_endian ? i : size - 1 - i];
    return number;
}

const char *bytes_string(ByteReader *reader) {
    size_t left = bytes_left(reader);
    size_t length = left ? strnlen((const char *)reader->bytes + reader->position, left) : 0;
    const uint8_t *text = bytes_take(reader, length + 1);
    return text ? (const char *)text : "";
}

// The last field of a record may have no padding after it.
void bytes_align(ByteReader *reader) {
    size_t padding = -reader->position % ALIGNMENT;
    bytes_take(reader, padding < bytes_left(reader) ? padding : bytes_left(reader));
}

uint32_t bytes_count(ByteReader *reader, size_t least_size) {
    uint32_t count = bytes_u32(reader);
    reader->has_failed |= count > bytes_left(reader) / least_size;
    return reader->has_failed ? 0 : count;
}
