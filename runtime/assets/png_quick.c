#include "assets/png_quick.h"

#include "assets/image.h"
#include "assets/png_filter.h"
#include "base/containers.h"

#include <libdeflate.h>

enum {
    RGB_SIZE = 3,
    ALPHA = 3,
    MOST_COLORS = 256,
    MOST_PIXELS = 1 << 28, // stb_image refuses more
};

typedef struct Palette {
    uint8_t colors[MOST_COLORS][BYTES_PER_PIXEL];
} Palette;

static bool is_usual(const Png *png) {
    size_t colors = png->palette.length / RGB_SIZE;
    if (png->is_interlaced || (int64_t)png->width * png->height > MOST_PIXELS) return false;
    if (colors > MOST_COLORS || colors * RGB_SIZE != png->palette.length) return false;
    if (png->color == PNG_RGB || png->color == PNG_RGBA) return png->depth == 8 && !png->transparency.bytes;
    return png->color == PNG_PALETTE && colors > 0 && png->transparency.length <= colors &&
           (png->depth == 1 || png->depth == 2 || png->depth == 4 || png->depth == 8);
}

static size_t channel_count(const Png *png) {
    return png->color == PNG_RGBA ? BYTES_PER_PIXEL : png->color == PNG_RGB ? RGB_SIZE : 1;
}

// In bytes, without the filter's number.
static size_t row_length(const Png *png) {
    return ((size_t)png->width * channel_count(png) * (size_t)png->depth + 7) / 8;
}

// False unless there are exactly `size` bytes, with the right checksum.
static bool inflate_parts(const Png *png, uint8_t *out, size_t size) {
    PngChunk stream = png->parts[0];
    Buffer joined = {0};
    if (arrlen(png->parts) > 1) {
        FOR_EACH (part, png->parts) buffer_append(&joined, part->bytes, part->length);
        stream = (PngChunk){(const uint8_t *)joined.data, joined.length};
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = inflater && libdeflate_zlib_decompress(inflater, stream.bytes, stream.length, out, size,
                                                     NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    buffer_free(&joined);
    return ok;
}

// An index beyond the file's colours is transparent.
static Palette read_palette(const Png *png) {
    Palette palette = {0};
    for (size_t i = 0; i < png->palette.length / RGB_SIZE; i++) {
        memcpy(palette.colors[i], png->palette.bytes + i * RGB_SIZE, RGB_SIZE);
        palette.colors[i][ALPHA] = i < png->transparency.length ? png->transparency.bytes[i] : UINT8_MAX;
    }
    return palette;
}

static void look_up_colors(uint8_t *out, const uint8_t *row, size_t width, size_t depth,
                           const Palette *palette) {
    for (size_t x = 0; x < width; x++) {
        size_t bit = x * depth;
        uint8_t index = depth == 8 ? row[x] : (uint8_t)(row[bit / 8] << bit % 8) >> (8 - depth);
        memcpy(out + x * BYTES_PER_PIXEL, palette->colors[index], BYTES_PER_PIXEL);
    }
}

static void add_alpha(uint8_t *out, const uint8_t *row, size_t width) {
    for (size_t x = 0; x < width; x++) {
        memcpy(out + x * BYTES_PER_PIXEL, row + x * RGB_SIZE, BYTES_PER_PIXEL);
        out[x * BYTES_PER_PIXEL + ALPHA] = UINT8_MAX;
    }
}

static void expand_row(uint8_t *out, const uint8_t *row, const Png *png, const Palette *palette) {
    size_t width = (size_t)png->width;
    switch (png->color) {
    case PNG_RGBA: memcpy(out, row, width * BYTES_PER_PIXEL); break;
    case PNG_RGB: add_alpha(out, row, width); break;
    case PNG_PALETTE: look_up_colors(out, row, width, (size_t)png->depth, palette); break;
    }
}

static bool restore_rows(const Png *png, uint8_t *pixels, const uint8_t *filtered) {
    size_t length = row_length(png), room = length + PNG_ROW_SLACK;
    uint8_t *two_rows = mem_zeroed(2, room);
    Palette palette = read_palette(png);
    bool ok = true;
    for (size_t y = 0; ok && y < (size_t)png->height; y++) {
        uint8_t *row = two_rows + y % 2 * room, *above = two_rows + (y + 1) % 2 * room;
        ok = png_unfilter(row, above, filtered + y * (1 + length), length, channel_count(png));
        expand_row(pixels + y * (size_t)png->width * BYTES_PER_PIXEL, row, png, &palette);
    }
    free(two_rows);
    return ok;
}

// Touching new memory costs half as much as inflating into it, so one block serves twice. The filtered rows
// go at its end, and the pixels, which start at its beginning, never overtake them.
uint8_t *png_decode_quickly(const Png *png) {
    if (!is_usual(png)) return NULL;
    size_t height = (size_t)png->height, size = height * (1 + (size_t)png->width * BYTES_PER_PIXEL);
    size_t filtered_size = height * (1 + row_length(png));
    uint8_t *pixels = malloc(size + PNG_ROW_SLACK); // a failure is stb_image's to report
    if (!pixels) return NULL;
    uint8_t *filtered = pixels + size - filtered_size;
    memset(pixels + size, 0, PNG_ROW_SLACK);
    if (inflate_parts(png, filtered, filtered_size) && restore_rows(png, pixels, filtered)) return pixels;
    free(pixels);
    return NULL;
}
