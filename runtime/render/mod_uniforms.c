#include "render/mod_uniforms.h"

#include "base/containers.h"
#include "scene/scene.h"
#include "scene/shader.h"

#include <math.h>

enum { SIDE = VECTOR_LENGTH, MATRIX_LENGTH = SIDE * SIDE };

// CYF's camera is orthographic, and looks from this far at a canvas whose origin is the middle of the screen.
#define CAMERA_DISTANCE 10.0F
#define NEAR_PLANE 0.3F
#define FAR_PLANE 1000.0F
#define CANVAS_ORIGIN ((Vec2){SCREEN_WIDTH / 2.0F, SCREEN_HEIGHT / 2.0F})
// Of a pixel. Moving everything down and left by this settles ties as render/raster_quad.h does.
#define TIE_BREAK (1.0F / 256)

// Copies values that are each `width` numbers long. A matrix comes row by row, and leaves column by column.
static void copy_values(const ModUniform *uniform, const float *values, int count, int width,
                        float *numbers) {
    for (int i = 0; i < min_int(count, uniform->count); i++, values += width)
        for (int column = 0; column < uniform->columns; column++)
            for (int row = 0; row < uniform->rows; row++)
                *numbers++ = values[width == MATRIX_LENGTH ? row * SIDE + column : row];
}

static int width_of(const ModUniform *uniform) {
    return uniform->columns > 1 ? MATRIX_LENGTH : uniform->rows > 1 ? VECTOR_LENGTH : 1;
}

static PropertyType type_of(const ModUniform *uniform, bool as_array) {
    if (uniform->columns > 1) return as_array ? PROPERTY_MATRICES : PROPERTY_MATRIX;
    if (uniform->rows > 1) return as_array ? PROPERTY_VECTORS : PROPERTY_VECTOR;
    return as_array ? PROPERTY_FLOATS : PROPERTY_FLOAT;
}

// An array that the compiler has cut down to one element no longer looks like one, so both kinds are tried.
bool mod_uniform_from_script(const ModUniform *uniform, const ModDraw *draw, float *numbers) {
    const ShaderProperty *property =
        shader_find(draw->shader, uniform->name, type_of(uniform, uniform->is_array));
    if (!property) property = shader_find(draw->shader, uniform->name, type_of(uniform, !uniform->is_array));
    int width = width_of(uniform);
    if (property)
        copy_values(uniform, property->numbers, (int)arrlen(property->numbers) / width, width, numbers);
    return property != NULL;
}

void mod_uniform_from_default(const ModUniform *uniform, const ModDraw *draw, float *numbers) {
    const DeclaredProperty *declared = shader_declared(draw->shader, uniform->name);
    if (declared && declared->has_initial && uniform->columns == 1)
        copy_values(uniform, declared->initial, 1, VECTOR_LENGTH, numbers);
}

// --- Unity's matrices

// Each of them only scales and then moves.
typedef struct Mapping {
    float scale[3], offset[3];
} Mapping;

static Mapping then(Mapping first, Mapping second) {
    for (int i = 0; i < 3; i++) {
        first.scale[i] *= second.scale[i];
        first.offset[i] = first.offset[i] * second.scale[i] + second.offset[i];
    }
    return first;
}

static Mapping inverse(Mapping mapping) {
    for (int i = 0; i < 3; i++) {
        mapping.scale[i] = 1 / mapping.scale[i];
        mapping.offset[i] *= -mapping.scale[i];
    }
    return mapping;
}

bool mod_depth_is_reversed(const ModDraw *draw) {
    return strcmp(draw->shader->scene->context->desktop.system, "Linux") != 0;
}

// The screen's shader gets a square from 0 to 1, with a camera of its own.
static bool is_for_screen(const ModDraw *draw) {
    return draw->action == RASTER_QUAD_REPAINT;
}

static Vec2 view_size(const ModDraw *draw, Size picture) {
    return is_for_screen(draw) ? (Vec2){1, 1} : (Vec2){(float)picture.width, (float)picture.height};
}

static Vec2 camera_position(const ModDraw *draw, Size picture) {
    return vec2_add(is_for_screen(draw) ? (Vec2){0} : draw->corner,
                    vec2_scale(view_size(draw, picture), 0.5F));
}

Vec2 mod_vertex_position(const ModDraw *draw, Size picture, Vec2 point) {
    if (is_for_screen(draw)) return (Vec2){point.x / (float)picture.width, point.y / (float)picture.height};
    return vec2_sub(vec2_add(point, draw->corner), CANVAS_ORIGIN);
}

static Mapping object_to_world(const ModDraw *draw) {
    Vec2 origin = is_for_screen(draw) ? (Vec2){0} : CANVAS_ORIGIN;
    return (Mapping){{1, 1, 1}, {origin.x, origin.y, 0}};
}

static Mapping world_to_view(const ModDraw *draw, Size picture) {
    Vec2 camera = camera_position(draw, picture);
    return (Mapping){{1, 1, -1}, {-camera.x, -camera.y, -CAMERA_DISTANCE}};
}

