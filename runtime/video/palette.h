// Chooses few colours to stand for many. If they are few already, each stays exactly as it is.
//
// giflib's own quantizer drops three bits of every colour, and libimagequant is under the GPL.
#pragma once

#include "render/pixel.h"

enum { PALETTE_SIZE = 255 }; // which leaves a GIF an index for transparency

typedef struct Palette Palette;

NEVER_NULL Palette *palette_create(void);
void palette_destroy(Palette *palette);

// Add every pixel of a picture, choose, look the pixels up, and then clear for the next picture.
void palette_add(Palette *palette, Pixel pixel);
// Returns how many colours it gave.
int palette_choose(Palette *palette, Pixel chosen[PALETTE_SIZE]);
uint8_t palette_index(const Palette *palette, Pixel pixel);
void palette_clear(Palette *palette);
