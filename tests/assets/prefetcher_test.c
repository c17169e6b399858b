// Reading ahead may change when an image is decoded, and nothing else.
#include "fixture.h"

#include "base/random.h"
#include "platform/os.h"

#include <stb_image_write.h>
#include <stdio.h>

enum { SIDE = 256, IMAGE_BYTES = SIDE * SIDE * BYTES_PER_PIXEL }; // the smallest that is read ahead

#define RED 0xFF0000FFU
#define BLUE 0x0000FFFFU

static Prefetcher *prefetcher_with_room(int images) {
    Limits limits = limits_default();
    limits.most[LIMIT_UNPACKED] = (int64_t)images * IMAGE_BYTES;
    return prefetcher_create(&limits);
}

// Decoded, but not in use.
static int count_ready(Prefetcher *prefetcher) {
    prefetcher_wait(prefetcher);
    return (int)(image_cache_idle_bytes(prefetcher_images(prefetcher)) / IMAGE_BYTES);
}

static Bitmap *draw(Fixture *fixture, const char *name) {
    const Image *image = assets_image(fixture->assets, name, NULL);
    assert_non_null(image);
    bitmap_pixels(image->bitmap);
    return image->bitmap;
}

static bool is_ready(Prefetcher *prefetcher, const char *path) {
    prefetcher_wait(prefetcher);
    Buffer file = {0};
    assert_true(os_read_file(test_path(path), &file, NULL));
    bool is_there = image_cache_raise(prefetcher_images(prefetcher), image_key(&file, SIDE, SIDE), 0);
    buffer_free(&file);
    return is_there;
}

static void append(void *out, void *bytes, int length) {
    buffer_append(out, bytes, (size_t)length);
}

// Writes a PNG with transparency, a grey PNG and a JPEG.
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
    Prefetcher *prefetcher = prefetcher_with_room(8);
    Fixture plain = fixture_open_prefetched(mod, NULL, NULL),
            prefetched = fixture_open_prefetched(mod, prefetcher, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(count_ready(prefetcher), COUNT_OF(names) - i);
        const Bitmap *wanted = draw(&plain, names[i]), *got = draw(&prefetched, names[i]);
        assert_memory_equal(got->pixels, wanted->pixels, IMAGE_BYTES);
        assert_int_equal(got->id, wanted->id);
        assert_int_equal(got->is_opaque, wanted->is_opaque);
    }
    assert_int_equal(count_ready(prefetcher), 0);
    assert_false(prefetched.context->log.failed);
    fixture_close(&plain);
    fixture_close(&prefetched);
    prefetcher_destroy(prefetcher);
}

TEST(an_image_that_was_read_ahead_has_the_same_pixels_from_a_folder_or_a_zip) {
    write_each_kind();
    expect_same_pixels("Moth");
    zip_mod("Moth", "Moth.zip");
    expect_same_pixels("Moth.zip");
}

TEST(a_damaged_image_gets_the_same_placeholder_and_warning_when_it_was_read_ahead) {
    Buffer png = plain_png(SIDE, SIDE, BLUE);
    test_write_bytes("Moth/Sprites/cut.png", png.data, png.length - 40);
    Prefetcher *prefetcher = prefetcher_with_room(8);
    Fixture plain = fixture_open_prefetched("Moth", NULL, NULL),
            prefetched = fixture_open_prefetched("Moth", prefetcher, NULL);
    prefetcher_wait(prefetcher);
    assert_memory_equal(draw(&prefetched, "cut")->pixels, draw(&plain, "cut")->pixels, IMAGE_BYTES);
    assert_string_equal(prefetched.context->log.lines[0].text, plain.context->log.lines[0].text);
    fixture_close(&plain);
    fixture_close(&prefetched);
    prefetcher_destroy(prefetcher);
    buffer_free(&png);
}

TEST(what_is_small_too_large_or_no_sprite_is_left_alone) {
    write_png("Moth/Sprites/small.png", SIDE - 1, SIDE, RED);
    write_png("Moth/Sprites/over_the_limit.png", SIDE + 1, SIDE, RED);
    write_png("Moth/poster.png", SIDE, SIDE, RED);
    Limits limits = limits_default();
    limits.most[LIMIT_IMAGE_PIXELS] = SIDE * SIDE;
    Prefetcher *prefetcher = prefetcher_with_room(8);
    Fixture fixture = fixture_open_prefetched("Moth", prefetcher, &limits);
    prefetcher_wait(prefetcher);
    assert_int_equal(image_cache_idle_bytes(prefetcher_images(prefetcher)), 0);
    Error error = {0};
    assert_null(assets_image(fixture.assets, "over_the_limit", &error));
    assert_contains(error.message, "image-pixels");
    fixture_close(&fixture);
    prefetcher_destroy(prefetcher);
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

static void draw_frame(Fixture *fixture, int number) {
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "walk%d", number);
    const uint8_t *last_pixel = draw(fixture, name)->pixels + IMAGE_BYTES - BYTES_PER_PIXEL;
    assert_memory_equal(last_pixel, ((uint8_t[]){0xFF, (uint8_t)number, 0, 0xFF}), BYTES_PER_PIXEL);
}

