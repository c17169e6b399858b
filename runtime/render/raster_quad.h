// A quad resolved to pixels. Both back ends draw these, so they share one rule for coverage and sampling:
//
// Corners snap to 1/256 of a pixel, as they do on a graphics card. A pixel is then judged at a point 1/512
// to the right of its centre and above it: it is covered if that point is in the quad, and shows the texel
// that lies there. The point is never on an upright edge, so a sprite on a half pixel moves down and left
// with all its texels intact, mirrored or not, while the 0.01 that CYF adds to text moves it up and right.
//
// From here on y runs down, as rows do in frames and bitmaps.
#pragma once

#include "render/pixel.h"
#include "scene/draw_list.h"

// `right` and `bottom` are the first column and row beyond it.
typedef struct Box {
    int left, top, right, bottom;
} Box;

static inline int box_width(Box box) {
    return box.right - box.left;
}

static inline int box_height(Box box) {
    return box.bottom - box.top;
}

static inline int box_area(Box box) {
    return box_width(box) * box_height(box);
}

static inline bool box_is_empty(Box box) {
    return box.right <= box.left || box.bottom <= box.top;
}

// One of the two texel coordinates, over the quad's box.
typedef struct Ramp {
    float start, per_column, per_row; // `start` is at the box's top-left pixel
    float low, high;                  // the quad covers low <= value < high
    float first, last;                // the texels that may be shown, all within the bitmap
} Ramp;

// Every back end keeps this order of operations, so that all round alike.
static inline float ramp_at(const Ramp *ramp, int column, int row) {
    return ramp->start + ramp->per_row * (float)row + ramp->per_column * (float)column;
}

static inline bool ramp_covers(const Ramp *ramp, float value) {
    return value >= ramp->low && value < ramp->high;
}

static inline int ramp_texel(const Ramp *ramp, float value) {
    return (int)clamp_float(value, ramp->first, ramp->last);
}

// Each pixel has a count of the masks that hide it. A mask's quad raises the count where the mask hides,
// and the same quad lowers it again afterwards.
typedef enum RasterAction {
    RASTER_QUAD_PAINT,
    RASTER_QUAD_PAINT_UNHIDDEN, // only where the count is zero
    RASTER_QUAD_REPAINT,        // takes the picture so far as its bitmap, and paints it on black
    RASTER_QUAD_HIDE,
    RASTER_QUAD_UNHIDE,
} RasterAction;

static inline bool action_counts_masks(RasterAction action) {
    return action == RASTER_QUAD_HIDE || action == RASTER_QUAD_UNHIDE;
}

// A texel belongs to a mask's shape if its alpha times the tint's, each out of 255, exceeds this.
#define RASTER_QUAD_MASK_ALPHA ((int)(DRAW_MASK_ALPHA * CHANNEL_FULL * CHANNEL_FULL))

// It has no padding, so two may be compared bytewise.
typedef struct RasterQuad {
    Bitmap *bitmap;     // NULL is one white texel
    uint64_t bitmap_id; // tells it from an earlier bitmap at the same address
    Box box;
    Ramp u, v;
    Pixel tint;
    int32_t formula; // an index into the plan's formulas, or DRAW_NONE
    RasterAction action;
    int16_t is_upright;   // it covers all its box, u follows only the column, and v only the row
    int16_t hides_inside; // a mask that hides its shape, rather than the rest of its box
} RasterQuad;

static inline bool ramp_shows_texels_in_order(const Ramp *ramp, float step, int count) {
    return step == 1 && ramp->start >= ramp->first && ramp->start + (float)(count - 1) < ramp->last + 1;
}

// Whether each pixel shows the next texel, from ((int)u.start, (int)v.start) on.
static inline bool raster_quad_is_unscaled(const RasterQuad *raster) {
    return raster->is_upright &&
           ramp_shows_texels_in_order(&raster->u, raster->u.per_column, box_width(raster->box)) &&
           ramp_shows_texels_in_order(&raster->v, raster->v.per_row, box_height(raster->box));
}

// Whether its whole box shows the one texel (u.first, v.first).
static inline bool raster_quad_is_flat(const RasterQuad *raster) {
    return raster->is_upright && raster->u.first == raster->u.last && raster->v.first == raster->v.last;
}

// A bitmap has an id only once it is decoded. 0 for NULL.
static inline uint64_t decoded_id(Bitmap *bitmap) {
    if (!bitmap) return 0;
    bitmap_pixels(bitmap);
    return bitmap->id;
}

// Makes a RASTER_QUAD_PAINT of the part of a quad within `clip`. False if there is none, as for a quad with
// no area or with numbers that are not finite.
bool raster_quad_place(RasterQuad *raster, const DrawQuad *quad, int picture_height, Box clip);
// A RASTER_QUAD_REPAINT of a picture of that size, as yet with no formula.
RasterQuad raster_quad_repaint(int width, int height);
// Whether nothing that was painted before it can show in a picture of that size.
bool raster_quad_covers_all(const RasterQuad *raster, int width, int height);
// The pixels that an upright quad covers within `clip`.
Box raster_quad_bounds(const DrawQuad *quad, int picture_height, Box clip);
