// A screen that shows a long text, such as a README, and scrolls.
#pragma once

#include "frontend/display/gui.h"

// Returns when the player leaves.
void reader_run(Gui *gui, const char *title, const char *text);
