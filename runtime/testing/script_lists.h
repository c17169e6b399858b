// Lists a mod's scripts.
#pragma once

#include "files/files.h"

// The .lua files in a folder of the mod and below it. The caller arrfrees the array.
const File **scripts_under(Files *files, const char *folder);
