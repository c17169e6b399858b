#include "render/gl_program.h"

#include "base/containers.h"
#include "render/gl_shader.h"

#include <stdio.h>

// clang-format off

// Only the box is rasterised, and its edges are whole pixels, so OpenGL's own coverage rule has no say.
// A box's rows run down, and the target's run up.
static const char vertex_source[] = GLSL(
    uniform vec2 picture_size;
    layout(location = 0) in ivec4 in_box;
    layout(location = 1) in vec3 in_u_slope;
    layout(location = 2) in vec4 in_u_range;
    layout(location = 3) in vec3 in_v_slope;
    layout(location = 4) in vec4 in_v_range;
    layout(location = 5) in ivec4 in_bitmap;
    layout(location = 6) in vec4 in_tint;
    flat out ivec2 corner;
    flat out vec3 u_slope, v_slope;
    flat out vec4 u_range, v_range, tint;
    flat out ivec4 bitmap;

    void main() {
        corner = ivec2(in_box.x, int(picture_size.y) - 1 - in_box.y);
        u_slope = in_u_slope;
        u_range = in_u_range;
        v_slope = in_v_slope;
        v_range = in_v_range;
        bitmap = in_bitmap;
        tint = in_tint;
        vec2 position = vec2(gl_VertexID % 2 == 0 ? in_box.x : in_box.z, gl_VertexID < 2 ? in_box.y : in_box.w);
        gl_Position = vec4((position / picture_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    }
);

// This must give the same pixels as kernels.c and shade.c. `bitmap` and `map` are each a Layout.
static const char fragment_source[] = GLSL(
    uniform sampler2D bitmap_page, map_page;
    uniform bool is_mask, keeps_inside, inverts, has_gradient;
    uniform vec3 warp_x, warp_y, wave;
    uniform float displacement;
    uniform ivec4 map;
    uniform bvec2 cuts, repeats, mirrors;
    uniform vec4 corners[4];
    flat in ivec2 corner;
    flat in vec3 u_slope, v_slope;
    flat in vec4 u_range, v_range, tint;
    flat in ivec4 bitmap;
    out vec4 color;

    vec4 texel_of(sampler2D page, ivec4 which, ivec2 texel) {
        int index = which.x + texel.y * which.w + texel.x;
        return texelFetch(page, ivec2(index & (ROW_LENGTH - 1), uint(index) / uint(ROW_LENGTH)), 0);
    }

    vec4 texel_at(ivec2 texel) {
        return bitmap.x < 0 ? vec4(1.0) : texel_of(bitmap_page, bitmap, texel);
    }

    int wrapped(int texel, int count, bool repeat, bool mirror) {
        int mirrored = texel < 0 ? -1 - texel : texel;
        if (!repeat) return clamp(mirror ? mirrored : texel, 0, count - 1);
        bool backwards = mirror ? mirrored / count % 2 == 1 : texel < 0;
        return backwards ? count - 1 - mirrored % count : mirrored % count;
    }

    float displacement_at(vec2 q) {
        ivec2 texel = min(ivec2(q * vec2(map.yz)), map.yz - 1);
        vec4 pixel = map.x < 0 ? vec4(0.0) : texel_of(map_page, map, ivec2(texel.x, map.z - 1 - texel.y));
        vec2 shares = round(pixel.rg * 255.0) * tint.rg;
        return displacement * (shares.r + shares.g - float(FORMULA_NEUTRAL_DISPLACEMENT));
    }

    vec4 fetch(vec2 point) {
        ivec2 texel = ivec2(floor(clamp(point, -FORMULA_FARTHEST, FORMULA_FARTHEST))), size = bitmap.yz;
        if (cuts.x && (texel.x < 0 || texel.x >= size.x)) discard;
        if (cuts.y && (texel.y < 0 || texel.y >= size.y)) discard;
        return texel_at(ivec2(wrapped(texel.x, size.x, repeats.x, mirrors.x),
                              size.y - 1 - wrapped(texel.y, size.y, repeats.y, mirrors.y)));
    }

    vec4 shaded(vec2 point) {
        vec2 size = vec2(bitmap.yz), q = clamp(point / size, 0.0, 1.0);
        vec2 moved = vec2(warp_x.x * point.x + warp_x.y * point.y + warp_x.z,
                          warp_y.x * point.x + warp_y.y * point.y + warp_y.z);
        moved.x += wave.x * sin(wave.y + wave.z * point.y);
        vec4 result = fetch(moved + size * displacement_at(q)) * tint;
        if (inverts) result.rgb = 1.0 - result.rgb;
        if (has_gradient) result *= mix(mix(corners[0], corners[1], q.x), mix(corners[2], corners[3], q.x), q.y);
        return result;
    }

    void main() {
        vec2 pixel = vec2((ivec2(gl_FragCoord.xy) - corner) * ivec2(1, -1));
        float u = u_slope.x + u_slope.z * pixel.y + u_slope.y * pixel.x;
        float v = v_slope.x + v_slope.z * pixel.y + v_slope.y * pixel.x;
        if (u < u_range.x || u >= u_range.y || v < v_range.x || v >= v_range.y)
            color = vec4(0.0);
        else if (HAS_FORMULA)
            color = shaded(vec2(u, float(bitmap.z) - v));
        else
            color = texel_at(ivec2(clamp(u, u_range.z, u_range.w), clamp(v, v_range.z, v_range.w))) * tint;
        if (is_mask && (color.a > DRAW_MASK_ALPHA) != keeps_inside) discard;
    }
);

// clang-format on

enum { NO_TEXELS = -1 };

// Where a bitmap is. Texels are numbered as if every page had rows of the largest length, so that one sum
// serves for folded bitmaps and the others.
typedef struct Layout {
    int32_t first_texel; // NO_TEXELS if there is no bitmap
    int32_t width, height, stride;
} Layout;

// A quad as the program reads it.
typedef struct Instance {
    Box box;
    Ramp u, v;
    Layout bitmap;
    Pixel tint;
} Instance;

// A processor that runs both sides of a branch would compute the formula for plain quads too, so
// the sources are built twice: with it and without.
struct Program {
    GLuint plain, with_formulas, in_use;
    GLuint vertex_array, buffer;
    int row_length;
    Instance *queue; // stb_ds array
};

static GLint uniform(const Program *program, const char *name) {
    return glGetUniformLocation(program->in_use, name);
}

// In the order of the vertex shader's locations.
static const struct {
    GLint size;
    GLenum type;
    size_t offset;
} attributes[] = {
    {4, GL_INT, offsetof(Instance, box)},
    {3, GL_FLOAT, offsetof(Instance, u.start)},
    {4, GL_FLOAT, offsetof(Instance, u.low)},
    {3, GL_FLOAT, offsetof(Instance, v.start)},
    {4, GL_FLOAT, offsetof(Instance, v.low)},
    {4, GL_INT, offsetof(Instance, bitmap)},
    {4, GL_UNSIGNED_BYTE, offsetof(Instance, tint)},
};

static void describe_instances(Program *program) {
    glGenVertexArrays(1, &program->vertex_array);
    glBindVertexArray(program->vertex_array);
    glGenBuffers(1, &program->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, program->buffer);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        const void *offset = buffer_offset(attributes[i].offset);
        if (attributes[i].type == GL_INT)
            glVertexAttribIPointer(i, attributes[i].size, GL_INT, sizeof(Instance), offset);
        else
            glVertexAttribPointer(i, attributes[i].size, attributes[i].type, GL_TRUE, sizeof(Instance),
                                  offset);
        glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
}

static GLuint build_variant(const Program *program, bool has_formula, Error *error) {
    char definitions[64];
    snprintf(definitions, sizeof definitions, "#define HAS_FORMULA %s\n#define ROW_LENGTH %d\n",
             has_formula ? "true" : "false", program->row_length);
    GLuint variant = shaders_link(definitions, vertex_source, fragment_source, error);
    if (!variant) return 0;
    glUniform1i(glGetUniformLocation(variant, "bitmap_page"), BITMAP_TEXTURE_UNIT);
    glUniform1i(glGetUniformLocation(variant, "map_page"), MAP_TEXTURE_UNIT);
    return variant;
}

Program *program_create(int largest_side, Error *error) {
    Program *program = NEW(Program);
    program->row_length = largest_side;
    program->plain = build_variant(program, false, error);
    if (program->plain) program->with_formulas = build_variant(program, true, error);
    if (!program->with_formulas) {
        program_destroy(program);
        return NULL;
    }
    describe_instances(program);
    return program;
}

void program_destroy(Program *program) {
    if (!program) return;
    glDeleteBuffers(1, &program->buffer);
    glDeleteVertexArrays(1, &program->vertex_array);
    glDeleteProgram(program->plain);
    glDeleteProgram(program->with_formulas);
    arrfree(program->queue);
    mem_free(program);
}

static Layout layout_of(const Program *program, const AtlasPlace *place, Size size) {
    if (!place->texture) return (Layout){NO_TEXELS, 1, 1, 1};
    bool is_folded = max_int(size.width, size.height) > program->row_length;
    return (Layout){place->y * program->row_length + place->x, size.width, size.height,
                    is_folded ? size.width : program->row_length};
}

void program_add(Program *program, const RasterQuad *raster, const AtlasPlace *place, Size size) {
    Layout layout = layout_of(program, place, size);
    if (raster->action == RASTER_QUAD_REPAINT) { // a target has its bottom row first
        layout.first_texel += (size.height - 1) * layout.stride;
        layout.stride = -layout.stride;
    }
    *arraddnptr(program->queue, 1) = (Instance){raster->box, raster->u, raster->v, layout, raster->tint};
}

static bool repeats(WrapMode mode) {
    return mode == WRAP_REPEAT || mode == WRAP_MIRROR;
}

static bool mirrors(WrapMode mode) {
    return mode == WRAP_MIRROR || mode == WRAP_MIRROR_ONCE;
}

static void set_formula(Program *program, const ShaderFormula *formula, const AtlasPlace *map_place) {
    Size size = formula->map ? (Size){formula->map->width, formula->map->height} : (Size){0};
    Layout map = layout_of(program, map_place, size);
    glUniform4i(uniform(program, "map"), map.first_texel, map.width, map.height, map.stride);
    glUniform3fv(uniform(program, "warp_x"), 1, formula->warp_x);
    glUniform3fv(uniform(program, "warp_y"), 1, formula->warp_y);
    glUniform3f(uniform(program, "wave"), formula->wave_size, formula->wave_phase, formula->wave_rate);
    glUniform1f(uniform(program, "displacement"), formula->displacement);
    glUniform2i(uniform(program, "cuts"), formula->cuts_u, formula->cuts_v);
    glUniform2i(uniform(program, "repeats"), repeats(formula->wrap_u), repeats(formula->wrap_v));
    glUniform2i(uniform(program, "mirrors"), mirrors(formula->wrap_u), mirrors(formula->wrap_v));
    glUniform1i(uniform(program, "inverts"), formula->inverts);
    glUniform1i(uniform(program, "has_gradient"), formula->has_gradient);
    glUniform4fv(uniform(program, "corners"), COUNT_OF(formula->corners), (const float *)formula->corners);
}

void program_draw(Program *program, Size picture, Keep keep, const ShaderFormula *formula,
                  const AtlasPlace *map_place) {
    program->in_use = formula ? program->with_formulas : program->plain;
    glUseProgram(program->in_use);
    glUniform2f(uniform(program, "picture_size"), picture.width, picture.height);
    glUniform1i(uniform(program, "is_mask"), keep != KEEP_COVERED);
    glUniform1i(uniform(program, "keeps_inside"), keep == KEEP_INSIDE_SHAPE);
    if (formula) set_formula(program, formula, map_place);

    int count = (int)arrlen(program->queue);
    glBindVertexArray(program->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, program->buffer);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(Instance), program->queue, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    arrclear(program->queue);
}
