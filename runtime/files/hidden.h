// Messages for a shipped file that saved data hides. Mods of one name share their saved data, so the cause
// may be a mod that the user has long forgotten. Each message says how to undo it.
#pragma once

#include "files/files.h"

// For a full path that was not found. Returns whether it is hidden, and then adds that to the error.
bool files_explain_hidden(Files *files, const char *path, Error *error);
// False if saved data has replaced the file.
bool files_is_as_shipped(const Files *files, const File *file, Error *error);
