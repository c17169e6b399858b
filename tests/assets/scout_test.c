// Reading ahead may change when an image is decoded, and nothing else.
#include "stage.h"

#include "base/random.h"
#include "platform/os.h"

#include <stb_image_write.h>
#include <stdio.h>

enum { SIDE = 256, IMAGE_BYTES = SIDE * SIDE * BYTES_PER_PIXEL }; // the smallest that is read ahead

#define RED 0xFF0000FFU
#define BLUE 0x0000FFFFU

static Scout *scout_with_room(int images) {
    Limits limits = limits_default();
    limits.most[LIMIT_UNPACKED] = (int64_t)images * IMAGE_BYTES;
    return scout_create(&limits);
}

// Decoded, but not in use.
static int count_ready(Scout *scout) {
    scout_wait(scout);
    return (int)(image_cache_idle_bytes(scout_images(scout)) / IMAGE_BYTES);
}

static Bitmap *draw(Stage *stage, const char *name) {
    const Image *image = assets_image(stage->assets, name, NULL);
    assert_non_null(image);
    bitmap_pixels(image->bitmap);
    return image->bitmap;
}

static bool is_ready(Scout *scout, const char *path) {
    scout_wait(scout);
    Buffer file = {0};
    assert_true(os_read_file(test_path(path), &file, NULL));
    bool is_there = image_cache_raise(scout_images(scout), image_key(&file, SIDE, SIDE), 0);
    buffer_free(&file);
    return is_there;
}

static void append(void *out, void *bytes, int length) {
    buffer_append(out, bytes, (size_t)length);
}

// Writes a PNG with transparency, a grey PNG and a JPEG, which take three ways through the decoders.
static void write_each_kind(void) {
    Random random = {1};
    uint8_t *noise = mem_zeroed(IMAGE_BYTES, 1);
    for (int i = 0; i < IMAGE_BYTES; i++) noise[i] = (uint8_t)random_below(&random, 16);
    Buffer files[3] = {0};
    png_encode(noise, SIDE, SIDE, &files[0]);
    stbi_write_png_to_func(append, &files[1], SIDE, SIDE, 1, noise, SIDE);
    stbi_write_jpg_to_func(append, &files[2], SIDE, SIDE, 3, noise, 90);
    const char *paths[] = {"Moth/Sprites/usual.png", "Moth/sprites/Deep/grey.PNG", "Moth/Sprites/photo.png"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        test_write_bytes(paths[i], files[i].data, files[i].length);
        buffer_free(&files[i]);
    }
    free(noise);
}

static void expect_same_pixels(const char *mod) {
    const char *names[] = {"usual", "deep/grey", "photo"};
    Scout *scout = scout_with_room(8);
    Stage plain = stage_open_scouted(mod, NULL, NULL), scouted = stage_open_scouted(mod, scout, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(count_ready(scout), COUNT_OF(names) - i);
        const Bitmap *wanted = draw(&plain, names[i]), *got = draw(&scouted, names[i]);
        assert_memory_equal(got->pixels, wanted->pixels, IMAGE_BYTES);
        assert_int_equal(got->id, wanted->id);
        assert_int_equal(got->is_opaque, wanted->is_opaque);
    }
    assert_int_equal(count_ready(scout), 0);
    assert_false(scouted.context->log.failed);
    stage_close(&plain);
    stage_close(&scouted);
    scout_destroy(scout);
}

TEST(an_image_that_was_read_ahead_has_the_same_pixels_from_a_folder_or_a_zip) {
    write_each_kind();
    expect_same_pixels("Moth");
    zip_mod("Moth", "Moth.zip");
    expect_same_pixels("Moth.zip");
}

// Draws them in turn once the scout has done all it can. Only the last may fail the battle.
static Error failure_of(Scout *scout, const Limits *limits, const char *first, const char *last) {
    Stage stage = stage_open_scouted("Moth", scout, limits);
    if (scout) scout_wait(scout);
    draw(&stage, first);
    assert_false(stage.context->log.failed);
    assert_memory_equal(draw(&stage, last)->pixels, "\0\0\0\0", BYTES_PER_PIXEL);
    Error failure = stage.context->log.failure;
    stage_close(&stage);
    return failure;
}

