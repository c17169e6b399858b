// The picker's other screens. Each returns when the player leaves it, or the display is interrupted.
#pragma once

#include "frontend/picker/frontend.h"

// The profile and saves of one mod.
void mod_screen_run(Frontend *frontend, const FoundMod *mod);
// One of the mod's encounters, or NULL if the player backs out.
const char *encounter_screen_run(Frontend *frontend, const FoundMod *mod);
