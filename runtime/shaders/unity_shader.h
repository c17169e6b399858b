// Turns a Shader object of a Unity bundle into a ModShader.
#pragma once

#include "base/region.h"
#include "shaders/mod_shader.h"
#include "shaders/unity_file.h"

// Fills in the properties and the passes, from `region`.
bool unity_shader_read(UnityField object, Region *region, ModShader *shader, Error *error);
