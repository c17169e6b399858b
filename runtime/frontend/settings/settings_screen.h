// The screen on which the player changes settings and rebinds keys.
#pragma once

#include "frontend/display/gui.h"
#include "frontend/settings/active_settings.h"

void settings_screen_run(Gui *gui, ActiveSettings *settings);
