// The screens on which the player changes settings and rebinds keys. Each returns when the player leaves it.
#pragma once

#include "frontend/display/gui.h"
#include "frontend/settings/active_settings.h"

void settings_screen_run(Gui *gui, ActiveSettings *settings);
void controls_screen_run(Gui *gui, ActiveSettings *settings);
