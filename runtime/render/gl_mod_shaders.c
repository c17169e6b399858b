#include "render/gl_mod_shaders.h"

#include "base/containers.h"
#include "render/gl_mod_textures.h"
#include "render/gl_pass_state.h"
#include "render/gl_shader.h"
#include "render/mod_uniforms.h"
#include "scene/scene.h"
#include "scene/shader.h"
#include "shaders/glsl_file.h"

// With more than this many, those that the last picture did not use are dropped.
enum { MOST_PROGRAMS = 256 };
// Lower units are the engine's own programs', and the first is where textures are bound to be filled.
enum { FIRST_TEXTURE_UNIT = 2, TEXTURE_UNITS = 48 };
// The stencil counts masks in its low bits, which leaves one for marking a shape.
enum { SHAPE_BIT = 0x80, COUNT_BITS = 0x7F };
enum { CORNERS = 4 };

// The name of the grab that a screen's shader takes as its image.
#define PICTURE_GRAB ""

typedef struct Compiled {
    uint64_t key;        // the variant's id
    ModProgram *program; // or NULL, with the reason in `failure`
    char *failure;
    int64_t last_picture;
} Compiled;

typedef struct Vertex {
    Vec2 position, texcoord;
    Color color;
} Vertex;

struct GlModShaders {
    Compiled *compiled; // stb_ds map
    ModTextures *textures;
    const ModShader *plain; // which changes nothing
    Region region;          // holds it
    GLuint vertex_array, vertex_buffer, index_buffer;
    float *numbers; // stb_ds array: one uniform's
    Size size;
    int64_t picture;
    const char *failure;
    bool has_clip_control; // without it, reversed depth is less precise
};

// --- Vertices

static void describe_attribute(ModAttribute attribute, GLint length, size_t offset) {
    glVertexAttribPointer(attribute, length, GL_FLOAT, false, sizeof(Vertex), buffer_offset(offset));
    glEnableVertexAttribArray(attribute);
}

