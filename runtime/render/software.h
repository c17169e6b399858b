// Draws without a display. It needs no OpenGL either, but hands a picture that has a mod's own shader to
// render/offscreen.h if that is to be had.
#pragma once

#include "render/frame.h"
#include "render/kernels.h"
#include "render/plan.h"

typedef struct SoftwareRenderer SoftwareRenderer;

NEVER_NULL SoftwareRenderer *software_create(void);
void software_destroy(SoftwareRenderer *renderer);

// `overlay`, which may be NULL, goes on top after the screen shader; its own size and screen shader are
// ignored. The frame has the list's size, and lasts until the renderer's next call.
NEVER_NULL const Frame *software_draw(SoftwareRenderer *renderer, const DrawList *list,
                                      const DrawList *overlay);
NEVER_NULL const Frame *software_draw_plan(SoftwareRenderer *renderer, const Plan *plan);

// Draws a list with a renderer of its own, and saves the frame as a PNG.
bool software_save_png(const DrawList *list, const char *real_path, Error *error);

// A renderer starts with kernels_fastest().
void software_use_kernels(SoftwareRenderer *renderer, const Kernels *kernels);