TEST(it_keeps_ahead_of_an_animation_without_outgrowing_its_room) {
    enum { ROOM = 5 };
    write_frames();
    Prefetcher *prefetcher = prefetcher_with_room(ROOM);
    Fixture fixture = fixture_open_prefetched("Moth", prefetcher, NULL);
    assert_int_equal(count_ready(prefetcher), ROOM);
    for (int number = 1; number <= FRAMES; number++) {
        char path[LONGEST_NAME];
        snprintf(path, sizeof path, "Moth/Sprites/walk%d.png", number);
        assert_true(is_ready(prefetcher, path));
        draw_frame(&fixture, number);
        assert_in_range(count_ready(prefetcher), 0, ROOM);
    }
    fixture_close(&fixture);
    assert_int_equal(count_ready(prefetcher), ROOM);
    prefetcher_destroy(prefetcher);
}

TEST(an_animation_begun_midway_takes_the_room_of_earlier_guesses) {
    write_frames();
    Prefetcher *prefetcher = prefetcher_with_room(4);
    Fixture fixture = fixture_open_prefetched("Moth", prefetcher, NULL);
    assert_false(is_ready(prefetcher, "Moth/Sprites/walk16.png"));
    draw_frame(&fixture, 15);
    assert_true(is_ready(prefetcher, "Moth/Sprites/walk16.png"));
    assert_false(is_ready(prefetcher, "Moth/Sprites/walk1.png"));
    assert_int_equal(count_ready(prefetcher), 4);
    fixture_close(&fixture);
    prefetcher_destroy(prefetcher);
}

TEST(a_file_that_changed_after_it_was_read_ahead_is_drawn_as_it_now_is) {
    write_png("Moth/Sprites/wall.png", SIDE, SIDE, RED);
    Prefetcher *prefetcher = prefetcher_with_room(8);
    Fixture fixture = fixture_open_prefetched("Moth", prefetcher, NULL);
    assert_int_equal(count_ready(prefetcher), 1);
    write_png("Moth/Sprites/wall.png", SIDE, SIDE, BLUE);
    assert_memory_equal(draw(&fixture, "wall")->pixels, "\0\0\xFF\xFF", BYTES_PER_PIXEL);
    fixture_close(&fixture);
    prefetcher_destroy(prefetcher);
}

TEST(a_reload_shares_what_is_unchanged_and_reads_ahead_what_is_new) {
    write_png("Moth/Sprites/wall.png", SIDE, SIDE, RED);
    Prefetcher *prefetcher = prefetcher_with_room(8);
    Fixture before = fixture_open_prefetched("Moth", prefetcher, NULL);
    const uint8_t *pixels = draw(&before, "wall")->pixels;
    write_png("Moth/Sprites/floor.png", SIDE, SIDE, BLUE);
    Fixture after = fixture_open_prefetched("Moth", prefetcher, NULL);
    assert_ptr_equal(draw(&after, "wall")->pixels, pixels);
    fixture_close(&before);
    assert_memory_equal(pixels, "\xFF\0\0\xFF", BYTES_PER_PIXEL);
    assert_true(is_ready(prefetcher, "Moth/Sprites/floor.png"));
    fixture_close(&after);
    prefetcher_destroy(prefetcher);
}

// Nothing here waits for the prefetcher, so it is caught at every stage of its work.
TEST(battles_may_draw_reload_and_quit_while_it_works) {
    enum { ROOM = 4, WINDOWS = 12, RELOADS = 4 };
    write_frames();
    Fixture first = fixture_open();
    fixture_close(&first);
    zip_mod("Moth", "Moth.zip");
    Random random = {1};
    for (int window = 0; window < WINDOWS; window++) {
        const char *mod = window % 2 ? "Moth" : "Moth.zip";
        Prefetcher *prefetcher = prefetcher_with_room(ROOM);
        Fixture fixture = fixture_open_prefetched(mod, prefetcher, NULL);
        for (int reload = 0; reload < RELOADS; reload++) {
            int start = 1 + (int)random_below(&random, FRAMES / 2);
            for (int i = 0; i < window; i++) draw_frame(&fixture, start + i);
            assert_in_range(image_cache_idle_bytes(prefetcher_images(prefetcher)), 0, ROOM * IMAGE_BYTES);
            Fixture next = fixture_open_prefetched(mod, prefetcher, NULL);
            fixture_close(&fixture);
            fixture = next;
        }
        fixture_close(&fixture);
        prefetcher_destroy(prefetcher);
    }
}

TEST(a_mod_that_has_gone_leaves_the_prefetcher_with_nothing_to_do) {
    Prefetcher *prefetcher = prefetcher_with_room(8);
    Limits limits = limits_default();
    prefetcher_start(prefetcher, test_path("Nowhere"), &limits);
    assert_int_equal(count_ready(prefetcher), 0);
    prefetcher_destroy(prefetcher);
}
