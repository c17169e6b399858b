// Damps full-screen flashes, by shading the picture whenever it brightens quickly. It looks only at the draw
// list, so it works with either back end, whatever a flash is made of. Start from `Flashes flashes = {0};`.
#pragma once

#include "render/software.h"

typedef struct Flashes {
    float level[3]; // the mean of each colour that the eye has been allowed to get used to
    SoftwareRenderer *renderer;
    DrawItem *items; // these two are stb_ds arrays, of the picture in miniature
    DrawMask *masks;
} Flashes;

// Call it for each frame that is shown. Gives the opacity of the black to lay over it.
float flashes_shade(Flashes *flashes, const DrawList *picture);
void flashes_free(Flashes *flashes);
