// The settings that are in effect in a window: loads them, opens the display by them, and saves changes.
#pragma once

#include "frontend/display/display.h"
#include "frontend/settings/settings.h"

// It is registered with the display, so it must stay where it was opened.
typedef struct ActiveSettings {
    Settings values;
    SettingsFile file;
    Error file_error; // printed already, and waiting for a screen that can show it
    Display *display;
} ActiveSettings;

bool active_settings_open(ActiveSettings *settings, Display *display, Backend backend, Error *error);
// Closes the display too.
void active_settings_close(ActiveSettings *settings);
// Puts a change of `values` into effect, and saves it.
void active_settings_apply(ActiveSettings *settings);