static void create_vertex_array(GlModShaders *shaders) {
    static const uint16_t indices[] = {0, 1, 2, 2, 3, 0};
    glGenVertexArrays(1, &shaders->vertex_array);
    glBindVertexArray(shaders->vertex_array);
    glGenBuffers(1, &shaders->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shaders->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glGenBuffers(1, &shaders->vertex_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, shaders->vertex_buffer);
    describe_attribute(ATTRIBUTE_POSITION, 2, offsetof(Vertex, position));
    describe_attribute(ATTRIBUTE_TEXCOORD, 2, offsetof(Vertex, texcoord));
    describe_attribute(ATTRIBUTE_COLOR, 4, offsetof(Vertex, color));
}

static Vertex vertex_at(const ModDraw *draw, Size picture, Vec2 share) {
    const DrawQuad *quad = &draw->quad;
    Vec2 point =
        vec2_add(quad->origin, vec2_add(vec2_scale(quad->across, share.x), vec2_scale(quad->up, share.y)));
    Vertex vertex = {mod_vertex_position(draw, picture, point), share,
                     pixel_to_color(pixel_from_color(quad->tint))};
    if (quad->image)
        vertex.texcoord =
            (Vec2){(quad->source.x + share.x * quad->source.width) / (float)quad->image->bitmap->width,
                   (quad->source.y + share.y * quad->source.height) / (float)quad->image->bitmap->height};
    return vertex;
}

// In Unity's order, which shaders that move the corners go by.
static void load_vertices(GlModShaders *shaders, const ModDraw *draw) {
    static const Vec2 shares[CORNERS] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    Vertex vertices[CORNERS];
    for (int i = 0; i < CORNERS; i++) vertices[i] = vertex_at(draw, shaders->size, shares[i]);
    glBindVertexArray(shaders->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, shaders->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STREAM_DRAW);
    glVertexAttrib3f(ATTRIBUTE_NORMAL, 0, 0, -1);
    glVertexAttrib4f(ATTRIBUTE_TANGENT, 1, 0, 0, -1);
}

// --- Programs

static bool is_mask(const ModDraw *draw) {
    return action_counts_masks(draw->action);
}

static bool is_enabled(const ModDraw *draw, const char *keyword) {
    if (shader_find(draw->shader, keyword, PROPERTY_KEYWORD))
        return shader_has_keyword(draw->shader, keyword);
    if (draw->action == RASTER_QUAD_REPAINT) return strcmp(keyword, KEYWORD_FOR_SCREEN) == 0;
    return is_mask(draw) && strcmp(keyword, KEYWORD_FOR_MASK) == 0;
}

// The one with the most of the enabled keywords, among those with the fewest others.
static const ShaderVariant *choose_variant(const ShaderPass *pass, const ModDraw *draw) {
    enum { UNWANTED = -1000 };
    const ShaderVariant *best = pass->variants;
    int best_score = INT32_MIN;
    for (const ShaderVariant *variant = best; variant < pass->variants + pass->variant_count; variant++) {
        int score = 0;
        for (int i = 0; i < variant->keyword_count; i++)
            score += is_enabled(draw, variant->keywords[i]) ? 1 : UNWANTED;
        if (score <= best_score) continue;
        best = variant;
        best_score = score;
    }
    return best;
}

static const ModProgram *program_for(GlModShaders *shaders, const ModShader *shader, const ShaderPass *pass,
                                     const ModDraw *draw) {
    const ShaderVariant *variant = choose_variant(pass, draw);
    uint64_t id = variant->id;
    if (hmgeti(shaders->compiled, id) < 0) {
        Error error = {0};
        Compiled built = {.key = id, .program = mod_program_build(shader, variant, &error)};
        if (!built.program) built.failure = mem_string(error_text(&error).text);
        hmputs(shaders->compiled, built);
    }
    Compiled *compiled = hmgetp(shaders->compiled, id);
    compiled->last_picture = shaders->picture;
    if (compiled->failure)
        log_warn(&draw->shader->scene->context->log, "%s; drawing unshaded", compiled->failure);
    if (!shaders->failure) shaders->failure = compiled->failure;
    return compiled->program;
}

static void drop_programs_before(GlModShaders *shaders, int64_t picture) {
    for (ptrdiff_t i = hmlen(shaders->compiled) - 1; i >= 0; i--) {
        Compiled compiled = shaders->compiled[i];
        if (compiled.last_picture >= picture) continue;
        mod_program_destroy(compiled.program);
        mem_free(compiled.failure);
        (void)hmdel(shaders->compiled, compiled.key);
    }
}

// --- Uniforms

static ModTexture main_texture(GlModShaders *shaders, const ModDraw *draw) {
    static const float white[] = {1, 1, 1, 1};
    ModTexture texture =
        draw->action == RASTER_QUAD_REPAINT ? mod_textures_grabbed(shaders->textures, PICTURE_GRAB)
        : draw->quad.image ? mod_textures_of_bitmap(shaders->textures, draw->quad.image->bitmap)
                           : mod_textures_of_color(shaders->textures, white);
    texture.wrap_u = draw->wrap_u;
    texture.wrap_v = draw->wrap_v;
    return texture;
}

// A mask sees no grab, since it must have the same shape when it is taken away again.
static ModTexture texture_named(GlModShaders *shaders, const ModDraw *draw, const char *name) {
    static const float grey[] = {0.5F, 0.5F, 0.5F, 1};
    if (strcmp(name, BUNDLE_IMAGE) == 0 || strcmp(name, GLSL_IMAGE) == 0) return main_texture(shaders, draw);
    const ShaderProperty *set = shader_find(draw->shader, name, PROPERTY_TEXTURE);
    ModTexture texture = {0};
    if (set)
        texture = mod_textures_of_bitmap(shaders->textures, set->texture->bitmap);
    else if (!is_mask(draw))
        texture = mod_textures_grabbed(shaders->textures, name);
    if (texture.handle) return texture;
    const DeclaredProperty *declared = shader_declared(draw->shader, name);
    return mod_textures_of_color(shaders->textures, declared ? declared->initial : grey);
}

// NULL if the name does not end that way.
static char *without_suffix(const char *name, const char *suffix) {
    size_t length = strlen(name), suffix_length = strlen(suffix);
    if (length <= suffix_length || strcmp(name + length - suffix_length, suffix) != 0) return NULL;
    return mem_substring(name, length - suffix_length);
}

// For a texture X, Unity supplies X_ST, its tiling and offset, and X_TexelSize.
static void describe_texture(GlModShaders *shaders, const ModUniform *uniform, const ModDraw *draw,
                             float *numbers) {
    if (uniform->rows != VECTOR_LENGTH) return;
    char *tiled = without_suffix(uniform->name, "_ST"),
         *measured = without_suffix(uniform->name, "_TexelSize");
    if (tiled) numbers[0] = numbers[1] = 1;
    if (measured) {
        Size size = texture_named(shaders, draw, measured).size;
        float width = (float)size.width, height = (float)size.height;
        memcpy(numbers, (float[]){1 / width, 1 / height, width, height}, VECTOR_LENGTH * sizeof(float));
    }
    mem_free(tiled);
    mem_free(measured);
}

static void set_numbers(GlModShaders *shaders, const ModUniform *uniform, const ModDraw *draw) {
    arrsetlen(shaders->numbers, (size_t)mod_uniform_length(uniform));
    float *numbers = memcpy(shaders->numbers, uniform->initial, mod_uniform_length(uniform) * sizeof(float));
    if (!mod_uniform_from_script(uniform, draw, numbers) &&
        !mod_uniform_from_unity(uniform, draw, shaders->size, numbers)) {
        describe_texture(shaders, uniform, draw, numbers);
        mod_uniform_from_default(uniform, draw, numbers);
    }
    mod_uniform_set(uniform, numbers);
}

static void run_program(GlModShaders *shaders, const ModProgram *program, const ModDraw *draw) {
    glUseProgram(program->handle);
    GLuint unit = FIRST_TEXTURE_UNIT;
    FOR_EACH (uniform, program->uniforms) {
        if (!uniform->is_sampler) {
            set_numbers(shaders, uniform, draw);
        } else if (unit < TEXTURE_UNITS) {
            mod_textures_bind(shaders->textures, texture_named(shaders, draw, uniform->name), unit);
            glUniform1i(uniform->location, (GLint)unit++);
        }
    }
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, NULL);
}

