// Where the program's own data is: share/understudy, beside the folder that holds the executable.
#pragma once

#include "base/memory.h"

// Such as "Default", "lualib" or "examples". The caller frees the path.
NEVER_NULL char *installed_path(const char *relative);
