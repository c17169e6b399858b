#include "session/dodge/hazard.h"

#include "base/containers.h"

#include <math.h>

enum {
    SHADES = 4, // that are told apart, of each of red, green, blue and alpha
    TINTS = SHADES * SHADES * SHADES * SHADES,
    MOST_HAZARDS = 1024,           // in a frame
    LARGEST_OUTLINE = 1024 * 1024, // texels
    SOUL_RADIUS = 4,               // a pixel-perfect test always takes the soul for 8 by 8
};

struct HazardKind {
    bool has_hurt[MOTION_COUNT], has_spared[MOTION_COUNT];
};

typedef struct Outline {
    int width, height;
    uint8_t *distances; // from each texel to the nearest solid one, the bottom row first
} Outline;

typedef struct KnownImage {
    HazardKind kinds[TINTS];
    Outline outline; // made when first needed
} KnownImage;

typedef struct ImageEntry {
    char *key;
    KnownImage *value;
} ImageEntry;

// ---- Outlines ----

// One of the two passes of a chessboard distance transform; `step` is 1 or -1.
static void spread_distances(Outline *outline, int step) {
    int width = outline->width, height = outline->height;
    for (int y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step)
        for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
            const int earlier[][2] = {{x - step, y}, {x - 1, y - step}, {x, y - step}, {x + 1, y - step}};
            uint8_t *distance = &outline->distances[y * width + x];
            for (size_t i = 0; i < COUNT_OF(earlier); i++) {
                int column = earlier[i][0], row = earlier[i][1];
                if (column >= 0 && column < width && row >= 0 && row < height)
                    *distance = (uint8_t)min_int(*distance, outline->distances[row * width + column] + 1);
            }
        }
}

static Outline outline_of(const Image *image) {
    Outline outline = {image->width, image->height, mem_zeroed((size_t)image->width, (size_t)image->height)};
    const uint8_t *pixels = bitmap_pixels(image->bitmap);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            size_t texel = (size_t)(image->height - 1 - y) * image->width + x;
            outline.distances[y * image->width + x] = pixels[texel * BYTES_PER_PIXEL + 3] ? 0 : UINT8_MAX;
        }
    spread_distances(&outline, 1);
    spread_distances(&outline, -1);
    return outline;
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float outline_clearance(const Hazard *hazard, Vec2 offset) {
    const Outline *outline = hazard->outline;
    Vec2 turn = hazard->turn, scale = {fabsf(hazard->scale.x), fabsf(hazard->scale.y)};
    Vec2 local = {offset.x * turn.x + offset.y * turn.y, offset.y * turn.x - offset.x * turn.y};
    Vec2 half = {(float)outline->width / 2, (float)outline->height / 2};
    float from_edge = larger(fabsf(local.x) - half.x * scale.x, fabsf(local.y) - half.y * scale.y);
    int x = (int)clamp_float(local.x / hazard->scale.x + half.x, 0, (float)outline->width - 1);
    int y = (int)clamp_float(local.y / hazard->scale.y + half.y, 0, (float)outline->height - 1);
    float texels = (float)outline->distances[y * outline->width + x] - 0.5F;
    float from_solid = texels * (scale.x < scale.y ? scale.x : scale.y);
    return larger(from_edge, from_solid) - SOUL_RADIUS * (fabsf(turn.x) + fabsf(turn.y));
}

float hazard_clearance(const Hazard *hazard, Vec2 soul) {
    Vec2 offset = vec2_sub(soul, hazard->centre);
    float gap = larger(fabsf(offset.x) - hazard->reach.x, fabsf(offset.y) - hazard->reach.y);
    return hazard->outline && gap < SAFE_DISTANCE ? larger(gap, outline_clearance(hazard, offset)) : gap;
}

// ---- Kinds ----

static KnownImage *find_image(HazardKinds *kinds, const char *name) {
    if (!kinds->images) sh_new_strdup(kinds->images);
    KnownImage *known = shget(kinds->images, name);
    if (known) return known;
    known = NEW(KnownImage);
    shput(kinds->images, name, known);
    return known;
}

void hazard_kinds_free(HazardKinds *kinds) {
    for (ptrdiff_t i = 0; i < shlen(kinds->images); i++) {
        mem_free(kinds->images[i].value->outline.distances);
        mem_free(kinds->images[i].value);
    }
    shfree(kinds->images);
}

static int shade_of(float level) {
    return (int)(clamp_float(level, 0, 1) * (SHADES - 1) + 0.5F);
}

// A bullet that is still fading in is often harmless, so only full opacity gets alpha's last shade.
static int tint_of(Color color) {
    int alpha = (int)(clamp_float(color.a, 0, 1) * (SHADES - 1));
    return ((shade_of(color.r) * SHADES + shade_of(color.g)) * SHADES + shade_of(color.b)) * SHADES + alpha;
}

// What is harmless in one motion is presumed so in the other, until it hurts.
Threat hazard_threat(const Hazard *hazard, Motion motion) {
    const HazardKind *kind = hazard->kind;
    if (!kind) return THREAT_POSSIBLE;
    if (kind->has_hurt[motion]) return kind->has_spared[motion] ? THREAT_POSSIBLE : THREAT_CERTAIN;
    bool has_spared = kind->has_spared[motion] || (kind->has_spared[!motion] && !kind->has_hurt[!motion]);
    return has_spared ? THREAT_NONE : THREAT_POSSIBLE;
}

void hazard_learn(const Hazard *hazard, Motion motion, bool hurt) {
    (hurt ? hazard->kind->has_hurt : hazard->kind->has_spared)[motion] = true;
}

// ---- Observing ----

static void add_outline(Hazard *hazard, KnownImage *known, const Sprite *sprite) {
    const Image *image = sprite->image;
    if (!image || (int64_t)image->width * image->height > LARGEST_OUTLINE) return;
    if (!known->outline.distances) known->outline = outline_of(image);
    hazard->outline = &known->outline;
    hazard->turn = basis_rotation(sprite_reported_rotation(sprite)).x_axis;
    hazard->scale = sprite->scale;
}

static bool is_near(const Hazard *hazard, Rect area) {
    Vec2 half = {area.width / 2, area.height / 2};
    return fabsf(hazard->centre.x - area.x - half.x) < hazard->reach.x + half.x + SAFE_DISTANCE &&
           fabsf(hazard->centre.y - area.y - half.y) < hazard->reach.y + half.y + SAFE_DISTANCE;
}

Hazard *hazards_observe(HazardKinds *kinds, const Scene *scene, Rect area) {
    Hazard *hazards = NULL;
    const Image *last_image = NULL;
    KnownImage *known = NULL;
    const Bullet *bullet;
    for (uint32_t at = 0; arrlen(hazards) < MOST_HAZARDS && (bullet = bullets_next(scene, &at));) {
        Rect box = collision_next_box(scene, bullet), soul = scene->soul_box;
        Hazard hazard = {.centre = {box.x + box.width / 2, box.y + box.height / 2},
                         .reach = {(box.width + soul.width) / 2, (box.height + soul.height) / 2},
                         .bullet = bullet->handle};
        if (!is_near(&hazard, area)) continue;
        const Sprite *sprite = bullet_sprite(scene, bullet);
        if (!known || sprite->image != last_image)
            known = find_image(kinds, sprite->image ? sprite->image->name : "");
        last_image = sprite->image;
        hazard.kind = &known->kinds[tint_of(sprite->color)];
        if (collision_is_pixel_perfect(scene, bullet)) add_outline(&hazard, known, sprite);
        arrput(hazards, hazard);
    }
    return hazards;
}
