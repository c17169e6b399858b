// The nearest existing name to a missing file's. Mods probe for files by the thousand, so this follows the
// wanted path, or the nearest folders to it, instead of looking everywhere.
#pragma once

#include "files/view.h"

// Appends to `error`. Any of the `places` may be NULL. Only files with one of the NULL-terminated
// `extensions` are offered, and without it.
void suggest_file(Tree *tree, Entry *const *places, size_t place_count, const char *wanted,
                  const char *const *extensions, Error *error);
