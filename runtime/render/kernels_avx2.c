// The kernels for eight pixels at a time, on the x86 processors that have AVX2.
#include "render/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE AVX2 __attribute__((always_inline)) inline

enum { LANES = 8 };

// Eight pixels with 16 bits to a channel.
typedef struct Wide {
    __m256i low, high;
} Wide;

static AVX2_INLINE Wide widen(__m256i pixels) {
    __m256i zero = _mm256_setzero_si256();
    return (Wide){_mm256_unpacklo_epi8(pixels, zero), _mm256_unpackhi_epi8(pixels, zero)};
}

static AVX2_INLINE Wide multiply(__m256i a, __m256i b) {
    Wide x = widen(a), y = widen(b);
    return (Wide){_mm256_mullo_epi16(x.low, y.low), _mm256_mullo_epi16(x.high, y.high)};
}

static AVX2_INLINE Wide add(Wide a, Wide b) {
    return (Wide){_mm256_add_epi16(a.low, b.low), _mm256_add_epi16(a.high, b.high)};
}

// (x + 128) * 257 / 65536 is x / 255, rounded to nearest.
static AVX2_INLINE __m256i divide_by_255(Wide wide) {
    __m256i half = _mm256_set1_epi16(128), factor = _mm256_set1_epi16(257);
    wide = add(wide, (Wide){half, half});
    return _mm256_packus_epi16(_mm256_mulhi_epu16(wide.low, factor), _mm256_mulhi_epu16(wide.high, factor));
}

static AVX2_INLINE __m256i alpha_in_every_channel(__m256i pixels) {
    __m128i order = _mm_setr_epi8(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
    return _mm256_shuffle_epi8(pixels, _mm256_broadcastsi128_si256(order));
}

static AVX2_INLINE __m256i blended(__m256i over, __m256i under) {
    __m256i alpha = alpha_in_every_channel(over);
    // Pixel art is nearly all opaque or clear, and then no arithmetic is needed.
    __m256i sign = _mm256_srai_epi32(over, 31);
    if (_mm256_movemask_epi8(_mm256_cmpeq_epi8(alpha, sign)) == -1)
        return _mm256_blendv_epi8(under, over, sign);

    __m256i remainder = _mm256_xor_si256(alpha, _mm256_set1_epi8(-1));
    __m256i mixed = divide_by_255(add(multiply(over, alpha), multiply(under, remainder)));
    return _mm256_or_si256(mixed, _mm256_set1_epi32((int)PIXEL_BLACK));
}

static AVX2_INLINE __m256i lane_numbers(void) {
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

// Inlined twice, so that neither loop tests `is_tinted`.
static AVX2_INLINE void blend_all(Blend blend, bool is_tinted) {
    int whole = blend.width & -LANES;
    __m256i tail = _mm256_cmpgt_epi32(_mm256_set1_epi32(blend.width - whole), lane_numbers());
    __m256i tint = _mm256_set1_epi32((int)blend.tint);
    for (int y = 0; y < blend.height; y++) {
        const int *source = (const int *)blend.source + (ptrdiff_t)y * blend.source_stride;
        int *target = (int *)blend.target + (ptrdiff_t)y * blend.target_stride;
        for (int x = 0; x < whole; x += LANES) {
            __m256i over = _mm256_loadu_si256((const __m256i *)&source[x]);
            if (is_tinted) over = divide_by_255(multiply(over, tint));
            __m256i *at = (__m256i *)&target[x];
            _mm256_storeu_si256(at, blended(over, _mm256_loadu_si256(at)));
        }
        if (whole == blend.width) continue;
        __m256i over = _mm256_maskload_epi32(&source[whole], tail);
        if (is_tinted) over = divide_by_255(multiply(over, tint));
        _mm256_maskstore_epi32(&target[whole], tail,
                               blended(over, _mm256_maskload_epi32(&target[whole], tail)));
    }
}

static AVX2 void blend_rows(const Blend *blend) {
    if (blend->tint == PIXEL_WHITE)
        blend_all(*blend, false);
    else
        blend_all(*blend, true);
}

static AVX2_INLINE __m256 values_at(const Ramp *ramp, __m256 columns, int row) {
    return _mm256_add_ps(_mm256_set1_ps(ramp->start + ramp->per_row * (float)row),
                         _mm256_mul_ps(_mm256_set1_ps(ramp->per_column), columns));
}

static AVX2_INLINE __m256 covered_lanes(const Ramp *ramp, __m256 values) {
    return _mm256_and_ps(_mm256_cmp_ps(values, _mm256_set1_ps(ramp->low), _CMP_GE_OQ),
                         _mm256_cmp_ps(values, _mm256_set1_ps(ramp->high), _CMP_LT_OQ));
}

static AVX2_INLINE __m256i texels_at(const Ramp *ramp, __m256 values) {
    values = _mm256_max_ps(values, _mm256_set1_ps(ramp->first));
    return _mm256_cvttps_epi32(_mm256_min_ps(values, _mm256_set1_ps(ramp->last)));
}

static AVX2_INLINE __m256i sample_lanes(const Ramp *u, const Ramp *v, Texels texels, int column, int row) {
    __m256 columns = _mm256_cvtepi32_ps(_mm256_add_epi32(_mm256_set1_epi32(column), lane_numbers()));
    __m256 x = values_at(u, columns, row), y = values_at(v, columns, row);
    __m256i covered = _mm256_castps_si256(_mm256_and_ps(covered_lanes(u, x), covered_lanes(v, y)));
    __m256i row_starts = _mm256_mullo_epi32(texels_at(v, y), _mm256_set1_epi32(texels.width));
    return _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const int *)texels.pixels,
                                       _mm256_add_epi32(row_starts, texels_at(u, x)), covered, sizeof(Pixel));
}

static AVX2 void sample_patch(Pixel *out, const RasterQuad *raster, Texels texels, Box patch) {
    const Ramp u = raster->u, v = raster->v;
    int left = patch.left - raster->box.left, top = patch.top - raster->box.top, width = box_width(patch);
    for (int y = 0; y < box_height(patch); y++, out += width)
        for (int x = 0; x < width; x += LANES)
            _mm256_storeu_si256((__m256i *)&out[x], sample_lanes(&u, &v, texels, left + x, top + y));
}

const Kernels *kernels_fastest(void) {
    static const Kernels avx2_kernels = {blend_rows, sample_patch};
    return __builtin_cpu_supports("avx2") ? &avx2_kernels : &portable_kernels;
}

#else

const Kernels *kernels_fastest(void) {
    return &portable_kernels;
}

#endif
