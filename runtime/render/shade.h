// Effects, in software.
#pragma once

#include "render/effect.h"
#include "render/kernels.h"

// Like the sample kernel, but through an effect. Returns the tint that is still to be applied.
Pixel shade_patch(Pixel *out, const Stroke *stroke, const Effect *effect, Texels texels, Box patch);
