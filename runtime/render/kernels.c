// The kernels in plain C, which define what the others must give.
#include "render/kernels.h"

// Two channels at once, each in 16 bits of a number: red and blue, or green and alpha.
#define PAIR_MASK 0x00FF00FFU

// Rounds to nearest. The numbers are at most 255 * 255.
static uint32_t divide_pair_by_255(uint32_t pair) {
    pair += 0x00800080U;
    return (pair + (pair >> 8 & PAIR_MASK)) >> 8 & PAIR_MASK;
}

static Pixel tinted(Pixel pixel, Pixel tint) {
    uint32_t products[4];
    for (int i = 0; i < 4; i++) products[i] = pixel_channel(pixel, i) * pixel_channel(tint, i);
    return divide_pair_by_255(products[0] | products[2] << 16) |
           divide_pair_by_255(products[1] | products[3] << 16) << 8;
}

static uint32_t mix_pairs(uint32_t over, uint32_t under, unsigned alpha) {
    return divide_pair_by_255((over & PAIR_MASK) * alpha + (under & PAIR_MASK) * (CHANNEL_FULL - alpha));
}

static Pixel blended(Pixel over, Pixel under) {
    unsigned alpha = pixel_alpha(over);
    if (alpha == CHANNEL_FULL) return over;
    return mix_pairs(over, under, alpha) | mix_pairs(over >> 8, under >> 8, alpha) << 8 | PIXEL_BLACK;
}

static void blend_row(Pixel *target, const Pixel *source, int width, Pixel tint) {
    for (int x = 0; x < width; x++) {
        if (pixel_alpha(source[x]) == 0) continue;
        target[x] = blended(tint == PIXEL_WHITE ? source[x] : tinted(source[x], tint), target[x]);
    }
}

static void blend_rows(const Blend *blend) {
    for (int y = 0; y < blend->height; y++)
        blend_row(blend->target + y * blend->target_stride, blend->source + y * blend->source_stride,
                  blend->width, blend->tint);
}

static void sample_patch(Pixel *out, const Stroke *stroke, Texels texels, Box patch) {
    const Ramp u = stroke->u, v = stroke->v;
    const Box box = stroke->box;
    for (int row = patch.top - box.top; row < patch.bottom - box.top; row++) {
        for (int column = patch.left - box.left; column < patch.right - box.left; column++) {
            float x = ramp_at(&u, column, row), y = ramp_at(&v, column, row);
            bool covered = ramp_covers(&u, x) && ramp_covers(&v, y);
            *out++ =
                covered ? texels.pixels[ramp_texel(&v, y) * texels.width + ramp_texel(&u, x)] : PIXEL_CLEAR;
        }
    }
}

const Kernels portable_kernels = {blend_rows, sample_patch};
