#include "files/zip_writer.h"

#include "files/zip_format.h"
#include "platform/os.h"

#include <zlib.h>

enum {
    VERSION_WITH_DEFLATE = 20,
    FIRST_OF_JANUARY_1980 = 0x00210000,
    ZLIB_HEADER_SIZE = 2,
    ZLIB_TRAILER_SIZE = 4,
};

// A zip holds zlib's stream without its header and trailer. False if that would be no smaller.
static bool deflate_bytes(Buffer *out, const void *bytes, size_t length) {
    uLongf size = (uLongf)length;
    Bytef *stream = mem_zeroed(length + 1, 1);
    bool ok =
        compress(stream, &size, bytes, (uLong)length) == Z_OK && size > ZLIB_HEADER_SIZE + ZLIB_TRAILER_SIZE;
    if (ok) buffer_append(out, stream + ZLIB_HEADER_SIZE, size - ZLIB_HEADER_SIZE - ZLIB_TRAILER_SIZE);
    mem_free(stream);
    return ok;
}

static void add_entry(ZipWriter *zip, const char *path, const void *bytes, size_t length, bool may_deflate) {
    Buffer packed = {0};
    bool is_deflated = may_deflate && deflate_bytes(&packed, bytes, length);
    ZipHeader header = {
        .version_needed = VERSION_WITH_DEFLATE,
        .flags = ZIP_FLAG_UTF8,
        .method = is_deflated ? ZIP_DEFLATED : ZIP_STORED,
        .date_and_time = FIRST_OF_JANUARY_1980,
        .crc = (uint32_t)crc32_z(0, bytes, length),
        .packed_size = is_deflated ? packed.length : length,
        .size = length,
        .offset = zip->entries.length,
    };
    zip_add_local_header(&zip->entries, &header, path);
    buffer_append(&zip->entries, is_deflated ? packed.data : bytes, header.packed_size);
    zip_add_central_header(&zip->directory, &header, path);
    zip->count++;
    buffer_free(&packed);
}

void zip_writer_add(ZipWriter *zip, const char *path, const void *bytes, size_t length) {
    add_entry(zip, path, bytes, length, true);
}

void zip_writer_store(ZipWriter *zip, const char *path, const void *bytes, size_t length) {
    add_entry(zip, path, bytes, length, false);
}

bool zip_writer_save(ZipWriter *zip, const char *real_path, Error *error) {
    zip_end_directory(&zip->directory, zip->count, zip->entries.length);
    buffer_append(&zip->entries, zip->directory.data, zip->directory.length);
    bool fits = zip->count <= ZIP_MOST_ENTRIES && zip->entries.length < ZIP64_MARK;
    bool ok = fits ? os_write_file(real_path, zip->entries.data, zip->entries.length, error)
                   : error_set(error, "cannot write %s: a zip holds at most %d files and 4 GB", real_path,
                               ZIP_MOST_ENTRIES);
    zip_writer_free(zip);
    return ok;
}

void zip_writer_free(ZipWriter *zip) {
    buffer_free(&zip->entries);
    buffer_free(&zip->directory);
    zip->count = 0;
}
