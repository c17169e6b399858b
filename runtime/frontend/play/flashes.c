#include "frontend/play/flashes.h"

#include "base/containers.h"

#include <math.h>

// As shares of full brightness. Text, bullets and most changes of scenery stay within the first.
#define SUDDEN_RISE 0.08F
#define RISE_PER_FRAME (1.0F / 90)

enum { REDUCTION = 10, COLOURS = 3 };

static void shrink(DrawQuad *quad) {
    quad->origin = vec2_scale(quad->origin, 1.0F / REDUCTION);
    quad->across = vec2_scale(quad->across, 1.0F / REDUCTION);
    quad->up = vec2_scale(quad->up, 1.0F / REDUCTION);
}

static const Frame *draw_miniature(Flashes *flashes, const DrawList *picture) {
    arrclear(flashes->items);
    arrclear(flashes->masks);
    FOR_EACH (item, picture->items) arrput(flashes->items, *item);
    FOR_EACH (mask, picture->masks) arrput(flashes->masks, *mask);
    FOR_EACH (item, flashes->items) shrink(&item->quad);
    FOR_EACH (mask, flashes->masks) shrink(&mask->quad);
    DrawList miniature = *picture;
    miniature.width = max_int(picture->width / REDUCTION, 1);
    miniature.height = max_int(picture->height / REDUCTION, 1);
    miniature.items = flashes->items;
    miniature.masks = flashes->masks;
    return software_draw(flashes->renderer, &miniature, NULL);
}

// A mod's own shader may work in pixels, and so draw something else in a miniature.
static const Frame *draw_to_measure(Flashes *flashes, const DrawList *picture) {
    if (!flashes->renderer) flashes->renderer = software_create();
    if (draw_list_mod_shader(picture)) return software_draw(flashes->renderer, picture, NULL);
    return draw_miniature(flashes, picture);
}

static float mean_of(const Frame *frame, int colour) {
    int count = frame->width * frame->height;
    int64_t sum = 0;
    for (int i = 0; i < count; i++) sum += ((const uint8_t *)frame->pixels)[i * BYTES_PER_PIXEL + colour];
    return (float)sum / (float)count / UINT8_MAX;
}

// Darkening is never held back, so a strobe settles at its darker picture. Each colour counts by itself,
// which catches flashes of red, and changes between colours that are equally bright.
float flashes_shade(Flashes *flashes, const DrawList *picture) {
    const Frame *frame = draw_to_measure(flashes, picture);
    float shown = 1;
    for (int colour = 0; colour < COLOURS; colour++) {
        float mean = mean_of(frame, colour), *level = &flashes->level[colour];
        *level = fminf(mean, *level + RISE_PER_FRAME);
        if (mean > *level + SUDDEN_RISE) shown = fminf(shown, (*level + SUDDEN_RISE) / mean);
    }
    return 1 - shown;
}

void flashes_free(Flashes *flashes) {
    software_destroy(flashes->renderer);
    arrfree(flashes->items);
    arrfree(flashes->masks);
}
