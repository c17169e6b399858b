// The built-in shaders: their properties, and how those reach the draw list.
#include "base/nearest.h"
#include "base/utf8.h"
#include "scene/internal.h"

#include <math.h>

enum { MOST_PROPERTIES = 4, CHANNELS = 4 };

typedef struct BuiltInProperty {
    const char *name;
    PropertyType type;
    size_t field;  // of DrawShader
    float initial; // of each of its numbers
} BuiltInProperty;

// Whether what falls outside the image is left out.
typedef enum Cut { CUT_NEVER, CUT_WITH_NO_WRAP, CUT_UNLESS_WRAP } Cut;

struct BuiltInShader {
    const char *name;
    ShaderEffect effect;
    Cut cut;
    BuiltInProperty properties[MOST_PROPERTIES + 1]; // ends with a NULL name
};

#define FLOAT(name, field, initial)                                                                          \
    { name, PROPERTY_FLOAT, offsetof(DrawShader, field), initial }
#define CORNER(name, index)                                                                                  \
    { name, PROPERTY_VECTOR, offsetof(DrawShader, corners[index]), 1 }

static const BuiltInShader built_ins[] = {
    {"Invert", SHADER_INVERT, CUT_NEVER, {{0}}},
    {"Gradient",
     SHADER_GRADIENT,
     CUT_NEVER,
     {CORNER("BottomLeft", 0), CORNER("BottomRight", 1), CORNER("TopLeft", 2), CORNER("TopRight", 3)}},
    {"Wave", SHADER_WAVE, CUT_WITH_NO_WRAP, {FLOAT("Width", width, 1), FLOAT("Rate", rate, 1)}},
    {"Rotation",
     SHADER_ROTATION,
     CUT_UNLESS_WRAP,
     {FLOAT("Rotation", degrees, 0), FLOAT("xPivot", pivot.x, 0.5F), FLOAT("yPivot", pivot.y, 0.5F)}},
    {"ScreenScale",
     SHADER_SCREEN_SCALE,
     CUT_UNLESS_WRAP,
     {FLOAT("HorMult", scale.x, 1), FLOAT("VerMult", scale.y, 1)}},
    {"FitScreen", SHADER_FIT_SCREEN, CUT_NEVER, {FLOAT("Width", width, SCREEN_WIDTH)}},
    {"Displacement",
     SHADER_DISPLACEMENT,
     CUT_WITH_NO_WRAP,
     {{"DispMap", PROPERTY_TEXTURE, 0, 0}, FLOAT("Intensity", intensity, 1)}},
};

bool shader_bundle_is_built_in(const char *bundle) {
    return utf8_equal_ignoring_case(bundle, "cyfshaders");
}

const char *shader_name(const Shader *shader) {
    return shader->built_in ? shader->built_in->name : NULL;
}

const BuiltInShader *shader_find_built_in(const char *name, Error *error) {
    Nearest nearest = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (utf8_equal_ignoring_case(name, built_ins[i].name)) return &built_ins[i];
        nearest_offer(&nearest, built_ins[i].name);
    }
    error_set(error, "the bundle cyfshaders has no shader \"%s\"", name);
    nearest_suggest(&nearest, error);
    return NULL;
}

static int number_count(PropertyType type) {
    return type == PROPERTY_VECTOR ? CHANNELS : type == PROPERTY_FLOAT;
}

bool shader_use_built_in(Shader *shader, const char *name, Error *error) {
    const BuiltInShader *built_in = shader_find_built_in(name, error);
    if (!built_in) return false;
    shader_revert(shader);
    for (const BuiltInProperty *property = built_in->properties; property->name; property++) {
        float numbers[CHANNELS] = {property->initial, property->initial, property->initial,
                                   property->initial};
        if (!shader_store(shader, property->name, property->type, numbers, number_count(property->type),
                          error))
            return false;
    }
    shader->built_in = built_in;
    return true;
}

// A property is unset only while the shader stands in for the mod's copy of it.
static void copy_property(const Shader *shader, const BuiltInProperty *wanted, DrawShader *out) {
    const ShaderProperty *property = shader_find(shader, wanted->name, wanted->type);
    if (property && wanted->type == PROPERTY_TEXTURE) out->map = property->texture;
    float *field = (float *)((char *)out + wanted->field);
    for (int i = 0; i < number_count(wanted->type); i++) {
        float number = property ? property->numbers[i] : wanted->initial;
        field[i] = isfinite(number) ? number : 0;
    }
}

// NO_PIXEL_SNAP changes nothing: under nearest sampling, a texel is the same all over.
void shader_describe_built_in(const Shader *shader, DrawShader *out) {
    const BuiltInShader *built_in = shader->built_in;
    out->effect = built_in->effect;
    out->cuts = built_in->cut == CUT_UNLESS_WRAP
                    ? !shader_has_keyword(shader, "WRAP")
                    : built_in->cut == CUT_WITH_NO_WRAP && shader_has_keyword(shader, "NO_WRAP");
    if (built_in->effect == SHADER_WAVE)
        out->time = (float)fmod(shader->scene->context->clock.elapsed, 2 * PI);
    for (const BuiltInProperty *property = built_in->properties; property->name; property++)
        copy_property(shader, property, out);
}
