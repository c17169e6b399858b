// The drawn speech bubble: a white rounded box with a tail, over a slightly larger black one. Both are stacks
// of plain strips, so they need no image and stay crisp at any size.
#include "base/utf8.h"
#include "scene/painter.h"
#include "text/internal.h"

#include <math.h>

enum {
    LEFT_MARGIN = 12,
    TOP_MARGIN = 24, // above the first baseline
    EXTRA_WIDTH = 20,
    LEAST_HEIGHT = 40,
    CORNER_RADIUS = 20,
    OUTLINE = 2,
    STRIP = 2, // pixels thick: each lies half under its wider neighbour, so that no seam opens when tilted
    TAIL_LENGTH = 22,
    TAIL_THICKNESS = 16,
    TAIL_CLEARANCE = 20, // how much of an edge the tail's middle stays out of
};

static const char *const side_names[] = {
    [TAIL_NONE] = "NONE", [TAIL_LEFT] = "LEFT", [TAIL_RIGHT] = "RIGHT",
    [TAIL_UP] = "UP",     [TAIL_DOWN] = "DOWN",
};

bool tail_side_parse(const char *name, TailSide *side) {
    for (size_t i = 0; i < COUNT_OF(side_names); i++) {
        if (!utf8_equal_ignoring_case(name, side_names[i])) continue;
        *side = (TailSide)i;
        return true;
    }
    return false;
}

bool tail_place_parse(const char *percentage, TailPlace *place) {
    Buffer digits = {0};
    for (const char *c = percentage; *c; c++)
        if (*c != ' ' && *c != '%') buffer_add_char(&digits, *c);
    float percent;
    bool is_valid =
        strchr(percentage, '%') && slice_to_float((Slice){digits.data, (int)digits.length}, &percent);
    buffer_free(&digits);
    if (is_valid) *place = (TailPlace){.share = percent / 50 - 1};
    return is_valid;
}

TailPlace tail_place_at(float pixels) {
    return (TailPlace){.share = pixels < 0 ? 0 : -1, .pixels = pixels};
}

void bubble_resize(Text *text) {
    Bubble *bubble = &text->bubble;
    int height = bubble->height == BUBBLE_FITS_TEXT ? text_height_between(text, 0, -1) : bubble->height;
    bubble->size =
        (Vec2){(float)text_wrap_width(text) + EXTRA_WIDTH, fmaxf((float)height + TOP_MARGIN, LEAST_HEIGHT)};
}

void text_set_bubble_height(Text *text, int height) {
    text->bubble.height = height == BUBBLE_FITS_TEXT ? height : clamp_int(height, LEAST_HEIGHT, INT32_MAX);
}

void text_show_bubble(Text *text, TailSide side) {
    Bubble *bubble = &text->bubble;
    bubble->is_wanted = bubble->is_shown = true;
    bubble->side = side;
    bubble->place = (TailPlace){0};
    bubble_resize(text);
}

void text_hide_bubble(Text *text) {
    text->bubble.is_wanted = text->bubble.is_shown = false;
}

Rect text_bubble_box(const Text *text) {
    Vec2 size = text->bubble.size;
    return (Rect){-LEFT_MARGIN, TOP_MARGIN - size.y, size.x, size.y};
}

static void fill(Painter *painter, Rect place, Color color) {
    if (place.width > 0 && place.height > 0) painter_draw(painter, NULL, (Rect){0, 0, 1, 1}, place, color);
}

// How far a corner cuts into the row of pixels `row` from the top or bottom.
static float corner_inset(float radius, int row) {
    float rise = radius - (float)row - 0.5F;
    return roundf(radius - sqrtf(radius * radius - rise * rise));
}

static void fill_rounded(Painter *painter, Rect box, float radius, Color color) {
    for (int row = 0; row < (int)radius; row++) {
        float inset = corner_inset(radius, row), x = box.x + inset, width = box.width - 2 * inset;
        fill(painter, (Rect){x, box.y + (float)row, width, STRIP}, color);
        fill(painter, (Rect){x, box.y + box.height - (float)row - STRIP, width, STRIP}, color);
    }
    fill(painter, (Rect){box.x, box.y + radius, box.width, box.height - 2 * radius}, color);
}

// From the start of an edge of that length to the middle of the tail.
static float tail_position(TailPlace place, float edge) {
    float reach = fmaxf(edge - TAIL_CLEARANCE, 0) / 2;
    return roundf(edge / 2 + clamp_float(place.share * reach + place.pixels, -reach, reach));
}

// The strip of the tail that shows `out` pixels beyond the box, and is `half` thick on each side.
static Rect tail_strip(const Bubble *bubble, Rect box, float out, float half) {
    float x = box.x + tail_position(bubble->place, box.width) - half;
    float y = box.y + tail_position(bubble->place, box.height) - half;
    switch (bubble->side) {
    case TAIL_LEFT: return (Rect){box.x - out - 1, y, STRIP, 2 * half};
    case TAIL_RIGHT: return (Rect){box.x + box.width + out + 1 - STRIP, y, STRIP, 2 * half};
    case TAIL_UP: return (Rect){x, box.y + box.height + out + 1 - STRIP, 2 * half, STRIP};
    default: return (Rect){x, box.y - out - 1, 2 * half, STRIP};
    }
}

// The wedge starts well inside the box, so that it stays joined to it beside a corner.
static void fill_tail(Painter *painter, const Bubble *bubble, Rect box, int border, Color color) {
    if (bubble->side == TAIL_NONE) return;
    int length = TAIL_LENGTH - OUTLINE;
    for (int out = -CORNER_RADIUS + OUTLINE; out < length + border; out++) {
        float share = clamp_float((float)(length - out) / (float)length, 0, 1);
        float half = fmaxf(ceilf(share * TAIL_THICKNESS / 2), out < length ? 1 : 0) + (float)border;
        fill(painter, tail_strip(bubble, box, (float)out, half), color);
    }
}

void bubble_paint(const Text *text, Painter *painter) {
    Rect box = text_bubble_box(text);
    Rect inside = {box.x + OUTLINE, box.y + OUTLINE, box.width - 2 * OUTLINE, box.height - 2 * OUTLINE};
    float radius = floorf(clamp_float(box.width / 2, OUTLINE, CORNER_RADIUS));
    fill_rounded(painter, box, radius, COLOR_BLACK);
    fill_tail(painter, &text->bubble, box, OUTLINE, COLOR_BLACK);
    fill_rounded(painter, inside, radius - OUTLINE, COLOR_WHITE);
    fill_tail(painter, &text->bubble, box, 0, COLOR_WHITE);
}
