// Reads numbers and strings from untrusted bytes. After reading past the end it has failed for good and gives
// only zeros, so a caller may read a whole record and then check once.
#pragma once

#include "base/memory.h"

typedef struct ByteReader {
    const uint8_t *bytes;
    size_t size, position;
    bool is_big_endian;
    bool has_failed;
} ByteReader;

// A reader of part of another's bytes, wherever that one stands. It has failed if they are not all there.
ByteReader bytes_part(const ByteReader *whole, uint64_t offset, uint64_t size);

// Moves past `count` bytes and returns them, or NULL on failure.
const uint8_t *bytes_take(ByteReader *reader, uint64_t count);
// An unsigned number of up to eight bytes.
uint64_t bytes_number(ByteReader *reader, int size);
// A string that ends in a NUL.
NEVER_NULL const char *bytes_string(ByteReader *reader);
// Moves on to a multiple of four bytes.
void bytes_align(ByteReader *reader);
// The 32-bit length of a list. It fails if that many items of `least_size` bytes cannot follow.
uint32_t bytes_count(ByteReader *reader, size_t least_size);

static inline uint32_t bytes_u32(ByteReader *reader) {
    return (uint32_t)bytes_number(reader, sizeof(uint32_t));
}

static inline uint64_t bytes_u64(ByteReader *reader) {
    return bytes_number(reader, sizeof(uint64_t));
}

static inline size_t bytes_left(const ByteReader *reader) {
    return reader->has_failed ? 0 : reader->size - reader->position;
}
