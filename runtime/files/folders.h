// The folders on the way to a script's path.
#pragma once

#include "files/files.h"

// Fails only if they are missing and could be made. A path that is wrong in another way is left for whatever
// is done with it next to report.
bool folders_exist_for(Files *files, const char *path, Error *error);
// Makes those that are missing, in the overlay.
bool folders_make_for(Files *files, const char *path, Error *error);
