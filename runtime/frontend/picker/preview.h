// The right half of a browser: a picture of an encounter, and what is known of it and its mod. Start from
// `Preview preview = {0};`.
#pragma once

#include "frontend/display/widgets.h"
#include "frontend/picker/description.h"
#include "frontend/picker/frontend.h"
#include "frontend/picker/preview_job.h"

// It holds what was shown last.
typedef struct Preview {
    char *path, *encounter;
    Description description;
    PreviewJob job;
    uint8_t *own_pixels; // of the mod's preview.png
    Bitmap bitmap;       // those, or else the job's; its pixels are NULL until there are some
    Image image;
} Preview;

// With no `encounter` it is of the whole mod. `note` is optional, and goes under the rest.
void preview_draw(Preview *preview, Frontend *frontend, const FoundMod *mod, const char *encounter,
                  const char *note);
// Words in the picture's place, with an optional name and path below.
void preview_draw_notice(Gui *gui, Color ink, const char *title, const char *text, const FoundMod *mod);
// Stops any work in the background, and leaves it as it started.
void preview_free(Preview *preview);
