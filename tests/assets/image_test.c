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

TEST(a_damaged_body_fails_the_battle_only_when_decoded) {
    Buffer png = plain_png(64, 64, RED);
    test_write_bytes("Moth/Sprites/cut.png", png.data, png.length - 40);
    Fixture fixture = fixture_open();
    const Image *cut = assets_image(fixture.assets, "cut", NULL);
    assert_false(fixture.context->log.failed);
    assert_memory_equal(bitmap_pixels(cut->bitmap), "\0\0\0\0", BYTES_PER_PIXEL);
    assert_string_equal(fixture.context->log.failure.file, "Sprites/cut.png");
    assert_contains(fixture.context->log.failure.message, "damaged");
    fixture_close(&fixture);
    buffer_free(&png);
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
