// The encodings of a file that is opened with "b", which only CYF 0.6.4 had. Such a file has no byte-order
// mark.
#pragma once

#include "base/buffer.h"

typedef struct ByteEncoding {
    const char *name;
    int unit_bytes; // 0 for UTF-8
    bool is_big_endian;
} ByteEncoding;

// NULL if there is none of that name.
const ByteEncoding *byte_encoding_find(const char *name);

// From the encoding to valid UTF-8, and back.
void byte_encoding_read(const ByteEncoding *encoding, const char *bytes, size_t length, Buffer *out);
void byte_encoding_write(const ByteEncoding *encoding, const char *text, size_t length, Buffer *out);
