#include "shaders/unity_archive.h"

#include <lz4.h>
#include <lzma.h>
#include <string.h>

#define SIGNATURE "UnityFS"
#define LFS_POINTER "version https://git-lfs"

enum { ARCHIVE_VERSION = 6, HASH_BYTES = 16, BLOCK_ENTRY_BYTES = 10, LEAST_FILE_ENTRY_BYTES = 21 };
enum { PACKING_BITS = 0x3F, INDEX_IS_LAST = 0x80, FILE_HOLDS_OBJECTS = 4 };
enum { PACKED_NOT, PACKED_LZMA, PACKED_LZ4, PACKED_LZ4_HC };
enum { LZMA_PROPERTY_BYTES = 5, MOST_BLOCKS = 1024 };

bool bundle_damaged(Error *error, const char *reason) {
    return error_set(error, "the bundle is damaged: %s", reason);
}

bool bundle_too_large(Error *error) {
    return error_set(error, "the bundle is too large: it may unpack to %d MB", BUNDLE_MOST_BYTES >> 20);
}

bool bundle_from_other_unity(Error *error, const char *version) {
    return error_set(error, "the bundle was made by Unity %.20s; build it with Unity 2018, as CYF needs",
                     version);
}

// `packed` is raw LZMA1 after its properties, and need not have an end marker.
static bool unpack_lzma(ByteReader packed, uint8_t *out, size_t size) {
    lzma_filter filters[] = {{LZMA_FILTER_LZMA1, NULL}, {LZMA_VLI_UNKNOWN, NULL}};
    const uint8_t *properties = bytes_take(&packed, LZMA_PROPERTY_BYTES);
    if (!properties || lzma_properties_decode(filters, NULL, properties, LZMA_PROPERTY_BYTES) != LZMA_OK)
        return false;
    lzma_options_lzma *options = filters[0].options;
    if (options->dict_size > size) options->dict_size = size; // the file could ask for 4 GB
    lzma_stream stream = {.next_in = packed.bytes + packed.position,
                          .avail_in = bytes_left(&packed),
                          .next_out = out,
                          .avail_out = size};
    lzma_ret result = lzma_raw_decoder(&stream, filters);
    while (result == LZMA_OK && stream.avail_out > 0) result = lzma_code(&stream, LZMA_RUN);
    bool is_whole = stream.avail_out == 0;
    lzma_end(&stream);
    free(options); // liblzma's
    return is_whole;
}

static bool unpack_into(ByteReader packed, unsigned flags, char *out, size_t size) {
    switch (flags & PACKING_BITS) {
    case PACKED_NOT:
        if (packed.size == size) memcpy(out, packed.bytes, size);
        return packed.size == size;
    case PACKED_LZMA: return unpack_lzma(packed, (uint8_t *)out, size);
    case PACKED_LZ4:
    case PACKED_LZ4_HC:
        return LZ4_decompress_safe((const char *)packed.bytes, out, (int)packed.size, (int)size) == (int)size;
    default: return false;
    }
}

static bool unpack(ByteReader packed, unsigned flags, uint64_t size, Buffer *out, Error *error) {
    if (packed.has_failed) return bundle_damaged(error, "it is cut short");
    if (size > BUNDLE_MOST_BYTES - out->length) return bundle_too_large(error);
    return unpack_into(packed, flags, buffer_extend(out, size), size) ||
           bundle_damaged(error, "its data cannot be unpacked");
}

bool unity_unpack_lz4(ByteReader packed, uint64_t size, Buffer *out, Error *error) {
    return unpack(packed, PACKED_LZ4, size, out, error);
}

static ByteReader take_part(ByteReader *reader, uint64_t size) {
    ByteReader part = bytes_part(reader, reader->position, size);
    bytes_take(reader, size);
    return part;
}

static bool begins_with(ByteReader reader, const char *text, size_t length) {
    const uint8_t *start = bytes_take(&reader, length);
    return start && memcmp(start, text, length) == 0;
}

static bool check_signature(ByteReader archive, Error *error) {
    if (archive.size == 0) return error_set(error, "the bundle is an empty file");
    if (begins_with(archive, LFS_POINTER, strlen(LFS_POINTER)))
        return error_set(error, "this is a Git LFS pointer, not the bundle itself; run `git lfs pull`");
    return begins_with(archive, SIGNATURE, sizeof SIGNATURE) ||
           error_set(error, "this is not a Unity bundle");
}

// Leaves `archive` at the first block.
static bool unpack_index(ByteReader *archive, Buffer *index, Error *error) {
    bytes_take(archive, sizeof SIGNATURE);
    uint32_t version = bytes_u32(archive);
    bytes_string(archive);
    const char *unity_version = bytes_string(archive);
    bytes_u64(archive);
    uint32_t packed_size = bytes_u32(archive), size = bytes_u32(archive), flags = bytes_u32(archive);
    if (!archive->has_failed && version != ARCHIVE_VERSION)
        return bundle_from_other_unity(error, unity_version);
    ByteReader packed = flags & INDEX_IS_LAST ? bytes_part(archive, archive->size - packed_size, packed_size)
                                              : take_part(archive, packed_size);
    return unpack(packed, flags, size, index, error);
}

static bool unpack_blocks(ByteReader *archive, ByteReader *index, Buffer *stream, Error *error) {
    bytes_take(index, HASH_BYTES);
    uint32_t count = bytes_count(index, BLOCK_ENTRY_BYTES);
    if (count > MOST_BLOCKS) return bundle_too_large(error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = bytes_u32(index), packed_size = bytes_u32(index);
        unsigned flags = bytes_number(index, sizeof(uint16_t));
        if (!unpack(take_part(archive, packed_size), flags, size, stream, error)) return false;
    }
    return true;
}

// Other files hold the data of textures and sounds. A bundle with only one need not mark it.
static bool find_objects(ByteReader *index, const Buffer *stream, ByteReader *objects, Error *error) {
    ByteReader whole = {(const uint8_t *)buffer_text(stream), stream->length, .is_big_endian = true};
    for (uint32_t i = 0, count = bytes_count(index, LEAST_FILE_ENTRY_BYTES); i < count; i++) {
        uint64_t offset = bytes_u64(index), size = bytes_u64(index);
        bool holds_objects = bytes_u32(index) & FILE_HOLDS_OBJECTS || count == 1;
        bytes_string(index);
        *objects = bytes_part(&whole, offset, size);
        if (holds_objects && !objects->has_failed && !index->has_failed) return true;
    }
    return bundle_damaged(error, "its list of files is wrong");
}

bool unity_archive_unpack(ByteReader archive, Buffer *stream, ByteReader *objects, Error *error) {
    if (archive.size > BUNDLE_MOST_BYTES) return bundle_too_large(error);
    archive.is_big_endian = true;
    Buffer index_bytes = {0};
    bool ok = check_signature(archive, error) && unpack_index(&archive, &index_bytes, error);
    ByteReader index = {(const uint8_t *)buffer_text(&index_bytes), index_bytes.length,
                        .is_big_endian = true};
    ok = ok && unpack_blocks(&archive, &index, stream, error) && find_objects(&index, stream, objects, error);
    buffer_free(&index_bytes);
    return ok;
}
