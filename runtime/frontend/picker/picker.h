// The screen on which a player chooses a mod, and to which each battle returns.
#pragma once

#include "frontend/picker/frontend.h"

// Lists the mods in `folder`, or with NULL the user's own and the examples. Whatever has been dropped on the
// window plays. Returns when the player quits.
void picker_run(Frontend *frontend, const char *folder);
