#include "scene/internal.h"
#include "scene/painter.h"

#include <math.h>

// A particle lives for a share of SWEEP_TIME, none at the top and all at the bottom, plus up to SPREAD_TIME.
#define SWEEP_TIME 1.5F
#define SPREAD_TIME 0.3F
// Shares of a particle's life.
#define DRIFT_PEAKS_AT 0.94F
#define RISE_STARTS_AT 0.345F
#define FADE_STARTS_AT 0.735F
// In pixels a second.
enum { MOST_DRIFT = 40, LEAST_RISE = 15, MOST_RISE = 20 };
// A picture larger than the screen crumbles into coarser grains.
enum { MOST_GRAINS_ACROSS = SCREEN_WIDTH };
// Dust beyond this is left out of a picture, so that no amount of it stalls the window.
enum { MOST_GRAINS_DRAWN = 1 << 20 };

#define PUFF_TIME 0.8F
enum {
    PUFF_COUNT = 10,
    PUFF_LEAST_SIZE = 15,
    PUFF_MOST_SIZE = 30,
    PUFF_LEAST_SPEED = 50,
    PUFF_MOST_SPEED = 120
};

typedef struct Dust {
    Node *node;
    DrawQuad picture; // on the screen, as it was at the start
    Vec2 size;
    uint64_t seed;
    float age, lifetime;
} Dust;

typedef struct Grain {
    Vec2 position;
    Color color;
} Grain;

// A picture cut into grains, which are numbered row by row.
typedef struct Grid {
    const DrawQuad *picture;
    int columns, rows;
    Vec2 cell; // as a share of the picture
    float grain_size;
} Grid;

static Grid cut_into_grains(const Dust *dust) {
    Vec2 size = {clamp_float(dust->size.x, 0, DRAW_FARTHEST), clamp_float(dust->size.y, 0, DRAW_FARTHEST)};
    float grain = fmaxf(1, ceilf(fmaxf(size.x, size.y) / MOST_GRAINS_ACROSS));
    return (Grid){&dust->picture,
                  (int)(size.x / grain),
                  (int)(size.y / grain),
                  {grain / size.x, grain / size.y},
                  grain};
}

static Color tinted_texel(const DrawQuad *picture, Vec2 at) {
    const Image *image = picture->image;
    Rect source = picture->source;
    Color tint = picture->tint;
    if (!image) return tint;
    int x = clamp_int((int)(source.x + at.x * source.width), 0, image->width - 1);
    int y = clamp_int((int)(source.y + at.y * source.height), 0, image->height - 1);
    const uint8_t *texel = bitmap_pixels(image->bitmap) + texel_offset(image, x, y);
    return (Color){tint.r * texel[0] / 255, tint.g * texel[1] / 255, tint.b * texel[2] / 255,
                   tint.a * texel[3] / 255};
}

static Grain grain_at(const Grid *grid, int number) {
    int column = number % grid->columns, row = number / grid->columns;
    Vec2 at = vec2_mul((Vec2){(float)column + 0.5F, (float)row + 0.5F}, grid->cell);
    Transform onto_screen = {{grid->picture->across, grid->picture->up}, grid->picture->origin};
    return (Grain){transform_apply(onto_screen, at), tinted_texel(grid->picture, at)};
}

static void find_heights(const Grid *grid, float *bottom, float *top) {
    *bottom = INFINITY;
    *top = -INFINITY;
    for (int number = 0; number < grid->columns * grid->rows; number++) {
        Grain grain = grain_at(grid, number);
        if (grain.color.a == 0) continue;
        *bottom = fminf(*bottom, grain.position.y);
        *top = fmaxf(*top, grain.position.y);
    }
}

// How far something has gone by `time`, if its speed rises from 0 at `start` to 1 at `peak` and then holds.
static float ramp_distance(float time, float start, float peak) {
    float rising = clamp_float(time, start, peak) - start;
    return rising * rising / (2 * (peak - start)) + fmaxf(time - peak, 0);
}

static Grain blown(Grain grain, float age, float life, Random *random) {
    float share = age / life;
    grain.position.x +=
        random_between(random, -MOST_DRIFT, MOST_DRIFT) * life * ramp_distance(share, 0, DRIFT_PEAKS_AT);
    grain.position.y +=
        random_between(random, LEAST_RISE, MOST_RISE) * life * ramp_distance(share, RISE_STARTS_AT, 1);
    grain.color.a *= fminf(1, (1 - share) / (1 - FADE_STARTS_AT));
    return grain;
}

