// Where the program's own files are. An installation's root is the folder that holds share/understudy: the
// executable's own on Windows, and the parent of bin elsewhere.
#pragma once

#include "files/files.h"

#define INSTALLED_SHARE "share/understudy"
#define INSTALLED_GAME "game" // in that folder; it holds a standalone game's mod

// The caller frees the path.
NEVER_NULL char *installed_root(void);
// Whether `pack --standalone` made this installation.
bool installed_as_game(void);
// Such as "Default", "lualib" or "examples". The caller frees the path.
NEVER_NULL char *installed_path(const char *relative);
// The Mods folder that a download has in its root, or NULL if there is none. The caller frees the path.
char *installed_mods_folder(void);
// A view of a mod outside any battle, with the installed defaults and libraries. `user_defaults` may be NULL.
Files *installed_view(const char *mod, const char *user_defaults, const Limits *limits, Error *error);
