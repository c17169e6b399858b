#include "fixture.h"

#include "files/overlay.h"

#include <stb_image_write.h>

#define RED 0xFF0000FFU
#define FAINT_BLUE 0x0000FF80U

static void mod_writes_png(Fixture *fixture, const char *path, int width, uint32_t color) {
    Buffer png = plain_png(width, 1, color);
    ViewPath place;
    assert_true(view_resolve(fixture->files, path, &place, NULL));
    assert_true(overlay_write(fixture->files, &place, png.data, png.length, NULL));
    buffer_free(&png);
}

TEST(an_image_keeps_the_name_given_and_shares_its_bitmap) {
    write_png("Moth/Sprites/Wing.png", 3, 2, FAINT_BLUE);
    Fixture fixture = fixture_open();
    const Image *wing = assets_image(fixture.assets, "wing", NULL);
    const Image *other = assets_image(fixture.assets, "/WING.png", NULL);
    assert_ptr_equal(assets_image(fixture.assets, "wing", NULL), wing);
    assert_string_equal(other->name, "/WING.png");
    assert_ptr_equal(other->bitmap, wing->bitmap);
    assert_memory_equal(&wing->region, (&(PixelRect){0, 0, 3, 2}), sizeof(PixelRect));
    assert_null(wing->bitmap->pixels);
    assert_memory_equal(bitmap_pixels(wing->bitmap), "\0\0\xFF\x80", BYTES_PER_PIXEL);
    assert_false(wing->bitmap->is_opaque);
    fixture_close(&fixture);
}

TEST(the_id_follows_size_and_pixels) {
    uint8_t white[8], grey[8];
    memset(white, 0xFF, sizeof white);
    memset(grey, 0x80, sizeof grey);
    Bitmap wide = bitmap_of_pixels(white, 2, 1);
    assert_true(wide.is_opaque);
    assert_int_equal(bitmap_of_pixels(white, 2, 1).id, wide.id);
    assert_int_not_equal(bitmap_of_pixels(white, 1, 2).id, wide.id);
    assert_int_not_equal(bitmap_of_pixels(grey, 2, 1).id, wide.id);
}

static void append(void *out, void *bytes, int length) {
    buffer_append(out, bytes, (size_t)length);
}

TEST(a_jpeg_named_png_is_read_even_behind_a_long_comment) {
    enum { COMMENT_SIZE = 0x2000 };
    uint8_t black[5 * 4 * 3] = {0};
    Buffer plain = {0}, jpeg = {0};
    stbi_write_jpg_to_func(append, &plain, 5, 4, 3, black, 90);
    buffer_append(&jpeg, "\xFF\xD8\xFF\xFE\x20\x00", 6);
    memset(buffer_extend(&jpeg, COMMENT_SIZE - 2), ' ', COMMENT_SIZE - 2);
    buffer_append(&jpeg, plain.data + 2, plain.length - 2);
    test_write_bytes("Moth/Sprites/photo.png", jpeg.data, jpeg.length);
    Fixture fixture = fixture_open();
    const Image *photo = assets_image(fixture.assets, "photo", NULL);
    assert_int_equal(photo->width, 5);
    assert_memory_equal(bitmap_pixels(photo->bitmap), "\0\0\0\xFF", BYTES_PER_PIXEL);
    fixture_close(&fixture);
    buffer_free(&plain);
    buffer_free(&jpeg);
}

TEST(a_jpeg_with_too_many_huffman_codes_is_refused) {
    static const char jpeg[] = "\xFF\xD8\xFF\xC4\x04\x00\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF\xFF\xFF";
    test_write_bytes("Moth/Sprites/photo.png", jpeg, sizeof jpeg);
    Fixture fixture = fixture_open();
    Error error = {0};
    assert_null(assets_image(fixture.assets, "photo", &error));
    assert_contains(error.message, "a JPEG table is too long");
    fixture_close(&fixture);
}

