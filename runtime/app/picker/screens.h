// The picker's lesser screens. Each returns when the player leaves it, or the stage is interrupted.
#pragma once

#include "app/picker/lobby.h"

void settings_screen_run(Gui *gui);
// The profile and saves of one mod.
void mod_screen_run(Lobby *lobby, const FoundMod *mod);
// One of the mod's encounters, or NULL if the player backs out.
const char *encounter_screen_run(Lobby *lobby, const FoundMod *mod);
