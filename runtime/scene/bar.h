// A life bar: three nested sprites, of which the middle one masks the fill. Move and re-parent it through
// bar_node. Like a node it is held by the code that creates it, and harmless once a script has removed it.
#pragma once

#include "scene/sprite.h"

typedef enum BarPart { BAR_BACKGROUND, BAR_MASK, BAR_FILL, BAR_OUTLINE, BAR_PART_COUNT } BarPart;

typedef struct Bar {
    Sprite *background, *mask, *fill; // their colours are writable
    Sprite *outline;                  // NULL without one
    Handle parts[BAR_PART_COUNT];     // the same four, which outlast the bar
    Handle handle;
    int outline_thickness;
    float shown; // the share that is filled now
    float from, to, glide_time, timer;
    bool is_alive, is_held, is_gliding;
    bool must_redraw, is_queued;
    bool is_protected; // writable: scripts may not remove it
} Bar;

// Full, and yellow on red, with its bottom left at a place on the screen. NULL if the image `bar-px` is
// unreadable or there are too many sprites.
Bar *bar_create(Node *parent, Vec2 position, Vec2 size, Error *error);
void bar_remove(Bar *bar);
void bar_release(Bar *bar);
// Removes and releases. NULL is ignored.
void bar_destroy(Bar *bar);

// The outermost sprite's.
static inline Node *bar_node(const Bar *bar) {
    return &(bar->outline ? bar->outline : bar->background)->node;
}

// NULL gives nil.
static inline Value bar_value(const Bar *bar) {
    return bar ? value_object(OBJECT_BAR, bar->handle) : value_nil();
}

// Shares are not clamped. As in CYF, these two show from the next frame on, and a resize before then
// cancels bar_set_next.
void bar_set_next(Bar *bar, float share);
void bar_glide(Bar *bar, float from, float to, int frames);
// Shows at once.
void bar_set_now(Bar *bar, float share);

// `scale` is in pixels only while the images are 1 by 1.
void bar_resize(Bar *bar, Vec2 scale, bool with_outline);
// A NULL or empty name leaves a part's image alone, except that the fill then takes the background's.
bool bar_set_images(Bar *bar, const char *const names[BAR_PART_COUNT], Error *error);
bool bar_add_outline(Bar *bar, int thickness, Color color, Error *error);
void bar_remove_outline(Bar *bar);
void bar_set_outline_thickness(Bar *bar, int thickness);
void bar_set_visible(Bar *bar, bool visible);