static void expect_same_failure(const Limits *limits, const char *first, const char *last, const char *part) {
    Scout *scout = scout_with_room(8);
    Error wanted = failure_of(NULL, limits, first, last), got = failure_of(scout, limits, first, last);
    assert_contains(got.message, part);
    assert_string_equal(got.message, wanted.message);
    assert_string_equal(got.file, wanted.file);
    assert_int_equal(got.is_limit, wanted.is_limit);
    scout_destroy(scout);
}

TEST(a_damaged_image_fails_the_battle_in_the_same_words_and_only_when_drawn) {
    write_png("Moth/Sprites/whole.png", SIDE, SIDE, RED);
    Buffer png = plain_png(SIDE, SIDE, BLUE);
    test_write_bytes("Moth/Sprites/cut.png", png.data, png.length - 40);
    test_write("Moth/Sprites/text.png", "not a picture");
    expect_same_failure(NULL, "whole", "cut", "damaged");
    buffer_free(&png);
}

TEST(a_png_that_the_scout_refuses_is_still_forgiven) {
    Buffer png = plain_png(SIDE, SIDE, BLUE);
    png.data[png.length - 1] ^= 1; // the last chunk's checksum
    test_write_bytes("Moth/Sprites/odd.png", png.data, png.length);
    Scout *scout = scout_with_room(8);
    Stage stage = stage_open_scouted("Moth", scout, NULL);
    scout_wait(scout);
    assert_memory_equal(draw(&stage, "odd")->pixels, "\0\0\xFF\xFF", BYTES_PER_PIXEL);
    assert_false(stage.context->log.failed);
    stage_close(&stage);
    scout_destroy(scout);
    buffer_free(&png);
}

TEST(an_image_counts_against_the_limit_when_it_is_drawn_and_not_before) {
    write_png("Moth/Sprites/red.png", SIDE, SIDE, RED);
    write_png("Moth/Sprites/blue.png", SIDE, SIDE, BLUE);
    Limits limits = limits_default();
    limits.most[LIMIT_UNPACKED] = IMAGE_BYTES;
    expect_same_failure(&limits, "red", "blue", "unpacked-bytes");
}

TEST(what_is_small_too_large_or_no_sprite_is_left_alone) {
    write_png("Moth/Sprites/small.png", SIDE - 1, SIDE, RED);
    write_png("Moth/Sprites/over_the_limit.png", SIDE + 1, SIDE, RED);
    write_png("Moth/poster.png", SIDE, SIDE, RED);
    Limits limits = limits_default();
    limits.most[LIMIT_IMAGE_PIXELS] = SIDE * SIDE;
    Scout *scout = scout_with_room(8);
    Stage stage = stage_open_scouted("Moth", scout, &limits);
    scout_wait(scout);
    assert_int_equal(image_cache_idle_bytes(scout_images(scout)), 0);
    Error error = {0};
    assert_null(assets_image(stage.assets, "over_the_limit", &error));
    assert_contains(error.message, "image-pixels");
    stage_close(&stage);
    scout_destroy(scout);
}

enum { FRAMES = 24, LONGEST_NAME = 40 };

// A frame's green is its number.
static void write_frames(void) {
    for (int number = 1; number <= FRAMES; number++) {
        char path[LONGEST_NAME];
        snprintf(path, sizeof path, "Moth/Sprites/walk%d.png", number);
        write_png(path, SIDE, SIDE, RED | (uint32_t)number << 16);
    }
}

static void draw_frame(Stage *stage, int number) {
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "walk%d", number);
    const uint8_t *last_pixel = draw(stage, name)->pixels + IMAGE_BYTES - BYTES_PER_PIXEL;
    assert_memory_equal(last_pixel, ((uint8_t[]){0xFF, (uint8_t)number, 0, 0xFF}), BYTES_PER_PIXEL);
}