static Mapping projection(const ModDraw *draw, Size picture) {
    const float depth = FAR_PLANE - NEAR_PLANE;
    Vec2 size = view_size(draw, picture);
    bool is_reversed = mod_depth_is_reversed(draw);
    return (Mapping){{2 / size.x, 2 / size.y, (is_reversed ? 1.0F : -2.0F) / depth},
                     {-2 * TIE_BREAK / (float)picture.width, -2 * TIE_BREAK / (float)picture.height,
                      (is_reversed ? FAR_PLANE : -FAR_PLANE - NEAR_PLANE) / depth}};
}

static bool find_matrix(const char *name, const ModDraw *draw, Size picture, float *cells) {
    Mapping world = object_to_world(draw), view = world_to_view(draw, picture),
            clip = projection(draw, picture);
    const struct {
        const char *name;
        Mapping mapping;
    } matrices[] = {
        {"unity_ObjectToWorld", world},
        {"unity_MatrixVP", then(view, clip)},
        {"unity_WorldToObject", inverse(world)},
        {"unity_MatrixV", view},
        {"unity_MatrixInvV", inverse(view)},
        {"glstate_matrix_projection", clip},
        {"unity_CameraProjection", clip},
        {"unity_CameraInvProjection", inverse(clip)},
        {"unity_WorldToCamera", then(view, (Mapping){.scale = {1, 1, -1}})},
        {"unity_CameraToWorld", then((Mapping){.scale = {1, 1, -1}}, inverse(view))},
    };
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        if (strcmp(name, matrices[i].name) != 0) continue;
        for (int row = 0; row < 3; row++) {
            cells[row * SIDE + row] = matrices[i].mapping.scale[row];
            cells[row * SIDE + 3] = matrices[i].mapping.offset[row];
        }
        cells[MATRIX_LENGTH - 1] = 1;
        return true;
    }
    return false;
}

// --- Unity's vectors

typedef struct NamedVector {
    const char *name;
    float numbers[VECTOR_LENGTH];
} NamedVector;

static bool find_among(const NamedVector *vectors, size_t count, const char *name, float *numbers) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, vectors[i].name) != 0) continue;
        memcpy(numbers, vectors[i].numbers, sizeof vectors[i].numbers);
        return true;
    }
    return false;
}

static bool find_time(const char *name, const Clock *clock, float *numbers) {
    if (!strstr(name, "Time")) return false;
    double t = clock->elapsed;
    float dt = clock->dt, rate = dt > 0 ? 1 / dt : 0;
    const NamedVector vectors[] = {
        {"_Time", {(float)(t / 20), (float)t, (float)(t * 2), (float)(t * 3)}},
        {"_SinTime", {(float)sin(t / 8), (float)sin(t / 4), (float)sin(t / 2), (float)sin(t)}},
        {"_CosTime", {(float)cos(t / 8), (float)cos(t / 4), (float)cos(t / 2), (float)cos(t)}},
        {"unity_DeltaTime", {dt, rate, dt, rate}},
    };
    return find_among(vectors, COUNT_OF(vectors), name, numbers);
}

static bool find_vector(const char *name, const ModDraw *draw, Size picture, float *numbers) {
    const float width = (float)picture.width, height = (float)picture.height, ratio = FAR_PLANE / NEAR_PLANE;
    float z_x = mod_depth_is_reversed(draw) ? ratio - 1 : 1 - ratio,
          z_y = mod_depth_is_reversed(draw) ? 1 : ratio;
    Vec2 camera = camera_position(draw, picture);
    const NamedVector vectors[] = {
        {"_ClipRect", {-DRAW_FARTHEST, -DRAW_FARTHEST, DRAW_FARTHEST, DRAW_FARTHEST}},
        {"_ScreenParams", {width, height, 1 + 1 / width, 1 + 1 / height}},
        {"_ProjectionParams", {1, NEAR_PLANE, FAR_PLANE, 1 / FAR_PLANE}},
        {"_ZBufferParams", {z_x, z_y, z_x / FAR_PLANE, z_y / FAR_PLANE}},
        {"_WorldSpaceCameraPos", {camera.x, camera.y, -CAMERA_DISTANCE}},
        {"unity_OrthoParams", {width / 2, height / 2, 0, 1}},
        {"unity_WorldTransformParams", {0, 0, 0, 1}},
        {"_RendererColor", {1, 1, 1, 1}}, // these two are for shaders that began as Unity's Sprites/Default
        {"_Flip", {1, 1, 1, 1}},
    };
    return find_among(vectors, COUNT_OF(vectors), name, numbers) ||
           find_time(name, &draw->shader->scene->context->clock, numbers);
}

bool mod_uniform_from_unity(const ModUniform *uniform, const ModDraw *draw, Size picture, float *numbers) {
    float values[MATRIX_LENGTH] = {0};
    bool is_found = uniform->columns > 1
                        ? find_matrix(uniform->name, draw, picture, values)
                        : uniform->rows > 1 && find_vector(uniform->name, draw, picture, values);
    if (is_found) copy_values(uniform, values, 1, width_of(uniform), numbers);
    return is_found;
}
