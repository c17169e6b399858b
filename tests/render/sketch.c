#include "render/sketch.h"

#include <math.h>
#include <string.h>

static const char letters[] = " .RGBCMYW";
static const Pixel palette[] = {PIXEL_CLEAR, PIXEL_BLACK, 0xFF0000FF, 0xFF00FF00, 0xFFFF0000,
                                0xFFFFFF00,  0xFFFF00FF,  0xFF00FFFF, PIXEL_WHITE};

Sketch sketch_start(int width, int height) {
    Sketch sketch = {0};
    draw_list_reset(&sketch.list, width, height);
    return sketch;
}

void sketch_free(Sketch *sketch) {
    FOR_EACH (image, sketch->images) {
        free((*image)->bitmap->pixels);
        free((*image)->bitmap);
        free(*image);
    }
    arrfree(sketch->images);
    draw_list_free(&sketch->list);
}

Image *sketch_adopt_pixels(Sketch *sketch, Pixel *pixels, int width, int height) {
    Bitmap *bitmap = NEW(Bitmap);
    *bitmap = bitmap_of_pixels((uint8_t *)pixels, width, height);
    Image *image = NEW(Image);
    *image = image_of_bitmap(bitmap);
    arrput(sketch->images, image);
    return image;
}

Image *sketch_image(Sketch *sketch, const char *rows) {
    int width = (int)strcspn(rows, "/"), height = (int)(strlen(rows) + 1) / (width + 1);
    Pixel *pixels = mem_zeroed((size_t)width * height, sizeof *pixels);
    for (Pixel *pixel = pixels; *rows; rows++)
        if (*rows != '/') *pixel++ = palette[strchr(letters, *rows) - letters];
    return sketch_adopt_pixels(sketch, pixels, width, height);
}

DrawQuad quad_of(const Image *image, float x, float y) {
    float width = image->width, height = image->height;
    return (DrawQuad){image, {0, 0, width, height}, {x, y}, {width, 0}, {0, height}, COLOR_WHITE};
}

DrawQuad quad_solid(Rect rect, Color color) {
    return (DrawQuad){NULL, {0}, {rect.x, rect.y}, {rect.width, 0}, {0, rect.height}, color};
}

static DrawQuad with_edges(DrawQuad quad, Vec2 across, Vec2 up) {
    Vec2 growth = vec2_sub(vec2_add(across, up), vec2_add(quad.across, quad.up));
    quad.origin = vec2_sub(quad.origin, vec2_scale(growth, 0.5F));
    quad.across = across;
    quad.up = up;
    return quad;
}

DrawQuad quad_scaled(DrawQuad quad, float x, float y) {
    return with_edges(quad, vec2_scale(quad.across, x), vec2_scale(quad.up, y));
}

static Vec2 turned(Vec2 v, float degrees) {
    float angle = degrees * (float)PI / 180;
    return (Vec2){v.x * cosf(angle) - v.y * sinf(angle), v.x * sinf(angle) + v.y * cosf(angle)};
}

DrawQuad quad_turned(DrawQuad quad, float degrees) {
    return with_edges(quad, turned(quad.across, degrees), turned(quad.up, degrees));
}

DrawItem *sketch_add(Sketch *sketch, DrawQuad quad) {
    arrput(sketch->list.items, ((DrawItem){.quad = quad, .mask = DRAW_NONE, .shader = DRAW_NONE}));
    return &arrlast(sketch->list.items);
}

int sketch_mask(Sketch *sketch, DrawQuad quad, DrawMaskKind kind, int outer) {
    arrput(sketch->list.masks, ((DrawMask){quad, kind, outer, DRAW_NONE}));
    return (int)arrlen(sketch->list.masks) - 1;
}

int sketch_shader(Sketch *sketch, DrawShader shader) {
    arrput(sketch->list.shaders, shader);
    return (int)arrlen(sketch->list.shaders) - 1;
}

Pixel frame_pixel(const Frame *frame, int x, int row) {
    return ((const Pixel *)frame->pixels)[row * frame->width + x];
}

static char letter_of(Pixel pixel) {
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        if (palette[i] == pixel) return letters[i];
    return '?';
}

char *frame_as_text(const Frame *frame) {
    Buffer text = {0};
    for (int row = 0; row < frame->height; row++) {
        if (row > 0) buffer_add_char(&text, '/');
        for (int x = 0; x < frame->width; x++) buffer_add_char(&text, letter_of(frame_pixel(frame, x, row)));
    }
    return buffer_take(&text);
}

int frame_differences(const Frame *a, const Frame *b, int tolerance) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int count = 0;
    for (int pixel = 0; pixel < a->width * a->height; pixel++) {
        bool differs = false;
        for (int i = 4 * pixel; i < 4 * pixel + 4; i++)
            differs |= abs(a->pixels[i] - b->pixels[i]) > tolerance;
        count += differs;
    }
    return count;
}

void sketch_assert_draws(Sketch *sketch, const char *rows, const char *file, int line) {
    SoftwareRenderer *renderer = software_create();
    char *text = frame_as_text(software_draw(renderer, &sketch->list, NULL));
    _assert_string_equal(text, rows, file, line);
    free(text);
    software_destroy(renderer);
    sketch_free(sketch);
}
