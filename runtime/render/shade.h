// The built-in shaders, in software.
#pragma once

#include "render/kernels.h"
#include "render/shader_formula.h"

// Like the sample kernel, but through a formula. Returns the tint that is still to be applied.
Pixel shade_patch(Pixel *out, const RasterQuad *raster, const ShaderFormula *formula, Texels texels,
                  Box patch);
