// Sets OpenGL's blending, depth test and culling as a pass of a mod's shader asks.
#pragma once

#include "render/mod_draw.h"
#include "shaders/mod_shader.h"

void pass_state_use_culling(const ShaderPass *pass, const ModDraw *draw);
// All three.
void pass_state_use(const ShaderPass *pass, const ModDraw *draw);
