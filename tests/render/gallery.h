// Busy pictures, the same on every run, for comparing one way of drawing with another.
#pragma once

#include "render/sketch.h"

typedef struct TestPicture {
    const char *name;
    void (*compose)(Sketch *sketch);
} TestPicture;

// An entry with no name ends it.
extern const TestPicture gallery[];

Sketch gallery_sketch(const TestPicture *picture);
// Random colours; a third of its texels are clear, a third opaque.
Image *gallery_noise(Sketch *sketch, int width, int height);