static void expect_placeholder(const Buffer *file, size_t length) {
    test_write_bytes("Moth/Sprites/cut.png", file->data, length);
    Fixture fixture = fixture_open();
    const Log *log = &fixture.context->log;
    const uint8_t *pixels = bitmap_pixels(assets_image(fixture.assets, "cut", NULL)->bitmap);
    assert_memory_equal(pixels + 7 * BYTES_PER_PIXEL, "\xFF\0\xFF\xFF\0\0\0\xFF", 2 * BYTES_PER_PIXEL);
    assert_false(log->failed);
    assert_contains(log->lines[0].text, "Sprites/cut.png: the file is damaged or cut short");
    fixture_close(&fixture);

    fixture = fixture_open();
    fixture.context->log.strict = true;
    Error error = {0};
    assert_null(assets_image(fixture.assets, "cut", &error));
    assert_string_equal(error.file, "Sprites/cut.png");
    fixture_close(&fixture);
}

// A GIF of 16 by 16 whose codes are a byte each, since it clears its table before each row.
static void write_gif(Buffer *out) {
    buffer_append(out, "GIF89a\x10\0\x10\0\x86\0\0", 13);
    memset(buffer_extend(out, 3 * 128), 9, 3 * 128);
    buffer_append(out, ",\0\0\0\0\x10\0\x10\0\0\7", 11);
    for (int y = 0; y < 16; y++)
        buffer_add(out, "\x11\x80"
                        "abcdefghijklmnop");
    buffer_append(out, "\1\x81\0;", 4);
}

TEST(a_cut_image_of_any_format_is_a_placeholder_and_a_warning_or_a_strict_error) {
    uint8_t noise[64 * 64 * 3];
    Random random = {1};
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)random_below(&random, 256);
    Buffer files[4] = {0};
    stbi_write_png_to_func(append, &files[0], 64, 64, 3, noise, 0);
    stbi_write_jpg_to_func(append, &files[1], 64, 64, 3, noise, 90);
    stbi_write_bmp_to_func(append, &files[2], 63, 64, 3, noise);
    write_gif(&files[3]);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        test_write_bytes("Moth/Sprites/whole.png", files[i].data, files[i].length);
        Fixture fixture = fixture_open();
        fixture.context->log.strict = true;
        assert_non_null(assets_image(fixture.assets, "whole", NULL));
        fixture_close(&fixture);
        expect_placeholder(&files[i], files[i].length * 3 / 4);
        buffer_free(&files[i]);
    }
}

TEST(a_file_of_another_kind_is_named_for_what_it_is) {
    static const char *const cases[][2] = {
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"RIFF1234WEBPVP8 ", "really a WebP image"},
        {"\n<!DOCTYPE html><html>", "really a web page"},
        {"OggS", "really an Ogg sound"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write("Moth/Sprites/a.png", cases[i][0]);
        Fixture fixture = fixture_open();
        Error error = {0};
        assert_null(assets_image(fixture.assets, "a", &error));
        assert_contains(error.message, cases[i][1]);
        fixture_close(&fixture);
    }
}

TEST(images_count_against_the_limit_when_loaded_so_that_drawing_cannot_pass_it) {
    write_png("Moth/Sprites/a.png", 10, 10, RED);
    write_png("Moth/Sprites/b.png", 10, 10, RED);
    Fixture fixture = fixture_open();
    fixture.context->limits.most[LIMIT_UNPACKED] = 150 * BYTES_PER_PIXEL;
    Error error = {0};
    const Image *first = assets_image(fixture.assets, "a", NULL);
    assert_null(assets_image(fixture.assets, "b", &error));
    assert_contains(error.message, "the images in use passed the unpacked-bytes limit");
    assert_memory_equal(bitmap_pixels(first->bitmap), "\xFF\0\0\xFF", BYTES_PER_PIXEL);
    assert_null(fixture.context->log.lines);
    fixture_close(&fixture);
}

TEST(a_bad_header_or_a_huge_size_is_refused_at_once) {
    test_write("Moth/Sprites/text.png", "not a picture");
    test_write("Moth/Sprites/empty.png", "");
    write_png("Moth/Sprites/big.png", 11, 10, RED);
    Fixture fixture = fixture_open();
    fixture.context->limits.most[LIMIT_IMAGE_PIXELS] = 100;
    Error error = {0};
    assert_null(assets_image(fixture.assets, "text", &error));
    assert_string_equal(error.file, "Sprites/text.png");
    assert_null(assets_image(fixture.assets, "empty", &error));
    assert_contains(error.message, "empty file");
    assert_null(assets_image(fixture.assets, "big", &error));
    assert_contains(error.message, "Sprites/big.png passed the image-pixels limit");
    fixture_close(&fixture);
}

