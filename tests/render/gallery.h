// Busy pictures, the same on every run, for comparing one way of drawing with another.
#pragma once

#include "render/sketch.h"

typedef struct Exhibit {
    const char *name;
    void (*compose)(Sketch *sketch);
} Exhibit;

// An entry with no name ends it.
extern const Exhibit gallery[];

Sketch gallery_sketch(const Exhibit *exhibit);
// Random colours; a third of its texels are clear, a third opaque.
Image *gallery_noise(Sketch *sketch, int width, int height);
