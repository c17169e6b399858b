// All that a player has between battles: the window and its menus, their saves, and what they last chose.
#pragma once

#include "files/mods.h"
#include "frontend/display/gui.h"
#include "frontend/settings/choices.h"
#include "session/launch.h"

typedef struct FrontendOptions {
    Backend backend;
    const char *data_folder; // NULL for the usual one
    SessionSetup setup;      // for battles that the picker starts
    bool names_profile;      // so the player's remembered choice does not apply
} FrontendOptions;

// It points into itself, so it must stay where it was opened.
typedef struct Frontend {
    FrontendOptions options;
    Display display;
    Gui gui;
    char *data_folder; // NULL if the user has no home
    Saves *saves;
    Choices choices;
    Error trouble; // with the choices, as Display has for the settings
} Frontend;

// Fails with no display, or no default pack.
bool frontend_open(Frontend *frontend, const FrontendOptions *options, Error *error);
void frontend_close(Frontend *frontend);

// Plays a launch with the player's keys, saves and settings, and under the profile that they chose for that
// mod unless the command line names one. Remembers the profile that they retry under.
ExitStatus frontend_play(Frontend *frontend, Launch *launch, const char *mod_name);
