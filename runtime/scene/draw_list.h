// One frame's picture as flat data, for either back end. Start from `DrawList list = {0};` and reuse it.
//
// The picture is `width` by `height`, y up, cleared to black; the camera is already applied. Items are
// blended in order. Every number is finite, every corner within DRAW_FARTHEST of the origin, and every tint
// within 0..1. No struct has padding, so two lists may be compared bytewise.
#pragma once

#include "assets/image.h"
#include "base/geometry.h"
#include "base/value.h"

enum { DRAW_NONE = -1, DRAW_MOST_NESTED_MASKS = 32, DRAW_FARTHEST = 1 << 24 };

// The point (u, v) of `source`, each from 0 to 1, is drawn at origin + u * across + v * up.
typedef struct DrawQuad {
    const Image *image; // NULL is plain white
    Rect source;        // in texels, from the image's bottom left
    Vec2 origin, across, up;
    Color tint;
} DrawQuad;

typedef struct DrawItem {
    DrawQuad quad;
    int32_t mask;            // the innermost one, as an index into `masks`, or DRAW_NONE
    int32_t shader;          // an index into `shaders`, or DRAW_NONE
    const struct Node *node; // what drew it; valid until the next frame runs
} DrawItem;

typedef enum DrawMaskKind {
    DRAW_MASK_BOX,     // shows pixels whose centres are in the quad, which is upright with positive edges
    DRAW_MASK_INSIDE,  // shows pixels where the quad's texel alpha times its tint's exceeds DRAW_MASK_ALPHA
    DRAW_MASK_OUTSIDE, // shows all the others
} DrawMaskKind;

#define DRAW_MASK_ALPHA 0.001F

// An item shows where its mask and all the masks around that one let it.
typedef struct DrawMask {
    DrawQuad quad;
    DrawMaskKind kind;
    int32_t outer;  // a lower index, or DRAW_NONE
    int64_t shader; // that the shape is drawn through: an index into `shaders`, or DRAW_NONE
} DrawMask;

// q = (u, v) is the texture coordinate over the whole image, N the image's size, and c(q) the texel times the
// tint. Where q' is given the output is c(q'), and "cut" makes it transparent where q' leaves 0..1.
typedef enum ShaderEffect {
    SHADER_INVERT,       // (1 - rgb, a) of c(q)
    SHADER_GRADIENT,     // c(q) times the bilinear mix of `corners`
    SHADER_WAVE,         // u' = u + sin(time + v * rate) * width / 5; cut looks at u only
    SHADER_ROTATION,     // q' = pivot + R(-degrees) ((q - pivot) * N) / N
    SHADER_SCREEN_SCALE, // q' = 0.5 + (q - 0.5) / scale
    SHADER_FIT_SCREEN,   // u' = 0.5 + (u - 0.5) * 640 / width
    SHADER_DISPLACEMENT, // m = 255 * map(q) * tint - 128; u and v each gain -intensity * (m.r + m.g) / 640
    SHADER_NONE,         // c(q)
} ShaderEffect;

// What an effect does not use is zero.
typedef struct DrawShader {
    // If set, the mod's own programs draw in place of `effect` wherever they can be run. They may move the
    // quad and ignore its tint, so it is listed even when out of view or transparent. Valid until the next
    // frame runs.
    const struct Shader *from_mod;
    const Image *map; // NULL is black
    ShaderEffect effect;
    WrapMode wrap_u, wrap_v;
    int32_t cuts;
    float time, rate, width, degrees, intensity;
    Vec2 pivot, scale;
    Color corners[4]; // bottom left, bottom right, top left, top right
} DrawShader;

typedef struct DrawList {
    int width, height;
    Vec2 corner;       // the point of the screen that is at the picture's bottom left
    int screen_shader; // applied to the finished picture with a white tint; an index, or DRAW_NONE
    DrawItem *items;   // these three are stb_ds arrays
    DrawMask *masks;
    DrawShader *shaders;
} DrawList;

// Empties the list for a picture of that size, and keeps its memory.
void draw_list_reset(DrawList *list, int width, int height);
void draw_list_free(DrawList *list);
// The first of the mod's own shaders in the list, or NULL.
const struct Shader *draw_list_mod_shader(const DrawList *list);
// The frontmost item whose quad covers a point, or NULL.
const DrawItem *draw_list_item_at(const DrawList *list, Vec2 point);
