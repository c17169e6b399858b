#include "render/mask_rows.h"

// A compiler at -O2 vectorises only a loop that leaves no remainder, so rows go in runs of a fixed length.
enum { RUN = 16 };

static inline void count_run(uint8_t *restrict hidden, const Pixel *restrict shape, int width,
                             uint16_t tint_alpha, uint8_t inside_change, uint8_t outside_change) {
    for (int x = 0; x < width; x++)
        hidden[x] += (uint16_t)(pixel_alpha(shape[x]) * tint_alpha) > RASTER_QUAD_MASK_ALPHA ? inside_change
                                                                                             : outside_change;
}

void mask_count(uint8_t *hidden, const Pixel *shape, int width, const RasterQuad *raster) {
    uint8_t change = raster->action == RASTER_QUAD_HIDE ? 1 : -1;
    uint8_t inside = raster->hides_inside ? change : 0, outside = change - inside;
    uint16_t tint_alpha = pixel_alpha(raster->tint);
    int x = 0;
    for (; x + RUN <= width; x += RUN) count_run(hidden + x, shape + x, RUN, tint_alpha, inside, outside);
    count_run(hidden + x, shape + x, width - x, tint_alpha, inside, outside);
}

static inline void erase_run(Pixel *restrict pixels, const uint8_t *restrict hidden, int width) {
    for (int x = 0; x < width; x++) pixels[x] &= hidden[x] ? PIXEL_CLEAR : PIXEL_WHITE;
}

void mask_erase_hidden(Pixel *pixels, const uint8_t *hidden, int width) {
    int x = 0;
    for (; x + RUN <= width; x += RUN) erase_run(pixels + x, hidden + x, RUN);
    erase_run(pixels + x, hidden + x, width - x);
}
