// What lasts from one battle to the next: the window, its menus, and the player's settings and data.
#pragma once

#include "files/mods.h"
#include "frontend/display/gui.h"
#include "frontend/settings/active_settings.h"
#include "frontend/settings/records.h"
#include "frontend/settings/selections.h"
#include "session/launch.h"

typedef struct FrontendOptions {
    Backend backend;
    const char *data_folder; // NULL for the usual one
    SessionSetup setup;      // for battles that the picker starts
    bool names_profile;      // so the player's selection does not apply
} FrontendOptions;

// It points into itself, so it must stay where it was opened.
typedef struct Frontend {
    FrontendOptions options;
    Display display;
    ActiveSettings settings;
    Gui gui;
    char *data_folder; // NULL if the user has no home
    Saves *saves;
    Selections selections;
    Records records;
    Error selections_error, records_error; // printed already, and waiting for a screen that can show them
} Frontend;

// Fails with no display, or no default pack.
bool frontend_open(Frontend *frontend, const FrontendOptions *options, Error *error);
void frontend_close(Frontend *frontend);

// How the picker starts that encounter: with the right default assets and profile. It borrows from `mod`.
SessionSetup frontend_setup(Frontend *frontend, const FoundMod *mod, const char *encounter);
// The encoding that has been chosen for the names in an archive, or NULL.
const char *frontend_encoding(Frontend *frontend, const char *real_path);

// Plays a launch with the player's keys, saves and settings, and under the profile that they chose for that
// mod unless the command line names one. Remembers the profile that they retry under.
ExitStatus frontend_play(Frontend *frontend, Launch *launch, const char *mod_name);
