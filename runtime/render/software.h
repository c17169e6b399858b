// Draws without a display or OpenGL. For a screenshot:
//
//     SoftwareRenderer *renderer = software_create();
//     const Frame *frame = software_draw(renderer, &list, NULL);
//     png_save(path, frame->pixels, frame->width, frame->height, &error);
//     software_destroy(renderer);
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

// A renderer starts with kernels_fastest().
void software_use_kernels(SoftwareRenderer *renderer, const Kernels *kernels);
