// Shaders, and the matrices that they take.
#include "base/containers.h"
#include "scene/shader.h"
#include "script/api/tree_api.h"
#include "shaders/library.h"

enum { SIDE = 4 }; // of a matrix, and the length of a vector

typedef struct Matrix {
    float cells[SIDE * SIDE]; // row by row
} Matrix;

static Shader *shader_of(const ApiCall *call) {
    return call->self;
}

static ShaderLibrary *library_of(const ApiCall *call) {
    Scene *scene = api_scene(call);
    if (!scene->shader_library)
        scene->shader_library = shader_library_create(call->context, call->battle->files);
    return scene->shader_library;
}

static bool accept_for_windows(ApiCall *call, const char *bundle, const char *name) {
    return log_lenient(
        &call->context->log, call->error,
        "the shader \"%s\" cannot be run here: the bundle \"%s\" has only programs for Direct3D, as "
        "its \"windows\" file does, and no \"linux\" or \"mac\" file with OpenGL's; drawing unshaded",
        name, bundle);
}

static Value set_shader(ApiCall *call) {
    const char *bundle = arg_string(call, 0), *name = arg_string(call, 1);
    ShaderLibrary *library = library_of(call);
    bool is_cyfshaders = shader_bundle_is_built_in(bundle);
    if (is_cyfshaders && !shader_library_has(library, bundle, name)) {
        shader_use_built_in(shader_of(call), name, call->error);
        return value_none();
    }
    const ModShader *found = shader_library_find(library, bundle, name, call->error);
    if (found && (found->pass_count > 0 || accept_for_windows(call, bundle, name)))
        shader_use_from_mod(shader_of(call), found, is_cyfshaders ? shader_find_built_in(name, NULL) : NULL);
    return value_none();
}

static Value test_shader(ApiCall *call) {
    return api_fail(call, "shader.Test works only inside the Unity editor");
}

static Value revert(ApiCall *call) {
    shader_revert(shader_of(call));
    return value_none();
}

static bool is_unreadable(const Shader *shader) {
    return shader->from_mod && shader->from_mod->is_unreadable;
}

static Value get_is_active(ApiCall *call) {
    const Shader *shader = shader_of(call);
    return value_boolean(shader->built_in || (shader->from_mod && !is_unreadable(shader)));
}

static Value has_property(ApiCall *call) {
    return value_boolean(shader_has_property(shader_of(call), arg_string(call, 0)));
}

static bool check_in_use(ApiCall *call) {
    return shader_of(call)->built_in || shader_of(call)->from_mod ||
           error_set(call->error, "the shader is inactive; call its Set first");
}

static WrapMode wrap_mode_named(const char *name) {
    if (strcmp(name, "repeat") == 0) return WRAP_REPEAT;
    if (strcmp(name, "mirror") == 0) return WRAP_MIRROR;
    return strcmp(name, "mirroronce") == 0 ? WRAP_MIRROR_ONCE : WRAP_CLAMP;
}

static Value set_wrap_mode(ApiCall *call) {
    enum { BOTH_AXES, HORIZONTAL };
    Shader *shader = shader_of(call);
    WrapMode mode = wrap_mode_named(arg_string(call, 0));
    int sides = arg_int(call, 1);
    if (check_in_use(call))
        shader_set_wrap(shader, sides == BOTH_AXES || sides == HORIZONTAL ? mode : shader->wrap_u,
                        sides != HORIZONTAL ? mode : shader->wrap_v);
    return value_none();
}

// Setting. A reader turns one of the script's values into `width` numbers, or fails.

typedef bool Reader(ApiCall *call, Value value, float *numbers);

static bool read_float(ApiCall *call, Value value, float *numbers) {
    (void)call;
    *numbers = (float)value.number;
    return true;
}

static bool read_list(ApiCall *call, Value list, int least, float *numbers) {
    if (list.length < least)
        return error_set(call->error, "%d numbers are needed, but the table has %d", least, list.length);
    for (int i = 0; i < SIDE; i++) numbers[i] = i < list.length ? (float)list.items[i].number : 1;
    return true;
}

