// All that a player has between battles: the window and its menus, their saves, and what they last chose.
#pragma once

#include "app/cli/launch.h"
#include "app/picker/gui.h"
#include "app/settings/choices.h"
#include "files/mods.h"

// How any command opens the window: --renderer.
extern const Option window_options[];

// It points into itself, so it must stay where it was opened.
typedef struct Lobby {
    const Arguments *arguments;
    Stage stage;
    Gui gui;
    char *data_folder; // NULL if the user has no home
    Saves *saves;
    Choices choices;
    Error trouble; // with the choices, as Stage has for the settings
} Lobby;

// Fails with no display, or no default pack.
bool lobby_open(Lobby *lobby, const Arguments *arguments, Error *error);
void lobby_close(Lobby *lobby);

// Plays a launch with the player's keys, saves and settings, and under the profile that they chose for that
// mod unless the command line names one. Remembers the profile that they retry under.
ExitStatus lobby_perform(Lobby *lobby, Launch *launch, const char *mod_name);
