// Where the program's own files are. An installation's root is the folder that holds share/understudy: the
// executable's own on Windows, and the parent of bin elsewhere.
#pragma once

#include "base/memory.h"

// Such as "Default", "lualib" or "examples". The caller frees the path.
NEVER_NULL char *installed_path(const char *relative);
// The Mods folder that a download has in its root, or NULL if there is none. The caller frees the path.
char *installed_mods_folder(void);
