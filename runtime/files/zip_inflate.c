// A whole entry by libdeflate, which is several times as fast as PhysicsFS.
#include "files/zip.h"

#include <libdeflate.h>

// The limits bound only the unpacked size, so an entry that claims to be far larger when packed is not read.
bool zip_inflate(const Zip *zip, const ZipHeader *header, char *bytes) {
    if (header->method != ZIP_DEFLATED || header->packed_size / 2 > header->size) return false;
    Buffer packed = {0};
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = inflater && zip_read_packed(zip, header, &packed) &&
              libdeflate_deflate_decompress(inflater, packed.data, packed.length, bytes, header->size,
                                            NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    buffer_free(&packed);
    return ok && zip_checksum_matches(header, bytes);
}

bool zip_checksum_matches(const ZipHeader *header, const char *bytes) {
    return libdeflate_crc32(0, bytes, header->size) == header->crc;
}
