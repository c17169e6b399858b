// The ways to copy pixels from memory to a window.
#pragma once

#include "base/memory.h"
#include "platform/glfw.h"
#include "platform/viewport.h"

// Each blitter defines this in its own way.
typedef struct BlitterState BlitterState;

typedef struct Blitter {
    BlitterState *(*create)(GLFWwindow *window);
    void (*destroy)(BlitterState *state);
    // Pixels of the form 0xAARRGGBB, the top row first. They keep their values as long as the size stays.
    uint32_t *(*canvas)(BlitterState *state, Size size);
    void (*show)(BlitterState *state);
} Blitter;

// For a window whose context, of any version, is current.
extern const Blitter opengl_blitter;

// The system's own, which needs no OpenGL; NULL under Wayland and macOS. Ask after glfwInit.
const Blitter *native_blitter(void);
