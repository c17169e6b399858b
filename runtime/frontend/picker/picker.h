// The screen on which a player chooses a mod, and to which each battle returns.
#pragma once

#include "frontend/picker/frontend.h"

// Lists the mods at `path`, or with NULL the user's own and the examples. A path that is one mod plays at
// once, as does whatever is dropped on the window. Returns when the player quits.
void picker_run(Frontend *frontend, const char *path);
