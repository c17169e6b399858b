// The software renderer's inner loops. Every set of them gives the same pixels.
#pragma once

#include "render/raster_quad.h"

typedef struct Texels {
    const Pixel *pixels;
    int width, height;
} Texels;

// The one pixel `otherwise` stands in for a bitmap that is NULL.
static inline Texels texels_of(Bitmap *bitmap, const Pixel *otherwise) {
    if (!bitmap) return (Texels){otherwise, 1, 1};
    return (Texels){(const Pixel *)bitmap_pixels(bitmap), bitmap->width, bitmap->height};
}

// Strides are in pixels. A source stride of 0 repeats one row.
typedef struct Blend {
    Pixel *target;
    const Pixel *source;
    int target_stride, source_stride;
    int width, height;
    Pixel tint;
} Blend;

enum { SAMPLE_OVERRUN = 8 };

typedef struct Kernels {
    // target = source * tint, over the target, which is opaque.
    void (*blend)(const Blend *blend);
    // Writes the quad's texels for a patch of its box, row after row, and PIXEL_CLEAR where it covers
    // nothing. It may write SAMPLE_OVERRUN pixels more.
    void (*sample)(Pixel *out, const RasterQuad *raster, Texels texels, Box patch);
} Kernels;

extern const Kernels portable_kernels;

// Those with vector instructions if the processor has them, else the portable ones.
NEVER_NULL const Kernels *kernels_fastest(void);
