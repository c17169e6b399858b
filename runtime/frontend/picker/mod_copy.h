// Copies a mod into the mods folder.
#pragma once

#include "base/error.h"

// Told how much is done, from 0 to 1. False cancels.
typedef bool CopyProgress(void *user, double fraction);

// The mod's folder, or the archive that it is in. The caller frees it.
NEVER_NULL char *mod_container(const char *mod_path);
// Copies that, and replaces nothing. A failure leaves nothing behind.
// Gives the path that the mod has there, which the caller frees.
char *mod_copy(const char *mod_path, const char *folder, CopyProgress *progress, void *user, Error *error);
