// The PNGs that must keep loading, including those that break the rules in harmless ways.
#include "assets/codec.h"
#include "base/random.h"
#include "support/test.h"

#include <string.h>
#include <zlib.h>

enum { GREY = 0, RGB = 2, PALETTE = 3, GREY_ALPHA = 4, RGBA = 6, FILTER_COUNT = 5 };

typedef struct Recipe {
    int width, height, depth, color;
    int channels;
    int colors;       // in the palette
    int transparency; // the length of that chunk, if there is one
    int spare_bytes;  // after the last row
} Recipe;

static void add_number(Buffer *out, size_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) buffer_add_char(out, (char)(number >> shift));
}

static void add_chunk(Buffer *file, const char *type, const void *bytes, size_t length) {
    add_number(file, length);
    size_t start = file->length;
    buffer_add(file, type);
    buffer_append(file, bytes, length);
    add_number(file, crc32_z(0, (const Bytef *)file->data + start, file->length - start));
}

static void add_noise(Buffer *out, Random *random, int length) {
    for (int i = 0; i < length; i++) buffer_add_char(out, (char)random_below(random, 256));
}

static void add_noisy_chunk(Buffer *file, const char *type, Random *random, int length) {
    Buffer noise = {0};
    add_noise(&noise, random, length);
    add_chunk(file, type, noise.data, noise.length);
    buffer_free(&noise);
}

static void add_pixels(Buffer *file, Recipe recipe, Random *random) {
    Buffer rows = {0}, packed = {0};
    for (int y = 0; y < recipe.height; y++) {
        buffer_add_char(&rows, (char)random_below(random, FILTER_COUNT));
        add_noise(&rows, random, (recipe.width * recipe.channels * recipe.depth + 7) / 8);
    }
    add_noise(&rows, random, recipe.spare_bytes);
    uLongf size = compressBound(rows.length);
    assert_int_equal(compress((Bytef *)buffer_extend(&packed, size), &size, (Bytef *)rows.data, rows.length),
                     Z_OK);
    size_t first = recipe.width % 2 ? size : size / 2;
    add_chunk(file, "IDAT", packed.data, first);
    if (first < size) add_chunk(file, "IDAT", packed.data + first, size - first);
    buffer_free(&rows);
    buffer_free(&packed);
}

static Buffer make_png(Recipe recipe) {
    Random random = {(uint64_t)recipe.width};
    Buffer file = {0}, header = {0};
    buffer_add(&file, "\x89PNG\r\n\x1A\n");
    add_number(&header, (size_t)recipe.width);
    add_number(&header, (size_t)recipe.height);
    buffer_append(&header, (char[]){(char)recipe.depth, (char)recipe.color, 0, 0, 0}, 5);
    add_chunk(&file, "IHDR", header.data, header.length);
    add_noisy_chunk(&file, "tEXt", &random, 3);
    if (recipe.color == PALETTE) add_noisy_chunk(&file, "PLTE", &random, 3 * recipe.colors);
    if (recipe.transparency) add_noisy_chunk(&file, "tRNS", &random, recipe.transparency);
    add_pixels(&file, recipe, &random);
    add_chunk(&file, "IEND", "", 0);
    buffer_free(&header);
    return file;
}

static uint8_t *decode(Buffer file) {
    int width, height;
    uint8_t *pixels = codec_decode(&file, &width, &height, NULL);
    assert_non_null(pixels);
    buffer_free(&file);
    return pixels;
}

TEST(every_kind_of_png_is_decoded) {
    free(decode(make_png((Recipe){9, 9, 8, GREY, .channels = 1})));
    free(decode(make_png((Recipe){9, 9, 8, GREY_ALPHA, .channels = 2})));
    free(decode(make_png((Recipe){8, 9, 16, RGBA, .channels = 4})));
    free(decode(make_png((Recipe){9, 9, 8, RGB, .channels = 3, .transparency = 6})));
    free(decode(make_png((Recipe){9, 9, 2, PALETTE, .channels = 1, .colors = 4, .transparency = 2})));
}

TEST(spare_bytes_and_wrong_or_missing_checksums_are_forgiven) {
    enum { END_CHUNK_SIZE = 12 };
    Recipe recipe = {9, 9, 8, RGB, .channels = 3};
    Buffer files[] = {make_png(recipe), make_png(recipe), make_png(recipe),
                      make_png((Recipe){9, 9, 8, RGB, .channels = 3, .spare_bytes = 5})};
    files[0].data[files[0].length - END_CHUNK_SIZE - 1] ^= 1;
    buffer_truncate(&files[1], files[1].length - 4);
    buffer_add(&files[2], "after the end");
    uint8_t *wanted = decode(make_png(recipe));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        uint8_t *pixels = decode(files[i]);
        assert_memory_equal(pixels, wanted, 9 * 9 * BYTES_PER_PIXEL);
        free(pixels);
    }
    free(wanted);
}

TEST(a_colour_beyond_the_palette_is_transparent) {
    free(decode(make_png((Recipe){30, 30, 8, PALETTE, .channels = 1, .colors = 256}))); // dirties the stack
    uint8_t *pixels = decode(make_png((Recipe){30, 30, 8, PALETTE, .channels = 1, .colors = 1}));
    int transparent = 0;
    for (int i = 0; i < 30 * 30; i++) transparent += memcmp(pixels + i * BYTES_PER_PIXEL, "\0\0\0\0", 4) == 0;
    assert_in_range(transparent, 880, 900);
    free(pixels);
}

TEST(one_faint_pixel_anywhere_spoils_opacity) {
    enum { WIDTH = 150 };
    uint8_t pixels[WIDTH][BYTES_PER_PIXEL] = {0};
    for (int x = 0; x < WIDTH; x++) pixels[x][3] = UINT8_MAX;
    assert_true(bitmap_of_pixels(pixels[0], WIDTH, 1).is_opaque);
    for (int x = 0; x < WIDTH; x++) {
        pixels[x][3]--;
        assert_false(bitmap_of_pixels(pixels[0], WIDTH, 1).is_opaque);
        assert_int_equal(bitmap_of_pixels(pixels[0], WIDTH / 2, 1).is_opaque, x >= WIDTH / 2);
        pixels[x][3]++;
    }
}
