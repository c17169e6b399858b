#include "render/gallery.h"

#include "base/random.h"

#include <math.h>

enum { WIDTH = 203, HEIGHT = 150 }; // no multiple of a vector's length

Image *gallery_noise(Sketch *sketch, int width, int height) {
    Pixel *pixels = mem_zeroed((size_t)width * height, sizeof *pixels);
    Random random = {(uint64_t)width * HEIGHT + height};
    for (int i = 0; i < width * height; i++) {
        Pixel pixel = (Pixel)random_bits(&random);
        const Pixel choices[] = {pixel, pixel | PIXEL_BLACK, pixel & ~PIXEL_BLACK};
        pixels[i] = choices[random_below(&random, COUNT_OF(choices))];
    }
    return sketch_adopt_pixels(sketch, pixels, width, height);
}

static Color any_color(Random *random) {
    Pixel pixel = (Pixel)random_bits(random);
    const Pixel choices[] = {PIXEL_WHITE, pixel | PIXEL_BLACK, pixel};
    return pixel_to_color(choices[random_below(random, COUNT_OF(choices))]);
}

// On a whole or a half pixel, as most sprites are.
static DrawQuad somewhere(const Image *image, Random *random) {
    float x = random_below(random, 2 * WIDTH) / 2.0F - 10;
    DrawQuad quad = quad_of(image, x, random_below(random, 2 * HEIGHT) / 2.0F - 10);
    quad.tint = any_color(random);
    return quad;
}

static DrawQuad anyhow(const Image *image, Random *random) {
    float scale = random_between(random, -3, 3);
    DrawQuad quad = quad_scaled(somewhere(image, random), scale, random_between(random, 0.3F, 3));
    return quad_turned(quad, random_between(random, 0, 360));
}

static void sprites(Sketch *sketch) {
    Random random = {1};
    for (int width = 1; width < 40; width++)
        sketch_add(sketch, somewhere(gallery_noise(sketch, width, 17), &random));
    sketch_add(sketch, quad_solid((Rect){20.5F, 30.5F, 100, 3}, (Color){1, 0.5F, 0, 0.7F}));
}

static void scaled_and_mirrored(Sketch *sketch) {
    static const float scales[] = {1, -1, 2, -2, 3, 0.5F, 1.5F, -0.75F, 7, 0.1F};
    Random random = {2};
    const Image *image = gallery_noise(sketch, 13, 10);
    for (size_t x = 0; x < COUNT_OF(scales); x++)
        for (size_t y = 0; y < COUNT_OF(scales); y++)
            sketch_add(sketch, quad_scaled(somewhere(image, &random), scales[x], scales[y]));
}

static void rotated(Sketch *sketch) {
    Random random = {3};
    const Image *image = gallery_noise(sketch, 16, 11);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        sketch_add(sketch, quad_turned(somewhere(image, &random), degrees));
        sketch_add(sketch, anyhow(image, &random));
    }
    sketch_add(sketch, quad_turned(quad_solid((Rect){-100, 70, 400, 5}, COLOR_WHITE), 33));
}

static void glyphs(Sketch *sketch) {
    Random random = {4};
    const Image *font = gallery_noise(sketch, 256, 128);
    for (int i = 0; i < 120; i++) {
        DrawQuad quad = somewhere(font, &random);
        quad.source = (Rect){i * 2, i, 3 + i % 11, 8};
        quad.across.x = quad.source.width * (1 + i % 2);
        quad.up.y = quad.source.height * (1 + i % 2);
        quad.origin = vec2_add(quad.origin, (Vec2){0.01F, 0.01F});
        sketch_add(sketch, quad);
    }
}

// Long runs of sprites at their own size, of plain rectangles and of stretched single texels.
static void add_crowd(Sketch *sketch, int count, int mask) {
    Random random = {(uint64_t)count};
    const Image *images[] = {gallery_noise(sketch, 5, 7), gallery_noise(sketch, 9, 4),
                             gallery_noise(sketch, 3, 3)};
    const Image *dot = sketch_image(sketch, "Y");
    for (int i = 0; i < count; i++) {
        DrawQuad quad = somewhere(images[i % COUNT_OF(images)], &random);
        if (i % 11 == 0) quad = quad_scaled(somewhere(dot, &random), -6.5F, 4);
        if (i % 13 == 0) quad.image = NULL;
        if (i % 250 == 249) quad = quad_turned(quad, 30);
        sketch_add(sketch, quad)->mask = mask;
    }
}

static void crowd(Sketch *sketch) {
    add_crowd(sketch, 249, DRAW_NONE);
}

static void masked_crowd(Sketch *sketch) {
    add_crowd(sketch, 700, DRAW_NONE);
    add_crowd(
        sketch, 600,
        sketch_mask(sketch, quad_of(gallery_noise(sketch, 90, 80), 50, 30), DRAW_MASK_INSIDE, DRAW_NONE));
}

// Too many for one page of the atlas. Each shows a strip, and has a plain one beside it.
static void many_pages(Sketch *sketch) {
    for (int i = 0; i < 16; i++) {
        DrawQuad quad =
            quad_of(gallery_noise(sketch, i % 4 ? 500 - i : 1023, i % 4 ? 490 : 200 + i), 12 * i, 0);
        quad.source = (Rect){quad.source.width - 10, quad.source.height - HEIGHT, 10, HEIGHT};
        quad.across.x = 10;
        quad.up.y = HEIGHT;
        sketch_add(sketch, quad);
        sketch_add(sketch, quad_solid((Rect){12 * i + 10, 0, 2, HEIGHT}, COLOR_GREEN));
    }
}