static void draw_square(Painter *painter, DrawQuad quad, Vec2 centre, float size) {
    quad.origin = vec2_sub(centre, (Vec2){size / 2, size / 2});
    quad.across = (Vec2){size, 0};
    quad.up = (Vec2){0, size};
    painter_draw_quad(painter, quad);
}

static void paint_grains(void *owner, Painter *painter) {
    const Dust *dust = owner;
    Grid grid = cut_into_grains(dust);
    if (painter->grains_drawn > MOST_GRAINS_DRAWN) return;
    painter->grains_drawn += grid.columns * grid.rows;
    float bottom, top;
    find_heights(&grid, &bottom, &top);
    Random seeds = {dust->seed};
    for (int number = 0; number < grid.columns * grid.rows; number++) {
        Grain grain = grain_at(&grid, number);
        if (grain.color.a == 0) continue;
        Random random = {random_bits(&seeds)};
        float depth = top > bottom ? (top - grain.position.y) / (top - bottom) : 0;
        float life = depth * SWEEP_TIME + random_between(&random, 0, SPREAD_TIME);
        if (dust->age >= life) continue;
        grain = blown(grain, dust->age, life, &random);
        draw_square(painter, (DrawQuad){.tint = grain.color}, grain.position, grid.grain_size);
    }
}

// The clouds spread evenly around the centre, slowing and fading as they go.
static void paint_puffs(void *owner, Painter *painter) {
    const Dust *dust = owner;
    Random random = {dust->seed};
    float share = dust->age / PUFF_TIME, travel_time = dust->age * (1 - share / 2);
    DrawQuad cloud = dust->picture;
    cloud.tint.a = 1 - share * share;
    for (int i = 0; i < PUFF_COUNT; i++) {
        Vec2 heading = basis_rotation(((float)i + random_between(&random, 0, 1)) * 360 / PUFF_COUNT).x_axis;
        float distance = random_between(&random, PUFF_LEAST_SPEED, PUFF_MOST_SPEED) * travel_time;
        Vec2 centre = vec2_add(dust->picture.origin, vec2_scale(heading, distance));
        draw_square(painter, cloud, centre, random_between(&random, PUFF_LEAST_SIZE, PUFF_MOST_SIZE));
    }
}

static void add_dust(Sprite *sprite, const NodeHooks *hooks, DrawQuad picture, float lifetime) {
    Scene *scene = sprite->node.scene;
    Node *beside = &sprite->node;
    while (beside->parent && !node_is_alive(beside->parent) && scene_may_step(scene)) beside = beside->parent;
    if (!beside->parent) return;
    Dust *dust = NEW(Dust);
    *dust = (Dust){node_create(beside->parent, "MonsterDuster(Clone)"),
                   picture,
                   sprite->node.size,
                   random_bits(&scene->context->random),
                   0,
                   lifetime};
    dust->node->hooks = hooks;
    dust->node->owner = dust;
    dust->node->outlives_parent = true;
    node_place_beside(dust->node, beside, true);
    arrput(scene->dusts, dust);
}

void dust_create(Sprite *sprite) {
    static const NodeHooks hooks = {.paint = paint_grains};
    Painter on_screen = {.transform = node_screen_transform(&sprite->node)};
    DrawQuad picture =
        painter_quad(&on_screen, sprite->image, sprite->source, sprite_place(sprite), sprite->color);
    if (sprite->color.a > 0) add_dust(sprite, &hooks, picture, SWEEP_TIME + SPREAD_TIME);
    sprite->color.a = 0;
}

void dust_puff(Sprite *sprite) {
    static const NodeHooks hooks = {.paint = paint_puffs};
    const Image *image = assets_image(sprite->node.scene->assets, "UI/Battle/spr_dustcloud_1", NULL);
    if (!image) return;
    DrawQuad cloud = {.image = image,
                      .source = image_source(image),
                      .origin = sprite_screen_centre(sprite),
                      .tint = COLOR_WHITE};
    add_dust(sprite, &hooks, cloud, PUFF_TIME);
}

void dusts_step(Scene *scene, float dt) {
    for (ptrdiff_t i = arrlen(scene->dusts) - 1; i >= 0; i--) {
        Dust *dust = scene->dusts[i];
        dust->age += dt;
        if (dust->age < dust->lifetime) continue;
        node_destroy(dust->node);
        mem_free(dust);
        arrdelswap(scene->dusts, i);
    }
}
