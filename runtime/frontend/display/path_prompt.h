// Asks for a file or folder, which the player drops on the window, pastes or types.
#pragma once

#include "frontend/display/gui.h"

// The caller frees the path, which is empty if the player wants none. NULL if they back out.
char *path_prompt_run(Gui *gui, const char *title, const char *message, const char *initial);
