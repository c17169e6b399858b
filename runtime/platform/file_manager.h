// The system's file manager, such as Explorer.
#pragma once

#include "base/error.h"

// Opens a folder in it, without waiting for it to close.
bool file_manager_show(const char *path, Error *error);