static bool read_color(ApiCall *call, Value value, float *numbers) {
    return read_list(call, value, SIDE - 1, numbers);
}

static bool read_vector(ApiCall *call, Value value, float *numbers) {
    return read_list(call, value, SIDE, numbers);
}

static bool read_matrix(ApiCall *call, Value value, float *numbers) {
    memcpy(numbers, api_item(call, value), sizeof(Matrix));
    return true;
}

// Getting. A writer does the reverse.

typedef Value Writer(ApiCall *call, const float *numbers);

static Value write_float(ApiCall *call, const float *numbers) {
    (void)call;
    return value_number(*numbers);
}

static Value write_integer(ApiCall *call, const float *numbers) {
    (void)call;
    return value_number(truncate_to_int(*numbers));
}

static Value write_color(ApiCall *call, const float *numbers) {
    return api_color(call, (Color){numbers[0], numbers[1], numbers[2], numbers[3]}, 1, SIDE);
}

// CYF takes {x, y, z, w} but gives back {w, x, y, z}.
static Value write_vector(ApiCall *call, const float *numbers) {
    return write_color(call, (float[]){numbers[3], numbers[0], numbers[1], numbers[2]});
}

static Value write_matrix(ApiCall *call, const float *numbers) {
    Value object = value_none();
    Matrix *matrix = api_new_object(call, OBJECT_MATRIX, &object);
    if (matrix) memcpy(matrix->cells, numbers, sizeof matrix->cells);
    return object;
}

typedef struct Form {
    PropertyType single, array;
    int width;
    Reader *read;
    Writer *write;
} Form;

static const Form float_form = {PROPERTY_FLOAT, PROPERTY_FLOATS, 1, read_float, write_float},
                  integer_form = {PROPERTY_FLOAT, PROPERTY_FLOATS, 1, read_float, write_integer},
                  color_form = {PROPERTY_VECTOR, PROPERTY_VECTORS, SIDE, read_color, write_color},
                  vector_form = {PROPERTY_VECTOR, PROPERTY_VECTORS, SIDE, read_vector, write_vector},
                  matrix_form = {PROPERTY_MATRIX, PROPERTY_MATRICES, SIDE *SIDE, read_matrix, write_matrix};

static Value store(ApiCall *call, const Form *form, PropertyType type, const Value *values, int count) {
    if (!check_in_use(call)) return value_none();
    float *numbers = region_alloc(&call->context->scratch, sizeof(float) * form->width * count);
    for (ptrdiff_t i = 0; i < count; i++)
        if (!form->read(call, values[i], numbers + i * form->width)) return value_none();
    shader_store(shader_of(call), arg_string(call, 0), type, numbers, form->width * count, call->error);
    return value_none();
}

// What an unreadable shader declares is unknown, so it is taken to have whatever is asked for.
static bool check_readable(ApiCall *call) {
    const Shader *shader = shader_of(call);
    return check_in_use(call) &&
           (is_unreadable(shader) || shader_has_property(shader, arg_string(call, 0)) ||
            error_set(call->error, "the shader has no property \"%s\"", arg_string(call, 0)));
}

static Value fetch_single(ApiCall *call, const Form *form) {
    static const Matrix zeroes;
    if (!check_readable(call)) return value_none();
    const ShaderProperty *property = shader_find(shader_of(call), arg_string(call, 0), form->single);
    if (property) return form->write(call, property->numbers);
    const DeclaredProperty *declared = shader_declared(shader_of(call), arg_string(call, 0));
    bool has_initial = declared && declared->has_initial && declared->type == form->single;
    return form->write(call, has_initial ? declared->initial : zeroes.cells);
}

static Value fetch_array(ApiCall *call, const Form *form) {
    if (!check_readable(call)) return value_none();
    const ShaderProperty *property = shader_find(shader_of(call), arg_string(call, 0), form->array);
    if (!property) return value_list(&call->context->scratch, 0);
    Value list = value_list(&call->context->scratch, (int)arrlen(property->numbers) / form->width);
    for (ptrdiff_t i = 0; i < list.length; i++)
        list.items[i] = form->write(call, property->numbers + i * form->width);
    return list;
}