TEST(it_keeps_ahead_of_an_animation_without_outgrowing_its_room) {
    enum { ROOM = 5 };
    write_frames();
    Scout *scout = scout_with_room(ROOM);
    Stage stage = stage_open_scouted("Moth", scout, NULL);
    assert_int_equal(count_ready(scout), ROOM);
    for (int number = 1; number <= FRAMES; number++) {
        char path[LONGEST_NAME];
        snprintf(path, sizeof path, "Moth/Sprites/walk%d.png", number);
        assert_true(is_ready(scout, path));
        draw_frame(&stage, number);
        assert_in_range(count_ready(scout), 0, ROOM);
    }
    stage_close(&stage);
    assert_int_equal(count_ready(scout), ROOM);
    scout_destroy(scout);
}

TEST(an_animation_begun_midway_takes_the_room_of_earlier_guesses) {
    write_frames();
    Scout *scout = scout_with_room(4);
    Stage stage = stage_open_scouted("Moth", scout, NULL);
    assert_false(is_ready(scout, "Moth/Sprites/walk16.png"));
    draw_frame(&stage, 15);
    assert_true(is_ready(scout, "Moth/Sprites/walk16.png"));
    assert_false(is_ready(scout, "Moth/Sprites/walk1.png"));
    assert_int_equal(count_ready(scout), 4);
    stage_close(&stage);
    scout_destroy(scout);
}

TEST(a_file_that_changed_after_it_was_read_ahead_is_drawn_as_it_now_is) {
    write_png("Moth/Sprites/wall.png", SIDE, SIDE, RED);
    Scout *scout = scout_with_room(8);
    Stage stage = stage_open_scouted("Moth", scout, NULL);
    assert_int_equal(count_ready(scout), 1);
    write_png("Moth/Sprites/wall.png", SIDE, SIDE, BLUE);
    assert_memory_equal(draw(&stage, "wall")->pixels, "\0\0\xFF\xFF", BYTES_PER_PIXEL);
    stage_close(&stage);
    scout_destroy(scout);
}

TEST(a_reload_shares_what_is_unchanged_and_reads_ahead_what_is_new) {
    write_png("Moth/Sprites/wall.png", SIDE, SIDE, RED);
    Scout *scout = scout_with_room(8);
    Stage before = stage_open_scouted("Moth", scout, NULL);
    const uint8_t *pixels = draw(&before, "wall")->pixels;
    write_png("Moth/Sprites/floor.png", SIDE, SIDE, BLUE);
    Stage after = stage_open_scouted("Moth", scout, NULL);
    assert_ptr_equal(draw(&after, "wall")->pixels, pixels);
    stage_close(&before);
    assert_memory_equal(pixels, "\xFF\0\0\xFF", BYTES_PER_PIXEL);
    assert_true(is_ready(scout, "Moth/Sprites/floor.png"));
    stage_close(&after);
    scout_destroy(scout);
}

// Nothing here waits for the scout, so it is caught at every stage of its work.
TEST(battles_may_draw_reload_and_quit_while_it_works) {
    enum { ROOM = 4, WINDOWS = 12, RELOADS = 4 };
    write_frames();
    Stage first = stage_open();
    stage_close(&first);
    zip_mod("Moth", "Moth.zip");
    Random random = {1};
    for (int window = 0; window < WINDOWS; window++) {
        const char *mod = window % 2 ? "Moth" : "Moth.zip";
        Scout *scout = scout_with_room(ROOM);
        Stage stage = stage_open_scouted(mod, scout, NULL);
        for (int reload = 0; reload < RELOADS; reload++) {
            int start = 1 + (int)random_below(&random, FRAMES / 2);
            for (int i = 0; i < window; i++) draw_frame(&stage, start + i);
            assert_in_range(image_cache_idle_bytes(scout_images(scout)), 0, ROOM * IMAGE_BYTES);
            Stage next = stage_open_scouted(mod, scout, NULL);
            stage_close(&stage);
            stage = next;
        }
        stage_close(&stage);
        scout_destroy(scout);
    }
}

TEST(a_mod_that_has_gone_leaves_the_scout_with_nothing_to_do) {
    Scout *scout = scout_with_room(8);
    Limits limits = limits_default();
    scout_set_out(scout, test_path("Nowhere"), &limits);
    assert_int_equal(count_ready(scout), 0);
    scout_destroy(scout);
}