// --- Passes

static bool compiles(GlModShaders *shaders, const ModShader *shader, const ModDraw *draw) {
    for (const ShaderPass *pass = shader->passes; pass < shader->passes + shader->pass_count; pass++)
        if (!pass->grab && !program_for(shaders, shader, pass, draw)) return false;
    return true;
}

static void grab(GlModShaders *shaders, const char *name) {
    if (strcmp(name, UNNAMED_GRAB) == 0 || !mod_textures_grabbed(shaders->textures, name).handle)
        mod_textures_grab(shaders->textures, name);
}

static void run_passes(GlModShaders *shaders, const ModShader *shader, const ModDraw *draw) {
    load_vertices(shaders, draw);
    for (const ShaderPass *pass = shader->passes; pass < shader->passes + shader->pass_count; pass++) {
        if (pass->grab && !is_mask(draw)) grab(shaders, pass->grab);
        const ModProgram *program = pass->grab ? NULL : program_for(shaders, shader, pass, draw);
        if (!program) continue;
        if (is_mask(draw))
            pass_state_use_culling(pass, draw);
        else
            pass_state_use(pass, draw);
        run_program(shaders, program, draw);
    }
}

// A shader may cover a pixel twice. So its shape is marked first, and then the whole clip is counted once.
static void count_mask(GlModShaders *shaders, const ModShader *shader, const ModDraw *draw) {
    glColorMask(false, false, false, false);
    glEnable(GL_STENCIL_TEST);
    glStencilMask(SHAPE_BIT);
    glStencilFunc(GL_ALWAYS, SHAPE_BIT, 0);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    run_passes(shaders, shader, draw);

    ModDraw everywhere = *draw;
    everywhere.quad = (DrawQuad){.across = {(float)shaders->size.width, 0},
                                 .up = {0, (float)shaders->size.height},
                                 .tint = COLOR_WHITE};
    glStencilMask(COUNT_BITS);
    glStencilFunc(draw->hides_inside ? GL_EQUAL : GL_NOTEQUAL, SHAPE_BIT, SHAPE_BIT);
    glStencilOp(GL_KEEP, GL_KEEP, draw->action == RASTER_QUAD_HIDE ? GL_INCR : GL_DECR);
    run_passes(shaders, shaders->plain, &everywhere);

    glStencilMask(SHAPE_BIT);
    glClear(GL_STENCIL_BUFFER_BIT);
}

