#include "render/shader_formula.h"

#include "render/raster_quad.h"

#include <math.h>

enum { WAVE_WIDTHS_PER_IMAGE = 5 };

static float bounded(double value) {
    return isnan(value) ? 0 : (float)fmax(-FORMULA_FARTHEST, fmin(value, FORMULA_FARTHEST));
}

// p' = centre + matrix * (p - centre)
static void set_warp(ShaderFormula *formula, Vec2 centre, double xx, double xy, double yx, double yy) {
    float *x = formula->warp_x, *y = formula->warp_y;
    x[0] = bounded(xx);
    x[1] = bounded(xy);
    x[2] = bounded(centre.x - (double)x[0] * centre.x - (double)x[1] * centre.y);
    y[0] = bounded(yx);
    y[1] = bounded(yy);
    y[2] = bounded(centre.y - (double)y[0] * centre.x - (double)y[1] * centre.y);
}

static void set_rotation(ShaderFormula *formula, const DrawShader *shader, Vec2 size) {
    double angle = shader->degrees * PI / 180;
    set_warp(formula, vec2_mul(shader->pivot, size), cos(angle), sin(angle), -sin(angle), cos(angle));
}

static void set_wave(ShaderFormula *formula, const DrawShader *shader, Vec2 size) {
    formula->wave_size = bounded((double)shader->width * size.x / WAVE_WIDTHS_PER_IMAGE);
    formula->wave_phase = bounded(fmod(shader->time, 2 * PI)); // a graphics card's sine is poor far from zero
    formula->wave_rate = bounded(shader->rate / size.y);
    formula->cuts_v = false;
}

static void set_displacement(ShaderFormula *formula, const DrawShader *shader) {
    formula->map = shader->map ? shader->map->bitmap : NULL;
    formula->map_id = decoded_id(formula->map);
    formula->displacement = bounded(-shader->intensity / SCREEN_WIDTH);
}

static void set_gradient(ShaderFormula *formula, const DrawShader *shader) {
    formula->has_gradient = true;
    for (size_t i = 0; i < COUNT_OF(formula->corners); i++) {
        Color corner = shader->corners[i];
        formula->corners[i] =
            (Color){bounded(corner.r), bounded(corner.g), bounded(corner.b), bounded(corner.a)};
    }
}

ShaderFormula formula_from_shader(const DrawShader *shader, int width, int height) {
    ShaderFormula formula = {.warp_x = {1, 0, 0},
                             .warp_y = {0, 1, 0},
                             .wrap_u = shader->wrap_u,
                             .wrap_v = shader->wrap_v,
                             .cuts_u = shader->cuts,
                             .cuts_v = shader->cuts};
    Vec2 size = {width, height}, middle = vec2_scale(size, 0.5F);
    switch (shader->effect) {
    case SHADER_INVERT: formula.inverts = true; break;
    case SHADER_GRADIENT: set_gradient(&formula, shader); break;
    case SHADER_WAVE: set_wave(&formula, shader, size); break;
    case SHADER_ROTATION: set_rotation(&formula, shader, size); break;
    case SHADER_SCREEN_SCALE:
        set_warp(&formula, middle, 1.0 / shader->scale.x, 0, 0, 1.0 / shader->scale.y);
        break;
    case SHADER_FIT_SCREEN: set_warp(&formula, middle, (double)SCREEN_WIDTH / shader->width, 0, 0, 1); break;
    case SHADER_DISPLACEMENT: set_displacement(&formula, shader); break;
    case SHADER_NONE: break;
    }
    return formula;
}
