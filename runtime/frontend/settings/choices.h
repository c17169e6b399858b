// What the player last chose, kept in choices.json in the data folder. As with saves, a mod is known by its
// name. A failure to keep a choice is only a warning on the terminal.
#pragma once

#include "base/context.h"
#include "files/save_file.h"

typedef struct Choices {
    SaveFile file;
} Choices;

// With no `folder`, nothing is kept. After a failure there are no choices yet, and new ones can be made.
bool choices_load(Choices *choices, const char *folder, Error *error);
void choices_close(Choices *choices);

// These two give NULL before any choice. The text lasts until the next one.
const char *choices_last_path(Choices *choices);
const char *choices_encounter(Choices *choices, const char *mod_name);
void choices_note_battle(Choices *choices, const char *mod_path, const char *mod_name, const char *encounter);

// False if the mod's profile is left to be detected.
bool choices_profile(Choices *choices, const char *mod_name, Profile *profile);
// NULL goes back to detecting it.
void choices_set_profile(Choices *choices, const char *mod_name, const Profile *profile);