static void masks(Sketch *sketch) {
    Random random = {5};
    const Image *image = gallery_noise(sketch, 70, 60);
    for (int i = 0; i < 24; i++) {
        DrawMaskKind kind = (i + i / 3) % 3;
        DrawQuad shape = kind == DRAW_MASK_BOX ? somewhere(image, &random) : anyhow(image, &random);
        int mask = sketch_mask(sketch, shape, kind, i % 3 ? i - 1 : DRAW_NONE);
        sketch_add(sketch, anyhow(image, &random))->mask = mask;
        sketch_add(sketch, somewhere(image, &random))->mask = mask;
    }
}

static void large_images(Sketch *sketch) {
    sketch_add(sketch, quad_of(gallery_noise(sketch, 700, 500), -300.5F, -200));
    sketch_add(sketch, quad_of(gallery_noise(sketch, 40000, 7), -39900, 20));
    sketch_add(sketch, quad_of(gallery_noise(sketch, 7, 40000), 150, -100));
}

static void absurd_numbers(Sketch *sketch) {
    static const float absurd[] = {NAN, INFINITY, -INFINITY, 3e38F, -DRAW_FARTHEST, 1e-40F, 0};
    const Image *image = gallery_noise(sketch, 9, 9);
    for (size_t i = 0; i < COUNT_OF(absurd); i++) {
        for (int field = 0; field < 9; field++) {
            DrawQuad quad = quad_of(image, 20 * field, 20 * i);
            float *fields[] = {&quad.origin.x, &quad.origin.y,     &quad.across.x, &quad.across.y, &quad.up.x,
                               &quad.source.x, &quad.source.width, &quad.tint.r,   &quad.tint.a};
            *fields[field] = absurd[i];
            sketch_add(sketch, quad)->mask =
                field % 2 ? DRAW_NONE : sketch_mask(sketch, quad, i % 3, DRAW_NONE);
        }
        float n = absurd[i];
        for (ShaderEffect effect = SHADER_INVERT; effect <= SHADER_DISPLACEMENT; effect++) {
            DrawShader shader = {.effect = effect,
                                 .time = n,
                                 .width = n,
                                 .degrees = n,
                                 .intensity = n,
                                 .pivot = {n, n},
                                 .scale = {n, n},
                                 .corners = {{n, n, n, n}}};
            sketch_add(sketch, quad_of(image, 20 * effect + 10, 20 * i + 10))->shader =
                sketch_shader(sketch, shader);
        }
    }
}

static DrawShader shader_with(Sketch *sketch, ShaderEffect effect) {
    return (DrawShader){
        .map = gallery_noise(sketch, 12, 9),
        .effect = effect,
        .time = 1234.5F,
        .rate = 7,
        .width = effect == SHADER_FIT_SCREEN ? 500 : 0.8F,
        .degrees = 25,
        .intensity = 0.6F,
        .pivot = {0.3F, 0.6F},
        .scale = {0.4F, -0.7F},
        .corners = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 2, 1}, {1, 1, 1, 0}},
    };
}

// On sprites, with every wrap mode and with cutting, and then on the screen.
static void draw_shaded(Sketch *sketch, ShaderEffect effect) {
    Random random = {effect};
    const Image *image = gallery_noise(sketch, 31, 24);
    DrawShader shader = shader_with(sketch, effect);
    for (int i = 0; i < 20; i++) {
        shader.wrap_u = i % 4;
        shader.wrap_v = i / 4 % 4;
        shader.cuts = i >= 16;
        sketch_add(sketch, i % 3 ? somewhere(image, &random) : anyhow(image, &random))->shader =
            sketch_shader(sketch, shader);
    }
    sketch->list.screen_shader = sketch_shader(sketch, shader);
}

#define SHADER_PICTURE(name, effect)                                                                         \
    static void name(Sketch *sketch) {                                                                       \
        draw_shaded(sketch, effect);                                                                         \
    }

SHADER_PICTURE(invert, SHADER_INVERT)
SHADER_PICTURE(gradient, SHADER_GRADIENT)
SHADER_PICTURE(wave, SHADER_WAVE)
SHADER_PICTURE(rotation, SHADER_ROTATION)
SHADER_PICTURE(screen_scale, SHADER_SCREEN_SCALE)
SHADER_PICTURE(fit_screen, SHADER_FIT_SCREEN)
SHADER_PICTURE(displacement, SHADER_DISPLACEMENT)

const TestPicture gallery[] = {
    {"sprites", sprites},
    {"scaled and mirrored", scaled_and_mirrored},
    {"rotated", rotated},
    {"glyphs", glyphs},
    {"crowd", crowd},
    {"masked crowd", masked_crowd},
    {"many pages", many_pages},
    {"masks", masks},
    {"large images", large_images},
    {"absurd numbers", absurd_numbers},
    {"Invert", invert},
    {"Gradient", gradient},
    {"Wave", wave},
    {"Rotation", rotation},
    {"ScreenScale", screen_scale},
    {"FitScreen", fit_screen},
    {"Displacement", displacement},
    {0},
};

Sketch gallery_sketch(const TestPicture *picture) {
    Sketch sketch = sketch_start(WIDTH, HEIGHT);
    picture->compose(&sketch);
    return sketch;
}
