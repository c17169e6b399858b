#include "render/raster_quad.h"

#include <float.h>
#include <math.h>

enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS };

// Where a pixel is judged, in subpixels from its top-left corner.
#define SAMPLE_X (SUBPIXELS / 2.0 + 0.5)
#define SAMPLE_Y (SUBPIXELS / 2.0 - 0.5)

// In subpixels, with y down.
typedef struct Outline {
    int64_t x, y, across_x, across_y, up_x, up_y;
} Outline;

// One test for the whole quad: a NaN or an infinity anywhere spoils the sum.
static bool is_in_range(const DrawQuad *quad) {
    float sum = fabsf(quad->origin.x) + fabsf(quad->origin.y) + fabsf(quad->across.x) +
                fabsf(quad->across.y) + fabsf(quad->up.x) + fabsf(quad->up.y) + fabsf(quad->source.x) +
                fabsf(quad->source.y) + fabsf(quad->source.width) + fabsf(quad->source.height);
    return sum <= 16.0F * DRAW_FARTHEST;
}

// The bias keeps the number positive, where truncation rounds down.
static int64_t snap(double pixels) {
    const int64_t bias = (int64_t)1 << 40;
    return (int64_t)(pixels * SUBPIXELS + (bias + 0.5)) - bias;
}

// The corners are snapped and not the edges, so that quads which meet leave no seam.
static Outline outline_of(const DrawQuad *quad, int picture_height) {
    double x = quad->origin.x, y = picture_height - (double)quad->origin.y;
    Outline outline = {.x = snap(x), .y = snap(y)};
    outline.across_x = snap(x + quad->across.x) - outline.x;
    outline.across_y = snap(y - quad->across.y) - outline.y;
    outline.up_x = snap(x + quad->up.x) - outline.x;
    outline.up_y = snap(y - quad->up.y) - outline.y;
    return outline;
}

static int64_t below_zero(int64_t value) {
    return value < 0 ? value : 0;
}

// The first pixel that is judged beyond an edge, held within low..high.
static int pixel_beyond(int64_t edge, double sample, int low, int high) {
    int64_t pixel = (edge + SUBPIXELS - 1 - (int)sample) >> SUBPIXEL_BITS;
    return pixel < low ? low : pixel > high ? high : (int)pixel;
}

static Box bounds_of(const Outline *outline, Box clip) {
    int64_t left = outline->x + below_zero(outline->across_x) + below_zero(outline->up_x);
    int64_t top = outline->y + below_zero(outline->across_y) + below_zero(outline->up_y);
    int64_t right = left + llabs(outline->across_x) + llabs(outline->up_x);
    int64_t bottom = top + llabs(outline->across_y) + llabs(outline->up_y);
    return (Box){pixel_beyond(left, SAMPLE_X, clip.left, clip.right),
                 pixel_beyond(top, SAMPLE_Y, clip.top, clip.bottom),
                 pixel_beyond(right, SAMPLE_X, clip.left, clip.right),
                 pixel_beyond(bottom, SAMPLE_Y, clip.top, clip.bottom)};
}

Box raster_quad_bounds(const DrawQuad *quad, int picture_height, Box clip) {
    if (!is_in_range(quad)) return (Box){0};
    Outline outline = outline_of(quad, picture_height);
    return bounds_of(&outline, clip);
}

// The texels from `from` to `from + extent` of a bitmap that has `count` of them.
static void set_range(Ramp *ramp, float from, float extent, int count) {
    ramp->low = extent < 0 ? from + extent : from;
    ramp->high = extent < 0 ? from : from + extent;
    ramp->first = (float)(int)clamp_float(ramp->low, 0, count - 1);
    float end = clamp_float(ramp->high, ramp->first + 1, count);
    ramp->last = (float)(int)end - ((float)(int)end == end);
}

// `per_x` and `per_y` are texels a subpixel; (x, y) is the first sample, from the corner where `from` lies.
static void set_slope(Ramp *ramp, double from, double per_x, double per_y, double x, double y) {
    ramp->start = (float)(from + per_x * x + per_y * y);
    ramp->per_column = (float)(per_x * SUBPIXELS);
    ramp->per_row = (float)(per_y * SUBPIXELS);
}

static void set_ramps(RasterQuad *raster, const DrawQuad *quad, const Outline *outline, double area) {
    const Bitmap *bitmap = raster->bitmap;
    Rect source = bitmap ? quad->source : (Rect){0, 0, 1, 1};
    int columns = bitmap ? bitmap->width : 1, rows = bitmap ? bitmap->height : 1;
    set_range(&raster->u, source.x, source.width, columns);
    set_range(&raster->v, rows - source.y, -source.height, rows);

    double x = raster->box.left * SUBPIXELS + SAMPLE_X - outline->x;
    double y = raster->box.top * SUBPIXELS + SAMPLE_Y - outline->y;
    double u_scale = source.width / area, v_scale = source.height / area;
    set_slope(&raster->u, source.x, outline->up_y * u_scale, -outline->up_x * u_scale, x, y);
    set_slope(&raster->v, rows - source.y, outline->across_y * v_scale, -outline->across_x * v_scale, x, y);
}

// An upright quad's box is exact, so the comparison of floats at its edge, which can round wrongly, is
// skipped.
static void cover_whole_box(RasterQuad *raster) {
    raster->u.low = raster->v.low = -FLT_MAX;
    raster->u.high = raster->v.high = FLT_MAX;
}

bool raster_quad_place(RasterQuad *raster, const DrawQuad *quad, int picture_height, Box clip) {
    if (!is_in_range(quad)) return false;
    Outline outline = outline_of(quad, picture_height);
    double area = (double)outline.across_x * outline.up_y - (double)outline.across_y * outline.up_x;
    raster->box = bounds_of(&outline, clip);
    if (area == 0 || box_is_empty(raster->box)) return false;

    raster->bitmap = quad->image ? quad->image->bitmap : NULL;
    raster->bitmap_id = decoded_id(raster->bitmap);
    raster->tint = pixel_from_color(quad->tint);
    raster->formula = DRAW_NONE;
    raster->action = RASTER_QUAD_PAINT;
    raster->is_upright = outline.across_y == 0 && outline.up_x == 0;
    raster->hides_inside = false;
    set_ramps(raster, quad, &outline, area);
    if (raster->is_upright) cover_whole_box(raster);
    return true;
}

RasterQuad raster_quad_repaint(int width, int height) {
    RasterQuad raster = {
        .box = {0, 0, width, height},
        .u = {.start = SAMPLE_X / SUBPIXELS, .per_column = 1, .last = width - 1},
        .v = {.start = SAMPLE_Y / SUBPIXELS, .per_row = 1, .last = height - 1},
        .tint = PIXEL_WHITE,
        .formula = DRAW_NONE,
        .action = RASTER_QUAD_REPAINT,
        .is_upright = true,
    };
    cover_whole_box(&raster);
    return raster;
}

bool raster_quad_covers_all(const RasterQuad *raster, int width, int height) {
    return box_width(raster->box) == width && box_height(raster->box) == height && raster->is_upright &&
           raster->action == RASTER_QUAD_PAINT && raster->formula == DRAW_NONE &&
           pixel_alpha(raster->tint) == CHANNEL_FULL && (!raster->bitmap || raster->bitmap->is_opaque);
}
