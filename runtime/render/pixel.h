// Four bytes of RGBA, read as one little-endian number.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef uint32_t Pixel;

#define PIXEL_CLEAR 0x00000000U
#define PIXEL_BLACK 0xFF000000U
#define PIXEL_WHITE 0xFFFFFFFFU

enum { CHANNEL_FULL = 255, ALPHA_SHIFT = 24 };

static inline unsigned pixel_alpha(Pixel pixel) {
    return pixel >> ALPHA_SHIFT;
}

// Red, green, blue and alpha are 0 to 3.
static inline unsigned pixel_channel(Pixel pixel, int channel) {
    return pixel >> 8 * channel & CHANNEL_FULL;
}

static inline Pixel channel_from_float(float value) {
    return (Pixel)(clamp_float(value, 0, 1) * CHANNEL_FULL + 0.5F);
}

static inline Pixel pixel_from_color(Color color) {
    return channel_from_float(color.r) | channel_from_float(color.g) << 8 |
           channel_from_float(color.b) << 16 | channel_from_float(color.a) << ALPHA_SHIFT;
}

static inline Color pixel_to_color(Pixel pixel) {
    const float unit = 1.0F / CHANNEL_FULL;
    return (Color){pixel_channel(pixel, 0) * unit, pixel_channel(pixel, 1) * unit,
                   pixel_channel(pixel, 2) * unit, pixel_alpha(pixel) * unit};
}
