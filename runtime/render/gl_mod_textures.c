#include "render/gl_mod_textures.h"

#include "base/containers.h"
#include "base/digest.h"
#include "render/atlas.h"
#include "render/frame.h"
#include "render/plan.h"

#include <string.h>

// Past this many names in one picture, the grabs share the last texture.
enum { MOST_GRABS = 16, WRAP_MODES = WRAP_MIRROR_ONCE + 1 };
// However small a texture is, it counts as this many texels against the budget.
enum { LEAST_TEXELS = 64 * 64 };

typedef struct Upload {
    uint64_t key; // the bitmap's id
    GLuint handle;
    int64_t texels, last_picture;
} Upload;

typedef struct Grab {
    uint64_t name_hash;
    GLuint handle;
} Grab;

struct ModTextures {
    Upload *uploads; // stb_ds map
    int64_t texels, picture;
    Size size;
    Grab grabs[MOST_GRABS];
    int grab_count; // in this picture
    GLuint samplers[WRAP_MODES][WRAP_MODES];
};

// Where a driver cannot mirror once, it mirrors for ever, as Unity does there.
static GLint wrap_parameter(WrapMode mode) {
    if (mode == WRAP_MIRROR_ONCE && epoxy_has_gl_extension("GL_ARB_texture_mirror_clamp_to_edge"))
        return GL_MIRROR_CLAMP_TO_EDGE;
    return mode == WRAP_CLAMP ? GL_CLAMP_TO_EDGE : mode == WRAP_REPEAT ? GL_REPEAT : GL_MIRRORED_REPEAT;
}

static GLuint create_sampler(WrapMode u, WrapMode v) {
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_parameter(u));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_parameter(v));
    return sampler;
}

ModTextures *mod_textures_create(void) {
    ModTextures *textures = NEW(ModTextures);
    for (WrapMode u = 0; u <= WRAP_MIRROR_ONCE; u++)
        for (WrapMode v = 0; v <= WRAP_MIRROR_ONCE; v++) textures->samplers[u][v] = create_sampler(u, v);
    return textures;
}

static void drop_uploads_before(ModTextures *textures, int64_t picture) {
    for (ptrdiff_t i = hmlen(textures->uploads) - 1; i >= 0; i--) {
        Upload upload = textures->uploads[i];
        if (upload.last_picture >= picture) continue;
        glDeleteTextures(1, &upload.handle);
        textures->texels -= upload.texels;
        (void)hmdel(textures->uploads, upload.key);
    }
}

static void drop_grabs(ModTextures *textures) {
    for (int i = 0; i < MOST_GRABS; i++) glDeleteTextures(1, &textures->grabs[i].handle);
    memset(textures->grabs, 0, sizeof textures->grabs);
}

void mod_textures_destroy(ModTextures *textures) {
    drop_uploads_before(textures, INT64_MAX);
    drop_grabs(textures);
    for (int u = 0; u < WRAP_MODES; u++) glDeleteSamplers(WRAP_MODES, textures->samplers[u]);
    hmfree(textures->uploads);
    mem_free(textures);
}

void mod_textures_start_picture(ModTextures *textures, Size picture) {
    if (textures->texels > ATLAS_BUDGET_TEXELS) drop_uploads_before(textures, textures->picture);
    if (!size_equal(picture, textures->size)) drop_grabs(textures);
    textures->picture++;
    textures->size = picture;
    textures->grab_count = 0;
}

// --- Images

static void upload(ModTextures *textures, Bitmap *bitmap) {
    int width = bitmap->width, height = bitmap->height;
    size_t bytes = (size_t)width * height * sizeof(Pixel);
    Pixel *texels = memcpy(mem_resize(NULL, bytes), bitmap_pixels(bitmap), bytes);
    flip_rows(texels, width, height);
    Upload added = {bitmap->id, texture_create(width, height, GL_RGBA),
                    .texels = max_int(width * height, LEAST_TEXELS)};
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    mem_free(texels);
    hmputs(textures->uploads, added);
    textures->texels += added.texels;
}

ModTexture mod_textures_of_bitmap(ModTextures *textures, Bitmap *bitmap) {
    if (max_int(bitmap->width, bitmap->height) > PLAN_LARGEST_SIDE) return (ModTexture){0};
    uint64_t id = decoded_id(bitmap);
    if (hmgeti(textures->uploads, id) < 0) upload(textures, bitmap);
    Upload *found = hmgetp(textures->uploads, id);
    found->last_picture = textures->picture;
    return (ModTexture){found->handle, {bitmap->width, bitmap->height}, bitmap->wrap_x, bitmap->wrap_y};
}

ModTexture mod_textures_of_color(ModTextures *textures, const float *rgba) {
    Pixel texel = pixel_from_color((Color){rgba[0], rgba[1], rgba[2], rgba[3]});
    Bitmap bitmap = bitmap_of_pixels((uint8_t *)&texel, 1, 1);
    return mod_textures_of_bitmap(textures, &bitmap);
}

// --- Grabs

static uint64_t hash_of(const char *name) {
    Digest digest = {0};
    digest_string(&digest, name);
    return digest.hash;
}

// `grab_count` if there is none.
static int find_grab(const ModTextures *textures, uint64_t name_hash) {
    int index = 0;
    while (index < textures->grab_count && textures->grabs[index].name_hash != name_hash) index++;
    return index;
}

void mod_textures_grab(ModTextures *textures, const char *name) {
    Size size = textures->size;
    int index = min_int(find_grab(textures, hash_of(name)), MOST_GRABS - 1);
    textures->grab_count = max_int(textures->grab_count, index + 1);
    Grab *grab = &textures->grabs[index];
    grab->name_hash = hash_of(name);
    if (!grab->handle) grab->handle = texture_create(size.width, size.height, GL_BGRA);
    glBindTexture(GL_TEXTURE_2D, grab->handle);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.width, size.height);
}

ModTexture mod_textures_grabbed(const ModTextures *textures, const char *name) {
    int index = find_grab(textures, hash_of(name));
    if (index == textures->grab_count) return (ModTexture){0};
    return (ModTexture){.handle = textures->grabs[index].handle, .size = textures->size};
}

void mod_textures_bind(ModTextures *textures, ModTexture texture, GLuint unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.handle);
    glBindSampler(unit, textures->samplers[texture.wrap_u][texture.wrap_v]);
    glActiveTexture(GL_TEXTURE0);
}
