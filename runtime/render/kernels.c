// The kernels for any processor, four pixels at a time. They are written with the vector types of GCC and
// Clang, which become SSE2, NEON or, failing those, ordinary arithmetic.
#include "render/kernels.h"

#include <string.h>

enum { LANES = 4 };

#define VECTOR __attribute__((vector_size(LANES * sizeof(Pixel))))
#define INLINE __attribute__((always_inline)) inline

typedef Pixel Pixels VECTOR;
typedef uint16_t Channels VECTOR; // two of each pixel: red and blue, or green and alpha
typedef int32_t Ints VECTOR;      // also what comparisons give: all ones for true
typedef float Floats VECTOR;
typedef uint64_t Halves VECTOR;

static INLINE Pixels load(const Pixel *from) {
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

static INLINE void store(Pixel *to, Pixels pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

static INLINE Ints choose(Ints condition, Ints if_true, Ints if_false) {
    return (if_true & condition) | (if_false & ~condition);
}

// --- Blending

static INLINE Channels red_and_blue(Pixels pixels) {
    return (Channels)pixels & CHANNEL_FULL;
}

static INLINE Channels green_and_alpha(Pixels pixels) {
    return (Channels)pixels >> 8;
}

// Rounds to nearest. The numbers are at most 255 * 255.
static INLINE Channels divide_by_255(Channels channels) {
    channels += 128;
    return (channels + (channels >> 8)) >> 8;
}

static INLINE Pixels from_products(Channels of_red_and_blue, Channels of_green_and_alpha) {
    return (Pixels)(divide_by_255(of_red_and_blue) | divide_by_255(of_green_and_alpha) << 8);
}

static INLINE Pixels tinted(Pixels pixels, Pixel tint) {
    Pixels tints = {tint, tint, tint, tint};
    return from_products(red_and_blue(pixels) * red_and_blue(tints),
                         green_and_alpha(pixels) * green_and_alpha(tints));
}

static INLINE Pixels blended(Pixels over, Pixels under) {
    Pixels alphas = over >> ALPHA_SHIFT;
    Channels alpha = (Channels)(alphas | alphas << 16), rest = alpha ^ CHANNEL_FULL;
    return PIXEL_BLACK | from_products(red_and_blue(over) * alpha + red_and_blue(under) * rest,
                                       green_and_alpha(over) * alpha + green_and_alpha(under) * rest);
}

static INLINE bool are_clear(Pixels pixels) {
    Halves alphas = (Halves)(pixels & PIXEL_BLACK);
    return (alphas[0] | alphas[1]) == 0;
}

// Pixel art is mostly long runs of opaque or clear pixels, which need no arithmetic.
static INLINE void blend_eight(Pixel *target, const Pixel *source, Pixel tint, bool is_tinted) {
    Pixels first = load(source), second = load(source + LANES);
    if (are_clear(first | second)) return;
    if (is_tinted) {
        first = tinted(first, tint);
        second = tinted(second, tint);
    }
    if (!are_clear(~(first & second))) {
        first = blended(first, load(target));
        second = blended(second, load(target + LANES));
    }
    store(target, first);
    store(target + LANES, second);
}

// From one to four pixels. No memory beyond them is touched.
static INLINE Pixels load_some(const Pixel *from, int count) {
    return (Pixels){from[0], from[count > 1], from[count > 2 ? 2 : 0], from[count - 1]};
}

static INLINE void blend_some(Pixel *target, const Pixel *source, int count, Pixel tint, bool is_tinted) {
    Pixels over = load_some(source, count);
    Pixels mixed = blended(is_tinted ? tinted(over, tint) : over, load_some(target, count));
    target[0] = mixed[0];
    target[count > 1] = mixed[1];
    target[count > 2 ? 2 : 0] = mixed[2];
    target[count - 1] = mixed[3];
}

// Inlined twice, so that neither loop tests `is_tinted`.
static INLINE void blend_all(Blend blend, bool is_tinted) {
    for (int y = 0; y < blend.height; y++) {
        const Pixel *source = blend.source + (ptrdiff_t)y * blend.source_stride;
        Pixel *target = blend.target + (ptrdiff_t)y * blend.target_stride;
        int x = 0;
        for (; x + 2 * LANES <= blend.width; x += 2 * LANES)
            blend_eight(target + x, source + x, blend.tint, is_tinted);
        for (; x < blend.width; x += LANES)
            blend_some(target + x, source + x, min_int(blend.width - x, LANES), blend.tint, is_tinted);
    }
}

static void blend_rows(const Blend *blend) {
    if (blend->tint == PIXEL_WHITE)
        blend_all(*blend, false);
    else
        blend_all(*blend, true);
}

// --- Sampling. These three are ramp_at, ramp_covers and ramp_texel.

static INLINE Floats values_at(const Ramp *ramp, Floats columns, int row) {
    return ramp->start + ramp->per_row * (float)row + ramp->per_column * columns;
}

static INLINE Ints covered_lanes(const Ramp *ramp, Floats values) {
    return (values >= ramp->low) & (values < ramp->high);
}

static INLINE Ints texels_at(const Ramp *ramp, Floats values) {
    Floats first = ramp->first + (Floats){0}, last = ramp->last + (Floats){0};
    Ints clamped = choose(values > last, (Ints)last, choose(values >= first, (Ints)values, (Ints)first));
    return __builtin_convertvector((Floats)clamped, Ints);
}

static INLINE Pixels sample_lanes(const Ramp *u, const Ramp *v, Texels texels, int column, int row) {
    Floats columns = __builtin_convertvector(column + (Ints){0, 1, 2, 3}, Floats);
    Floats x = values_at(u, columns, row), y = values_at(v, columns, row);
    Ints at = texels_at(v, y) * texels.width + texels_at(u, x);
    Pixels found = {texels.pixels[at[0]], texels.pixels[at[1]], texels.pixels[at[2]], texels.pixels[at[3]]};
    return found & (Pixels)(covered_lanes(u, x) & covered_lanes(v, y));
}

static void sample_patch(Pixel *out, const RasterQuad *raster, Texels texels, Box patch) {
    const Ramp u = raster->u, v = raster->v;
    int left = patch.left - raster->box.left, top = patch.top - raster->box.top, width = box_width(patch);
    for (int y = 0; y < box_height(patch); y++, out += width)
        for (int x = 0; x < width; x += LANES)
            store(&out[x], sample_lanes(&u, &v, texels, left + x, top + y));
}

const Kernels portable_kernels = {blend_rows, sample_patch};
