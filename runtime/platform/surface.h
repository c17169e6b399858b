// Getting a picture into the window, for the presenter.
#pragma once

#include "platform/window.h"

// False only when OpenGL is sure to be emulated. Loading the emulator to ask it would be most of start-up.
bool surface_may_be_accelerated(void);

// Whether the window was uncovered or resized since the last call, and so needs its picture again.
bool surface_take_damage(Window *window);

// For the two kinds of pixel surface: shows RGBA of the window's picture size, the top row first.
void surface_show_pixels(Window *window, const uint8_t *pixels);
// For SURFACE_OPENGL: shows what has been drawn.
void surface_swap(Window *window);
