// A whole entry by libdeflate, which is several times as fast as PhysicsFS.
#include "files/zip.h"

#include <libdeflate.h>

enum { LOCAL_HEADER_SIZE = 30, NAME_LENGTH_AT = 26, EXTRA_LENGTH_AT = 28 };

static int two_bytes(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8;
}

static bool read_packed(const Zip *zip, const ZipHeader *header, char *packed) {
    uint8_t local[LOCAL_HEADER_SIZE];
    if (os_read_at(zip->file, (int64_t)header->offset, local, sizeof local) != sizeof local) return false;
    uint64_t start = header->offset + sizeof local + two_bytes(local + NAME_LENGTH_AT) +
                     two_bytes(local + EXTRA_LENGTH_AT);
    return start + header->packed_size <= zip->directory_offset &&
           os_read_at(zip->file, (int64_t)start, packed, header->packed_size) == (int64_t)header->packed_size;
}

// The limits bound only the unpacked size, so an entry that claims to be far larger when packed is not read.
bool zip_inflate(const Zip *zip, const ZipHeader *header, char *bytes) {
    if (header->method != ZIP_DEFLATED || header->packed_size / 2 > header->size) return false;
    char *packed = mem_resize(NULL, header->packed_size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = inflater && read_packed(zip, header, packed) &&
              libdeflate_deflate_decompress(inflater, packed, header->packed_size, bytes, header->size,
                                            NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    free(packed);
    return ok && zip_checksum_matches(header, bytes);
}

bool zip_checksum_matches(const ZipHeader *header, const char *bytes) {
    return libdeflate_crc32(0, bytes, header->size) == header->crc;
}
