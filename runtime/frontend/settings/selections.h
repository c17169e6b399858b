// The mod and encounters that the player last selected, and the profile for each mod. They are kept in
// choices.json in the data folder. As with saves, a mod is known by its name. A failure to save is only a
// warning on the terminal.
#pragma once

#include "base/context.h"
#include "files/save_file.h"

typedef struct Selections {
    SaveFile file;
} Selections;

// With no `folder`, nothing is kept. After a failure it is empty, and can still be used.
bool selections_load(Selections *selections, const char *folder, Error *error);
void selections_close(Selections *selections);

// These two give NULL if nothing has been selected. The text lasts until the next change.
const char *selections_last_path(Selections *selections);
const char *selections_encounter(Selections *selections, const char *mod_name);
void selections_note_battle(Selections *selections, const char *mod_path, const char *mod_name,
                            const char *encounter);

// False if the mod's profile is left to be detected.
bool selections_profile(Selections *selections, const char *mod_name, Profile *profile);
// NULL goes back to detecting it.
void selections_set_profile(Selections *selections, const char *mod_name, const Profile *profile);

// Of the names in an archive, such as "CP932". NULL if none has been chosen.
const char *selections_encoding(Selections *selections, const char *archive_path);
void selections_set_encoding(Selections *selections, const char *archive_path, const char *encoding);
