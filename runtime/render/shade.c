#include "render/shade.h"

#include <math.h>

// Red, green, blue and alpha, worked on together.
typedef float Channels __attribute__((vector_size(16)));
typedef int32_t Integers __attribute__((vector_size(16)));

typedef struct Shading {
    ShaderFormula formula;
    Texels texels, map;
    Color tint;
    float wave_y, wave_shift; // along an upright row the sine never changes, so the last one is kept
} Shading;

static int floor_to_int(float value) {
    value = clamp_float(value, -FORMULA_FARTHEST, FORMULA_FARTHEST);
    int truncated = (int)value;
    return truncated - (value < (float)truncated);
}

static int wrapped(int texel, int count, WrapMode mode) {
    int mirrored = texel < 0 ? -1 - texel : texel;
    switch (mode) {
    case WRAP_REPEAT: return texel < 0 ? count - 1 - mirrored % count : texel % count;
    case WRAP_MIRROR: return mirrored / count % 2 ? count - 1 - mirrored % count : mirrored % count;
    case WRAP_MIRROR_ONCE: return clamp_int(mirrored, 0, count - 1);
    default: return clamp_int(texel, 0, count - 1);
    }
}

// `y` counts from the bottom.
static Pixel texel_at(Texels texels, int x, int y) {
    return texels.pixels[(texels.height - 1 - y) * texels.width + x];
}

static Vec2 fraction_of(Texels texels, Vec2 point) {
    return (Vec2){clamp_float(point.x / texels.width, 0, 1), clamp_float(point.y / texels.height, 0, 1)};
}

static float displacement_at(const Shading *shading, Vec2 point) {
    Texels map = shading->map;
    Vec2 q = fraction_of(shading->texels, point);
    Pixel pixel = texel_at(map, clamp_int((int)(q.x * map.width), 0, map.width - 1),
                           clamp_int((int)(q.y * map.height), 0, map.height - 1));
    float sum = pixel_channel(pixel, 0) * shading->tint.r + pixel_channel(pixel, 1) * shading->tint.g;
    return shading->formula.displacement * (sum - FORMULA_NEUTRAL_DISPLACEMENT);
}

static float wave_at(Shading *shading, float y) {
    const ShaderFormula *formula = &shading->formula;
    if (y != shading->wave_y)
        shading->wave_shift =
            formula->wave_size * (float)sin((double)(formula->wave_phase + formula->wave_rate * y));
    shading->wave_y = y;
    return shading->wave_shift;
}

static Vec2 moved(Shading *shading, Vec2 point) {
    const ShaderFormula *formula = &shading->formula;
    Vec2 result = {formula->warp_x[0] * point.x + formula->warp_x[1] * point.y + formula->warp_x[2],
                   formula->warp_y[0] * point.x + formula->warp_y[1] * point.y + formula->warp_y[2]};
    if (formula->wave_size != 0) result.x += wave_at(shading, point.y);
    if (formula->displacement == 0) return result;
    Vec2 size = {shading->texels.width, shading->texels.height};
    return vec2_add(result, vec2_scale(size, displacement_at(shading, point)));
}

static Pixel fetch(const Shading *shading, Vec2 point) {
    const ShaderFormula *formula = &shading->formula;
    Texels texels = shading->texels;
    int x = floor_to_int(point.x), y = floor_to_int(point.y);
    if (x < 0 || x >= texels.width) {
        if (formula->cuts_u) return PIXEL_CLEAR;
        x = wrapped(x, texels.width, formula->wrap_u);
    }
    if (y < 0 || y >= texels.height) {
        if (formula->cuts_v) return PIXEL_CLEAR;
        y = wrapped(y, texels.height, formula->wrap_v);
    }
    return texel_at(texels, x, y);
}

static Channels channels_of(Color color) {
    return (Channels){color.r, color.g, color.b, color.a};
}

static Channels mix(Channels from, Channels to, float share) {
    return from + (to - from) * share;
}

static Channels gradient_at(const Shading *shading, Vec2 point) {
    const Color *corners = shading->formula.corners;
    Vec2 q = fraction_of(shading->texels, point);
    return mix(mix(channels_of(corners[0]), channels_of(corners[1]), q.x),
               mix(channels_of(corners[2]), channels_of(corners[3]), q.x), q.y);
}

// From channels out of 255, which may be beyond that.
// A comparison sets every bit of the channels where it holds.
static Pixel rounded(Channels color) {
    Integers whole = __builtin_convertvector(color + 0.5F, Integers);
    whole &= whole > 0;
    whole = (whole | (whole > CHANNEL_FULL)) & CHANNEL_FULL;
    return whole[0] | whole[1] << 8 | whole[2] << 16 | (Pixel)whole[3] << ALPHA_SHIFT;
}

static Pixel recoloured(const Shading *shading, Pixel pixel, Vec2 point) {
    Integers whole = {pixel_channel(pixel, 0), pixel_channel(pixel, 1), pixel_channel(pixel, 2),
                      pixel_alpha(pixel)};
    Channels color = __builtin_convertvector(whole, Channels) * channels_of(shading->tint);
    if (shading->formula.inverts)
        color = (Channels){CHANNEL_FULL, CHANNEL_FULL, CHANNEL_FULL, 0} - color * (Channels){1, 1, 1, -1};
    if (shading->formula.has_gradient) color *= gradient_at(shading, point);
    return rounded(color);
}

Pixel shade_patch(Pixel *out, const RasterQuad *raster, const ShaderFormula *formula, Texels texels,
                  Box patch) {
    static const Pixel black = PIXEL_BLACK;
    Shading shading = {*formula, texels, texels_of(formula->map, &black), pixel_to_color(raster->tint),
                       NAN,      0};
    const Ramp u = raster->u, v = raster->v;
    const Box box = raster->box;
    bool recolours = formula->inverts || formula->has_gradient;
    for (int row = patch.top - box.top; row < patch.bottom - box.top; row++) {
        for (int column = patch.left - box.left; column < patch.right - box.left; column++) {
            float x = ramp_at(&u, column, row), y = ramp_at(&v, column, row);
            Vec2 point = {x, texels.height - y};
            bool covered = ramp_covers(&u, x) && ramp_covers(&v, y);
            Pixel pixel = covered ? fetch(&shading, moved(&shading, point)) : PIXEL_CLEAR;
            *out++ = recolours && pixel_alpha(pixel) ? recoloured(&shading, pixel, point) : pixel;
        }
    }
    return recolours ? PIXEL_WHITE : raster->tint;
}
