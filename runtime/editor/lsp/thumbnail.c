#include "assets/image.h"
#include "base/geometry.h"
#include "editor/lsp/features.h"

// VS Code cuts a hover off at 100,000 characters, which a picture of the largest size never needs.
enum { SMALLEST = 64, LARGEST = 128 };
enum { CHANNELS = 4, ALPHA = 3, OPAQUE = 255, SQUARE = 8, DARK_GREY = 96, LIGHT_GREY = 120 };

// Each pixel of the thumbnail is `shrink` of the image's across, and each of those is `zoom` of its own.
typedef struct Scale {
    int zoom, shrink;
} Scale;

// The average of a square of the image, over a grey. `x` and `y` are from the top left of what is drawn.
static void blend_square(const Image *image, int x, int y, int size, int grey, uint8_t *out) {
    PixelRect region = image->region;
    const uint8_t *pixels = bitmap_pixels(image->bitmap);
    int top = image->height - region.y - region.height;
    int64_t sums[ALPHA] = {0}, count = 0;
    for (int row = y; row < min_int(y + size, region.height); row++) {
        for (int column = x; column < min_int(x + size, region.width); column++, count++) {
            const uint8_t *pixel =
                pixels + ((size_t)(top + row) * image->width + region.x + column) * CHANNELS;
            for (int i = 0; i < ALPHA; i++)
                sums[i] += pixel[i] * pixel[ALPHA] + grey * (OPAQUE - pixel[ALPHA]);
        }
    }
    for (int i = 0; i < ALPHA; i++) out[i] = (uint8_t)(count ? sums[i] / (count * OPAQUE) : grey);
    out[ALPHA] = OPAQUE;
}

static int scaled(int length, Scale scale) {
    return max_int(1, (length * scale.zoom + scale.shrink - 1) / scale.shrink);
}

static void add_png(const Image *image, Buffer *out) {
    int longest = max_int(1, max_int(image->region.width, image->region.height));
    Scale scale = {max_int(1, SMALLEST / longest), (longest + LARGEST - 1) / LARGEST};
    int width = scaled(image->region.width, scale), height = scaled(image->region.height, scale);
    uint8_t *pixels = mem_zeroed((size_t)width * height, CHANNELS), *pixel = pixels;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, pixel += CHANNELS)
            blend_square(image, x * scale.shrink / scale.zoom, y * scale.shrink / scale.zoom, scale.shrink,
                         (x / SQUARE + y / SQUARE) % 2 ? LIGHT_GREY : DARK_GREY, pixel);
    png_encode(pixels, width, height, out);
    mem_free(pixels);
}

static void add_base64(Buffer *out, const uint8_t *bytes, size_t length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < length ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            buffer_add_char(out, (char)(at + i <= length ? digits[bits >> (18 - 6 * i) & 63] : '='));
    }
}

void thumbnail_add_uri(const Image *image, Buffer *out) {
    Buffer png = {0};
    add_png(image, &png);
    buffer_add(out, "data:image/png;base64,");
    add_base64(out, (const uint8_t *)png.data, png.length);
    buffer_free(&png);
}
