#include "render/mod_draw.h"

#include "base/containers.h"
#include "scene/scene.h"
#include "scene/shader.h"

#include <math.h>

// A draw call takes about as long as this many pixels.
enum { PASS_COST = 64 * 64 };

static bool are_allowed = true;

void mod_shaders_allow(bool allowed) {
    are_allowed = allowed;
}

bool mod_shaders_are_allowed(void) {
    return are_allowed;
}

static void digest_image(Digest *digest, const Image *image) {
    if (!image) return;
    digest_int(digest, (int64_t)decoded_id(image->bitmap));
    digest_int(digest, image->bitmap->wrap_x);
    digest_int(digest, image->bitmap->wrap_y);
}

static uint64_t identify(const Shader *shader, const Image *image) {
    Digest digest = {shader->from_mod->id};
    shader_digest(shader, &digest);
    digest_number(&digest, shader->scene->context->clock.elapsed);
    digest_image(&digest, image);
    const ShaderProperty *textures = shader->properties[PROPERTY_TEXTURE];
    for (ptrdiff_t i = 0; i < shlen(textures); i++) digest_image(&digest, textures[i].texture);
    return digest.hash;
}

ModDraw mod_draw_make(const DrawList *list, int shader, const DrawQuad *quad, Box clip, RasterAction action) {
    const DrawShader *listed = &list->shaders[shader];
    return (ModDraw){.shader = listed->from_mod,
                     .id = identify(listed->from_mod, quad->image),
                     .quad = *quad,
                     .corner = list->corner,
                     .clip = clip,
                     .wrap_u = listed->wrap_u,
                     .wrap_v = listed->wrap_v,
                     .action = action};
}

static float extent(float across, float up, int most) {
    return fminf(fabsf(across) + fabsf(up), (float)most);
}

int64_t mod_draw_cost(const ModDraw *draw) {
    const ModShader *shader = draw->shader->from_mod;
    const DrawQuad *quad = &draw->quad;
    int64_t covered = (int64_t)(extent(quad->across.x, quad->up.x, box_width(draw->clip)) *
                                extent(quad->across.y, quad->up.y, box_height(draw->clip)));
    int64_t cost = action_counts_masks(draw->action) ? box_area(draw->clip) : 0;
    for (int i = 0; i < shader->pass_count; i++) {
        const char *grab = shader->passes[i].grab;
        cost +=
            PASS_COST + (grab && strcmp(grab, UNNAMED_GRAB) == 0 ? SCREEN_WIDTH * SCREEN_HEIGHT : covered);
    }
    return cost;
}
