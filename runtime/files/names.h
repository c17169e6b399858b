// The names that scripts could give to files, for suggesting and completing them. Each function adds to an
// stb_ds array, which the caller gives to strings_free. Names have '/' between folders, and no extension.
#pragma once

#include "files/files.h"

// Those under a folder such as "Sprites", in the mod and then in the defaults. `extensions` ends with NULL.
void files_add_names(Files *files, const char *folder, const char *const *extensions, char ***names);
// Understudy's own libraries, as "understudy/anim".
void files_add_library_names(Files *files, char ***names);
