// Misc's folder functions. Paths are a script's: relative to the mod, or absolute in its view. A path is in
// the defaults only when the mod lacks its parent folder and they have it. Changes go to the overlay.
#pragma once

#include "files/files.h"

bool disk_file_exists(Files *files, const char *path);
bool disk_folder_exists(Files *files, const char *path);
// Sets `*names` to those of the files, or else of the folders. The caller gives it to strings_free.
bool disk_list(Files *files, const char *path, bool folders, char ***names, Error *error);

// These two say whether they did anything; `error` is set only where CYF raises one.
bool disk_make_folder(Files *files, const char *path, Error *error);
bool disk_move_folder(Files *files, const char *from, const char *to, Error *error);
// Without `force`, only if it is empty.
void disk_remove_folder(Files *files, const char *path, bool force);
