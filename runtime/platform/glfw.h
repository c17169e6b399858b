// GLFW, without the OpenGL declarations that would clash with epoxy's.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
