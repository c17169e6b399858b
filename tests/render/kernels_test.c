#include "base/random.h"
#include "render/gallery.h"

#include <math.h>

static int lit_pixels(const Frame *frame) {
    int count = 0;
    for (int i = 0; i < frame->width * frame->height; i++) count += frame_pixel(frame, i, 0) != PIXEL_BLACK;
    return count;
}

TEST(vector_and_portable_kernels_give_identical_pictures) {
    if (kernels_fastest() == &portable_kernels) skip();
    SoftwareRenderer *fast = software_create(), *portable = software_create();
    software_use_kernels(portable, &portable_kernels);
    for (const TestPicture *picture = gallery; picture->name; picture++) {
        Sketch sketch = gallery_sketch(picture);
        const Frame *frame = software_draw(fast, &sketch.list, NULL);
        int differences = frame_differences(frame, software_draw(portable, &sketch.list, NULL), 0);
        if (differences > 0) fail_msg("%s: %d pixels differ", picture->name, differences);
        if (lit_pixels(frame) < 500) fail_msg("%s shows next to nothing", picture->name);
        sketch_free(&sketch);
    }
    software_destroy(fast);
    software_destroy(portable);
}

static void check_blending(const Kernels *kernels, unsigned alpha, unsigned under) {
    Pixel source[CHANNEL_FULL + 1], target[CHANNEL_FULL + 1];
    for (unsigned over = 0; over <= CHANNEL_FULL; over++) {
        source[over] = alpha << ALPHA_SHIFT | over * 0x010101;
        target[over] = PIXEL_BLACK | under * 0x010101;
    }
    kernels->blend(&(Blend){target, source, 0, 0, COUNT_OF(target), 1, PIXEL_WHITE});
    for (unsigned over = 0; over <= CHANNEL_FULL; over++) {
        Pixel grey = (Pixel)lround((over * alpha + under * (CHANNEL_FULL - alpha)) / (double)CHANNEL_FULL);
        assert_int_equal(target[over], PIXEL_BLACK | grey * 0x010101);
    }
}

TEST(blending_rounds_to_the_nearest_value) {
    for (unsigned alpha = 0; alpha <= CHANNEL_FULL; alpha++) {
        for (unsigned under = 0; under <= CHANNEL_FULL; under += 51) {
            check_blending(&portable_kernels, alpha, under);
            check_blending(kernels_fastest(), alpha, under);
        }
    }
}

static Pixel blended_by_definition(Pixel over, Pixel tint, Pixel under) {
    double tinted[4];
    for (int i = 0; i < 4; i++) tinted[i] = round(pixel_channel(over, i) * pixel_channel(tint, i) / 255.0);
    Pixel result = PIXEL_BLACK;
    for (int i = 0; i < 3; i++)
        result |= (Pixel)lround((tinted[i] * tinted[3] + pixel_channel(under, i) * (255 - tinted[3])) / 255)
                  << 8 * i;
    return result;
}

static Pixel any_color(Random *random) {
    return (Pixel)random_below(random, 1 << ALPHA_SHIFT);
}

// Mostly of one alpha, so that whole runs of opaque and of clear pixels occur. The source is on the heap,
// where the sanitizer sees a read past its end.
static void check_row(const Kernels *kernels, int width, Pixel tint, Random *random) {
    enum { ROOM = 40 };
    Pixel *source = mem_zeroed(width, sizeof *source), target[ROOM], wanted[ROOM];
    Pixel usual_alpha = random_below(random, 2) ? CHANNEL_FULL : 0;
    for (int x = 0; x < ROOM; x++) wanted[x] = target[x] = PIXEL_BLACK | any_color(random);
    for (int x = 0; x < width; x++) {
        Pixel alpha = random_below(random, 8) ? usual_alpha : (Pixel)random_below(random, CHANNEL_FULL + 1);
        source[x] = alpha << ALPHA_SHIFT | any_color(random);
        wanted[x] = blended_by_definition(source[x], tint, target[x]);
    }
    kernels->blend(&(Blend){target, source, 0, 0, width, 1, tint});
    assert_memory_equal(target, wanted, sizeof target);
    free(source);
}

TEST(rows_of_any_width_are_tinted_and_blended_exactly) {
    Random random = {1};
    for (int i = 0; i < 6000; i++) {
        Pixel tints[] = {PIXEL_WHITE, PIXEL_BLACK | any_color(&random), any_color(&random) << 8};
        check_row(&portable_kernels, 1 + i % 35, tints[i % COUNT_OF(tints)], &random);
        check_row(kernels_fastest(), 1 + i % 35, tints[i % COUNT_OF(tints)], &random);
    }
}

// Hiding nothing leaves the picture as it was, but sends every quad down the general path.
TEST(the_quick_paths_give_what_the_general_one_does) {
    SoftwareRenderer *quick = software_create(), *general = software_create();
    for (const TestPicture *picture = gallery; picture->name; picture++) {
        Sketch sketch = gallery_sketch(picture);
        const Frame *frame = software_draw(quick, &sketch.list, NULL);
        int mask =
            sketch_mask(&sketch, quad_solid((Rect){0, 0, 1, 1}, (Color){0}), DRAW_MASK_OUTSIDE, DRAW_NONE);
        FOR_EACH (item, sketch.list.items) item->mask = item->mask == DRAW_NONE ? mask : item->mask;
        int differences = frame_differences(frame, software_draw(general, &sketch.list, NULL), 0);
        if (differences > 0) fail_msg("%s: %d pixels differ", picture->name, differences);
        sketch_free(&sketch);
    }
    software_destroy(quick);
    software_destroy(general);
}