TEST(xml_for_a_single_sprite_gives_region_border_side_and_width) {
    write_png("Moth/Sprites/bubble.png", 20, 10, RED);
    test_write("Moth/Sprites/BUBBLE.xml", "<spritesheet type='single'><sprite name='leftish'>"
                                          "<rect x='2' y='3' w='99' h='4'/><border x='1' y='2' z='3' w='4'/>"
                                          "</sprite><wideness> 7.5 </wideness></spritesheet>");
    write_png("Moth/Sprites/sheet.png", 20, 10, RED);
    test_write("Moth/Sprites/sheet.xml", "<spritesheet><sprite name='a'/></spritesheet>");
    Fixture fixture = fixture_open();
    const Image *bubble = assets_image(fixture.assets, "bubble", NULL);
    assert_int_equal(bubble->width, 20);
    assert_memory_equal(&bubble->region, (&(PixelRect){2, 3, 18, 4}), sizeof(PixelRect));
    assert_memory_equal(&bubble->border, (&(Border){1, 2, 3, 4}), sizeof(Border));
    assert_string_equal(bubble->label, "leftish");
    assert_near(bubble->text_width, 7.5);
    assert_string_equal(assets_image(fixture.assets, "sheet", NULL)->label, "");
    fixture_close(&fixture);
}

TEST(a_mods_image_does_not_borrow_the_default_xml) {
    write_png("Moth/Sprites/right.png", 4, 4, RED);
    test_write("Default/Sprites/right.xml", "<spritesheet type='single'><sprite name='top'/></spritesheet>");
    Fixture fixture = fixture_open();
    assert_string_equal(assets_image(fixture.assets, "right", NULL)->label, "");
    fixture_close(&fixture);
}

TEST(a_rewritten_image_is_read_again_only_after_unloading) {
    write_png("Moth/Sprites/a.png", 1, 1, RED);
    Fixture fixture = fixture_open();
    const Image *shipped = assets_image(fixture.assets, "a", NULL);
    mod_writes_png(&fixture, "Sprites/a.png", 2, FAINT_BLUE);
    assert_int_equal(assets_image(fixture.assets, "A", NULL)->width, 1);
    assets_unload_image(fixture.assets, "a.png");
    const Image *second = assets_image(fixture.assets, "a", NULL);
    mod_writes_png(&fixture, "Sprites/a.png", 3, RED);
    assets_unload_image(fixture.assets, "a");
    assert_int_equal(assets_image(fixture.assets, "A", NULL)->width, 3);
    assert_memory_equal(bitmap_pixels(shipped->bitmap), "\xFF\0\0\xFF", BYTES_PER_PIXEL);
    assert_memory_equal(bitmap_pixels(second->bitmap), "\0\0\xFF\x80", BYTES_PER_PIXEL);
    fixture_close(&fixture);
}

TEST(reloading_an_unchanged_image_makes_nothing_new) {
    write_png("Moth/Sprites/a.png", 1, 1, RED);
    Fixture fixture = fixture_open();
    mod_writes_png(&fixture, "Sprites/b.png", 1, RED);
    const char *names[] = {"a", "b"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Image *first = assets_image(fixture.assets, names[i], NULL);
        assets_unload_image(fixture.assets, names[i]);
        assert_ptr_equal(assets_image(fixture.assets, names[i], NULL), first);
    }
    fixture_close(&fixture);
}

TEST(a_saved_png_loads_with_the_same_pixels) {
    const uint8_t pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    assert_true(png_save(test_path("shot.png"), pixels, 1, 2, NULL));
    int width, height;
    uint8_t *loaded = png_load(test_path("shot.png"), &width, &height, NULL);
    assert_int_equal(height, 2);
    assert_memory_equal(loaded, pixels, sizeof pixels);
    free(loaded);
    Error error = {0};
    assert_false(png_save(test_path("nowhere/shot.png"), pixels, 1, 2, &error));
    assert_contains(error.message, "nowhere/shot.png");
}
