// stb_image is the judge: whatever the file, the quick decoder must give its pixels or leave the file to it.
#include "assets/codec.h"
#include "assets/png_quick.h"
#include "base/containers.h"
#include "base/random.h"
#include "support/test.h"

#include <stb_image.h>
#include <zlib.h>

enum { GREY = 0, GREY_ALPHA = 4, FILTER_COUNT = 5, FIRST_CHUNK = 8, CHUNK_FRAME = 12 };

typedef struct Recipe {
    int width, height, depth, color;
    int channels;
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

// Half of the bytes are tiny, which gives the Paeth filter ties to settle.
static void add_noise(Buffer *out, Random *random, int length) {
    for (int i = 0; i < length; i++)
        buffer_add_char(out, (char)random_below(random, random_below(random, 2) ? 256 : 3));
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
    if (recipe.color == PNG_PALETTE) add_noisy_chunk(&file, "PLTE", &random, 3 << recipe.depth);
    if (recipe.transparency) add_noisy_chunk(&file, "tRNS", &random, recipe.transparency);
    add_pixels(&file, recipe, &random);
    add_chunk(&file, "IEND", "", 0);
    buffer_free(&header);
    return file;
}

static bool is_quick(const Buffer *file) {
    Png png;
    uint8_t *pixels = png_read_chunks(&png, file) ? png_decode_quickly(&png) : NULL;
    bool is_decoded = pixels != NULL;
    arrfree(png.parts);
    free(pixels);
    return is_decoded;
}

// Returns whether the file can be decoded.
static bool expect_verdict_of_stb_image(const Buffer *file) {
    int width, height, our_width, our_height;
    Error error = {0};
    uint8_t *ours = codec_decode(file, &our_width, &our_height, &error);
    uint8_t *wanted = stbi_load_from_memory((const stbi_uc *)file->data, (int)file->length, &width, &height,
                                            NULL, BYTES_PER_PIXEL);
    bool is_decoded = wanted != NULL;
    assert_int_equal(ours != NULL, is_decoded);
    if (is_decoded) {
        assert_true(our_width == width && our_height == height);
        assert_memory_equal(ours, wanted, width * height * BYTES_PER_PIXEL);
    } else {
        assert_contains(error.message, "the image is damaged");
    }
    free(ours);
    free(wanted);
    return is_decoded;
}

static void expect_decoded(Recipe recipe, bool quickly) {
    Buffer file = make_png(recipe);
    assert_int_equal(is_quick(&file), quickly);
    assert_true(expect_verdict_of_stb_image(&file));
    buffer_free(&file);
}

TEST(the_usual_pngs_are_decoded_quickly_under_every_filter) {
    for (int width = 1; width <= 40; width++) {
        expect_decoded((Recipe){width, 30, 8, PNG_RGBA, .channels = 4}, true);
        expect_decoded((Recipe){width, 30, 8, PNG_RGB, .channels = 3}, true);
        for (int depth = 1; depth <= 8; depth *= 2)
            expect_decoded((Recipe){width, 30, depth, PNG_PALETTE, .channels = 1, .transparency = width % 3},
                           true);
    }
}

TEST(rarer_pngs_are_left_to_stb_image) {
    expect_decoded((Recipe){9, 9, 8, GREY, .channels = 1}, false);
    expect_decoded((Recipe){9, 9, 8, GREY_ALPHA, .channels = 2}, false);
    expect_decoded((Recipe){9, 9, 16, PNG_RGBA, .channels = 4}, false);
    expect_decoded((Recipe){9, 9, 8, PNG_RGB, .channels = 3, .transparency = 6}, false);
    expect_decoded((Recipe){9, 9, 8, PNG_RGB, .channels = 3, .spare_bytes = 5}, false);
}

static size_t chunk_length(const Buffer *file, size_t at) {
    size_t length = 0;
    for (size_t i = 0; i < 4; i++) length = length << 8 | (uint8_t)file->data[at + i];
    return length;
}

// So that a changed byte gets past the checksums, to the checks behind them.
static Buffer with_checksums_mended(const Buffer *file) {
    Buffer mended = {0};
    buffer_append(&mended, file->data, FIRST_CHUNK);
    size_t at = FIRST_CHUNK;
    for (; at + CHUNK_FRAME <= file->length && at + CHUNK_FRAME + chunk_length(file, at) <= file->length;
         at += CHUNK_FRAME + chunk_length(file, at)) {
        size_t length = chunk_length(file, at);
        buffer_append(&mended, file->data + at, length + 8);
        add_number(&mended, crc32_z(0, (const Bytef *)file->data + at + 4, length + 4));
    }
    buffer_append(&mended, file->data + at, file->length - at);
    return mended;
}

static void damage_every_bit(Recipe recipe) {
    enum { AFTER_THE_SIZE = 24 }; // a huge one only wastes time
    Buffer file = make_png(recipe);
    int forgiven = 0, refused = 0;
    for (size_t bit = AFTER_THE_SIZE * 8; bit < file.length * 8; bit++) {
        file.data[bit / 8] ^= (char)(1 << bit % 8);
        Buffer mended = with_checksums_mended(&file);
        // stb_image's pixels for a damaged palette image may come from memory that it never set.
        if (recipe.color != PNG_PALETTE || is_quick(&mended))
            ++*(expect_verdict_of_stb_image(&mended) ? &forgiven : &refused);
        assert_false(is_quick(&file));
        buffer_free(&mended);
        file.data[bit / 8] ^= (char)(1 << bit % 8);
    }
    assert_true(forgiven > 0 && (refused > 0 || recipe.color == PNG_PALETTE));
    buffer_free(&file);
}

TEST(a_damaged_png_is_forgiven_or_refused_as_stb_image_does_it) {
    damage_every_bit((Recipe){6, 7, 8, PNG_RGBA, .channels = 4});
    damage_every_bit((Recipe){5, 7, 8, PNG_RGB, .channels = 3});
    damage_every_bit((Recipe){6, 7, 2, PNG_PALETTE, .channels = 1, .transparency = 2});
}

TEST(a_png_that_is_cut_short_is_left_to_stb_image) {
    Buffer file = make_png((Recipe){6, 7, 8, PNG_RGBA, .channels = 4});
    while (file.length > 1) {
        buffer_truncate(&file, file.length - 1);
        assert_false(is_quick(&file));
        expect_verdict_of_stb_image(&file);
    }
    buffer_free(&file);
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
