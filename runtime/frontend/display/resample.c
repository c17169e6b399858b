// stb replaced its resizer in 2023. Debian 12 has only the first, and MSYS2 only the second.
#include "frontend/display/resample.h"

#include <stddef.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#endif

enum { CHANNELS = 4, ALPHA_CHANNEL = 3 };

#if __has_include(<stb_image_resize.h>)

#include <stb_image_resize.h>

static void resize(const uint8_t *source, Size source_size, uint8_t *target, Size target_size) {
    stbir_resize_uint8_generic(source, source_size.width, source_size.height, 0, target, target_size.width,
                               target_size.height, 0, CHANNELS, ALPHA_CHANNEL, 0, STBIR_EDGE_CLAMP,
                               STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR, NULL);
}

#else

#include <stb_image_resize2.h>

static void resize(const uint8_t *source, Size source_size, uint8_t *target, Size target_size) {
    stbir_resize(source, source_size.width, source_size.height, 0, target, target_size.width,
                 target_size.height, 0, STBIR_RGBA, STBIR_TYPE_UINT8, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX);
}

#endif

uint8_t *resample(const uint8_t *source, Size source_size, Size target_size) {
    uint8_t *target = mem_zeroed((size_t)target_size.width * target_size.height, CHANNELS);
    resize(source, source_size, target, target_size);
    return target;
}
