// The picker's other screens. Each returns when the player leaves it, or the display is interrupted.
#pragma once

#include "frontend/picker/frontend.h"

// One mod's profile, saves, records, README and the encoding of its names.
void mod_screen_run(Frontend *frontend, const FoundMod *mod);
// One of the mod's encounters, or NULL if the player backs out.
const char *encounter_screen_run(Frontend *frontend, const FoundMod *mod);
