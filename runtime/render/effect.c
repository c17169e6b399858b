#include "render/effect.h"

#include "render/stroke.h"

#include <math.h>

enum { WAVE_WIDTHS_PER_IMAGE = 5 };

static float tamed(double value) {
    return isnan(value) ? 0 : (float)fmax(-EFFECT_FARTHEST, fmin(value, EFFECT_FARTHEST));
}

// p' = centre + matrix * (p - centre)
static void set_warp(Effect *effect, Vec2 centre, double xx, double xy, double yx, double yy) {
    float *x = effect->warp_x, *y = effect->warp_y;
    x[0] = tamed(xx);
    x[1] = tamed(xy);
    x[2] = tamed(centre.x - (double)x[0] * centre.x - (double)x[1] * centre.y);
    y[0] = tamed(yx);
    y[1] = tamed(yy);
    y[2] = tamed(centre.y - (double)y[0] * centre.x - (double)y[1] * centre.y);
}

static void set_rotation(Effect *effect, const DrawShader *shader, Vec2 size) {
    double angle = shader->degrees * PI / 180;
    set_warp(effect, vec2_mul(shader->pivot, size), cos(angle), sin(angle), -sin(angle), cos(angle));
}

static void set_wave(Effect *effect, const DrawShader *shader, Vec2 size) {
    effect->wave_size = tamed((double)shader->width * size.x / WAVE_WIDTHS_PER_IMAGE);
    effect->wave_phase = tamed(fmod(shader->time, 2 * PI)); // a graphics card's sine is poor far from zero
    effect->wave_rate = tamed(shader->rate / size.y);
    effect->cuts_v = false;
}

static void set_displacement(Effect *effect, const DrawShader *shader) {
    effect->map = shader->map ? shader->map->bitmap : NULL;
    effect->map_id = decoded_id(effect->map);
    effect->displacement = tamed(-shader->intensity / SCREEN_WIDTH);
}

static void set_gradient(Effect *effect, const DrawShader *shader) {
    effect->has_gradient = true;
    for (size_t i = 0; i < COUNT_OF(effect->corners); i++) {
        Color corner = shader->corners[i];
        effect->corners[i] = (Color){tamed(corner.r), tamed(corner.g), tamed(corner.b), tamed(corner.a)};
    }
}

Effect effect_from_shader(const DrawShader *shader, int width, int height) {
    Effect effect = {.warp_x = {1, 0, 0},
                     .warp_y = {0, 1, 0},
                     .wrap_u = shader->wrap_u,
                     .wrap_v = shader->wrap_v,
                     .cuts_u = shader->cuts,
                     .cuts_v = shader->cuts};
    Vec2 size = {width, height}, middle = vec2_scale(size, 0.5F);
    switch (shader->effect) {
    case SHADER_INVERT: effect.inverts = true; break;
    case SHADER_GRADIENT: set_gradient(&effect, shader); break;
    case SHADER_WAVE: set_wave(&effect, shader, size); break;
    case SHADER_ROTATION: set_rotation(&effect, shader, size); break;
    case SHADER_SCREEN_SCALE:
        set_warp(&effect, middle, 1.0 / shader->scale.x, 0, 0, 1.0 / shader->scale.y);
        break;
    case SHADER_FIT_SCREEN: set_warp(&effect, middle, (double)SCREEN_WIDTH / shader->width, 0, 0, 1); break;
    case SHADER_DISPLACEMENT: set_displacement(&effect, shader); break;
    }
    return effect;
}
