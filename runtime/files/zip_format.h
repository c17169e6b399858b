// The records of a zip file, from PKWARE's APPNOTE. Numbers are little-endian.
#pragma once

#include "base/buffer.h"

enum {
    ZIP_LOCAL_SIGNATURE = 0x04034b50,
    ZIP_CENTRAL_SIGNATURE = 0x02014b50,
    ZIP_END_SIGNATURE = 0x06054b50,
    ZIP64_END_SIGNATURE = 0x06064b50,

    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,

    ZIP_FLAG_ENCRYPTED = 1 << 0,
    ZIP_FLAG_UTF8 = 1 << 11,

    ZIP_MOST_ENTRIES = 0xFFFE,
};

// A size or offset this large says that the real one is in a zip64 field.
#define ZIP64_MARK 0xFFFFFFFFU

// What both the header before an entry's data and the central directory say about it.
typedef struct ZipHeader {
    unsigned version_needed, flags, method;
    uint32_t date_and_time, crc;
    uint64_t packed_size, size;
    uint64_t offset; // of the former
} ZipHeader;

void zip_add_local_header(Buffer *out, const ZipHeader *header, const char *name);
void zip_add_central_header(Buffer *directory, const ZipHeader *header, const char *name);
// Ends a directory of `count` headers that will begin at `offset`.
void zip_end_directory(Buffer *directory, size_t count, uint64_t offset);
