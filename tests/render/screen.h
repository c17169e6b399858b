// What the X server is really showing. It has a file to itself because Xlib takes the name Window.
#pragma once

#include "render/frame.h"

// From the screen's top-left corner.
void screen_read(Frame *frame, int left, int top, int width, int height);

// Mesa's driver never frees a few globals, which look like leaks once the last window has unloaded it.
void screen_keep_driver_loaded(void);