#define SINGLE_ACCESSORS(name)                                                                               \
    static Value get_##name(ApiCall *call) {                                                                 \
        return fetch_single(call, &name##_form);                                                             \
    }                                                                                                        \
    static Value set_##name(ApiCall *call) {                                                                 \
        return store(call, &name##_form, name##_form.single, &call->args[1], 1);                             \
    }

#define ARRAY_ACCESSORS(name)                                                                                \
    static Value get_##name##_array(ApiCall *call) {                                                         \
        return fetch_array(call, &name##_form);                                                              \
    }                                                                                                        \
    static Value set_##name##_array(ApiCall *call) {                                                         \
        return store(call, &name##_form, name##_form.array, call->args[1].items, call->args[1].length);      \
    }

SINGLE_ACCESSORS(integer)
SINGLE_ACCESSORS(float)
SINGLE_ACCESSORS(color)
SINGLE_ACCESSORS(vector)
SINGLE_ACCESSORS(matrix)
ARRAY_ACCESSORS(float)
ARRAY_ACCESSORS(color)
ARRAY_ACCESSORS(vector)
ARRAY_ACCESSORS(matrix)

// CYF checks the list of matrices as if it were a row of one.
static Value set_four_matrices_or_more(ApiCall *call) {
    if (call->args[1].length < SIDE) return api_fail(call, "SetMatrixArray needs at least %d matrices", SIDE);
    return set_matrix_array(call);
}

static Value set_texture(ApiCall *call) {
    if (!check_in_use(call)) return value_none();
    const Image *image = assets_image(call->battle->assets, arg_string(call, 1), call->error);
    if (image) shader_store_texture(shader_of(call), arg_string(call, 0), image, call->error);
    return value_none();
}

static Value switch_keyword(ApiCall *call, bool on) {
    Value value = value_number(on);
    return store(call, &float_form, PROPERTY_KEYWORD, &value, 1);
}

static Value enable_keyword(ApiCall *call) {
    return switch_keyword(call, true);
}

static Value disable_keyword(ApiCall *call) {
    return switch_keyword(call, false);
}

static Value make_matrix(ApiCall *call) {
    Matrix matrix;
    for (ptrdiff_t row = 0; row < SIDE; row++)
        if (!read_vector(call, call->args[row], matrix.cells + row * SIDE)) return value_none();
    return write_matrix(call, matrix.cells);
}

