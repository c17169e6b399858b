#include "assets/png_chunks.h"

#include "base/containers.h"

#include <libdeflate.h>

#define SIGNATURE "\x89PNG\r\n\x1A\n"

enum {
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    FIELD_SIZE = 4, // a chunk is its length, its type, its contents and a checksum
    FRAME_SIZE = 3 * FIELD_SIZE,
    HEADER_SIZE = 13,
    LONGEST_SIDE = 1 << 24, // as in stb_image
    OPTIONAL_BIT = 0x20,    // of a type's first letter
};

static uint32_t number_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static const uint8_t *type_of(PngChunk chunk) {
    return chunk.bytes - FIELD_SIZE;
}

static bool is_type(PngChunk chunk, const char *type) {
    return memcmp(type_of(chunk), type, FIELD_SIZE) == 0;
}

// Moves `at` past it. False if it is cut short or fails its checksum.
static bool take_chunk(const Buffer *file, size_t *at, PngChunk *chunk) {
    if (file->length - *at < FRAME_SIZE) return false;
    const uint8_t *start = (const uint8_t *)file->data + *at;
    *chunk = (PngChunk){start + FIELD_SIZE + FIELD_SIZE, number_at(start)};
    if (chunk->length > file->length - *at - FRAME_SIZE) return false;
    *at += FRAME_SIZE + chunk->length;
    return libdeflate_crc32(0, type_of(*chunk), FIELD_SIZE + chunk->length) ==
           number_at(chunk->bytes + chunk->length);
}

bool png_has_signature(const Buffer *file) {
    return file->length >= SIGNATURE_SIZE && memcmp(file->data, SIGNATURE, SIGNATURE_SIZE) == 0;
}

bool png_read_header(Png *png, const Buffer *file) {
    enum { WIDTH = 0, HEIGHT = 4, DEPTH = 8, COLOR, COMPRESSION, FILTERING, INTERLACING };
    *png = (Png){0};
    size_t at = SIGNATURE_SIZE;
    PngChunk header;
    if (!png_has_signature(file) || !take_chunk(file, &at, &header)) return false;
    if (!is_type(header, "IHDR") || header.length != HEADER_SIZE) return false;
    uint32_t width = number_at(header.bytes + WIDTH), height = number_at(header.bytes + HEIGHT);
    if (width < 1 || width > LONGEST_SIDE || height < 1 || height > LONGEST_SIDE) return false;
    *png = (Png){.width = (int)width,
                 .height = (int)height,
                 .depth = header.bytes[DEPTH],
                 .color = header.bytes[COLOR],
                 .is_interlaced = header.bytes[INTERLACING] != 0};
    return header.bytes[COMPRESSION] == 0 && header.bytes[FILTERING] == 0;
}

// The palette, the transparency and the pixels must come in that order.
static bool add_chunk(Png *png, PngChunk chunk) {
    bool is_early = !png->parts && !png->transparency.bytes;
    if (is_type(chunk, "IDAT"))
        arrput(png->parts, chunk);
    else if (is_type(chunk, "PLTE") && is_early && !png->palette.bytes)
        png->palette = chunk;
    else if (is_type(chunk, "tRNS") && is_early)
        png->transparency = chunk;
    else
        return (*type_of(chunk) & OPTIONAL_BIT) && !is_type(chunk, "tRNS");
    return true;
}

bool png_read_chunks(Png *png, const Buffer *file) {
    if (!png_read_header(png, file) || file->length > INT32_MAX) return false;
    PngChunk chunk;
    for (size_t at = SIGNATURE_SIZE + FRAME_SIZE + HEADER_SIZE; take_chunk(file, &at, &chunk);) {
        if (is_type(chunk, "IEND")) return png->parts != NULL;
        if (!add_chunk(png, chunk)) return false;
    }
    return false;
}