void gl_mod_shaders_draw(GlModShaders *shaders, const ModDraw *draw) {
    const ModShader *shader =
        compiles(shaders, draw->shader->from_mod, draw) ? draw->shader->from_mod : shaders->plain;
    Box clip = draw->clip;
    glEnable(GL_SCISSOR_TEST);
    glScissor(clip.left, shaders->size.height - clip.bottom, max_int(box_width(clip), 0),
              max_int(box_height(clip), 0));
    if (draw->action == RASTER_QUAD_REPAINT) {
        mod_textures_grab(shaders->textures, PICTURE_GRAB);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    } else if (draw->action == RASTER_QUAD_PAINT_UNHIDDEN) {
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_EQUAL, 0, UINT8_MAX);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    }
    if (is_mask(draw))
        count_mask(shaders, shader, draw);
    else
        run_passes(shaders, shader, draw);
}

const char *gl_mod_shaders_failure(const GlModShaders *shaders) {
    return shaders->failure;
}

// --- The whole

GlModShaders *gl_mod_shaders_create(void) {
    GlModShaders *shaders = NEW(GlModShaders);
    shaders->textures = mod_textures_create();
    shaders->plain =
        glsl_file_read(GLSL_EFFECT " { return texture(image, uv) * tint; }", "", &shaders->region);
    shaders->has_clip_control = epoxy_has_gl_extension("GL_ARB_clip_control");
    create_vertex_array(shaders);
    return shaders;
}

void gl_mod_shaders_destroy(GlModShaders *shaders) {
    if (!shaders) return;
    drop_programs_before(shaders, INT64_MAX);
    hmfree(shaders->compiled);
    mod_textures_destroy(shaders->textures);
    glDeleteBuffers(1, &shaders->vertex_buffer);
    glDeleteBuffers(1, &shaders->index_buffer);
    glDeleteVertexArrays(1, &shaders->vertex_array);
    region_free(&shaders->region);
    arrfree(shaders->numbers);
    mem_free(shaders);
}

void gl_mod_shaders_start_picture(GlModShaders *shaders, Size picture, const ModDraw *first) {
    if (hmlen(shaders->compiled) > MOST_PROGRAMS) drop_programs_before(shaders, shaders->picture);
    shaders->picture++;
    shaders->failure = NULL;
    shaders->size = picture;
    mod_textures_start_picture(shaders->textures, picture);
    bool is_reversed = mod_depth_is_reversed(first);
    if (shaders->has_clip_control)
        glClipControl(GL_LOWER_LEFT, is_reversed ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glClearDepth(is_reversed ? 0 : 1);
    glClear(GL_DEPTH_BUFFER_BIT);
}