static const ApiMember shader_members[] = {
    API_METHOD("Set", "(bundle: string, name: id)", set_shader,
               "Starts a shader with its default properties: one from Shaders/BUNDLE, or from the built-in "
               "cyfshaders."),
    API_METHOD("Test", "(name: id?)", test_shader, "Always an error: it needs the Unity editor."),
    API_METHOD("Revert", "()", revert, "Goes back to drawing without a shader."),
    API_PROPERTY("isactive", "boolean", get_is_active, NULL, "Whether a shader is set.",
                 .flags = API_OUTLIVES),
    API_PROPERTY("isActive", "boolean", get_is_active, NULL, "The same as isactive.", .flags = API_OUTLIVES),
    API_METHOD("SetWrapMode", "(mode: string, sides: integer = 0)", set_wrap_mode,
               "What lies past the image's edge: clamp, repeat, mirror or mirroronce. Sides 1 is across, 2 "
               "up, 0 both."),
    API_METHOD("HasProperty", "(property: string) -> boolean", has_property,
               "Whether the shader has that property."),
    API_METHOD("EnableKeyword", "(keyword: id)", enable_keyword,
               "Turns on one of the shader's keywords, such as WRAP."),
    API_METHOD("DisableKeyword", "(keyword: id)", disable_keyword, "Turns a keyword off."),
    API_METHOD("SetTexture", "(property: string, image: image)", set_texture, "Sets a texture to an image."),
    API_METHOD("Matrix", "(row1: float[], row2: float[], row3: float[], row4: float[]) -> matrix",
               make_matrix, "Makes a matrix from four rows of four numbers."),
    API_METHOD("GetInt", "(property: string) -> integer", get_integer, "Reads a number, truncated."),
    API_METHOD("SetInt", "(property: string, value: integer)", set_integer, "Sets a whole number."),
    API_METHOD("GetFloat", "(property: string) -> float", get_float, "Reads a number."),
    API_METHOD("SetFloat", "(property: string, value: float)", set_float, "Sets a number."),
    API_METHOD("GetFloatArray", "(property: string) -> float[]", get_float_array, "Reads a list of numbers."),
    API_METHOD("SetFloatArray", "(property: string, values: float[])", set_float_array,
               "Sets a list of numbers."),
    API_METHOD("GetColor", "(property: string) -> color", get_color, "Reads a color as {r, g, b, a}."),
    API_METHOD("SetColor", "(property: string, value: color)", set_color,
               "Sets a color. Alpha defaults to 1."),
    API_METHOD("GetColorArray", "(property: string) -> color[]", get_color_array, "Reads a list of colors."),
    API_METHOD("SetColorArray", "(property: string, values: color[])", set_color_array,
               "Sets a list of colors."),
    API_METHOD("GetVector", "(property: string) -> float[]", get_vector, "Reads a vector as {w, x, y, z}."),
    API_METHOD("SetVector", "(property: string, value: float[])", set_vector,
               "Sets a vector from {x, y, z, w}."),
    API_METHOD("GetVectorArray", "(property: string) -> float[][]", get_vector_array,
               "Reads a list of vectors, each as {w, x, y, z}."),
    API_METHOD("SetVectorArray", "(property: string, values: float[][])", set_vector_array,
               "Sets a list of vectors, each from {x, y, z, w}."),
    API_METHOD("GetMatrix", "(property: string) -> matrix", get_matrix, "Reads a copy of a matrix."),
    API_METHOD("SetMatrix", "(property: string, value: matrix)", set_matrix, "Sets a matrix."),
    API_METHOD("GetMatrixArray", "(property: string) -> matrix[]", get_matrix_array,
               "Reads a list of matrices."),
    API_METHOD("SetMatrixArray", "(property: string, values: matrix[])", set_four_matrices_or_more,
               "Sets a list of at least four matrices."),
    {0},
};

static Pool *shader_pool(Battle *battle) {
    return &battle->scene->shaders;
}

static bool is_gone(const void *self) {
    return !((const Shader *)self)->scene;
}

const ApiClass shader_class = {
    .name = "shader",
    .class_name = "LuaSpriteShader",
    .doc = "The effect that a sprite, or the whole screen, is drawn with.",
    .tables = {shader_members},
    .pool = shader_pool,
    .is_gone = is_gone,
};

// NULL, with the error set, if the keys are out of range.
static float *matrix_cell(ApiCall *call) {
    int row = arg_int(call, 0), column = arg_int(call, 1);
    if (row >= 1 && row <= SIDE && column >= 1 && column <= SIDE)
        return &((Matrix *)call->self)->cells[(row - 1) * SIDE + column - 1];
    api_fail(call, "a matrix's row and column must each be from 1 to %d, not %d and %d", SIDE, row, column);
    return NULL;
}

static Value get_cell(ApiCall *call) {
    const float *cell = matrix_cell(call);
    return cell ? value_number(*cell) : value_none();
}

static Value set_cell(ApiCall *call) {
    float *cell = matrix_cell(call);
    if (cell) *cell = arg_float(call, 2);
    return value_none();
}

static const ApiMember matrix_members[] = {
    API_INDEXER("(row: integer, column: integer, value: float) -> float", get_cell, set_cell,
                "One element, as matrix[row, column], each from 1 to 4."),
    {0},
};

const ApiClass matrix_class = {
    .name = "matrix",
    .class_name = "MatrixFourByFour",
    .doc = "Four rows of four numbers, for a shader.",
    .tables = {matrix_members},
    .size = sizeof(Matrix),
};
