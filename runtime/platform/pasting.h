// Commands that are printed for the user to paste. Whatever a file is called, its name stays one word, and
// no part of it is run or expanded.
#pragma once

#include "base/buffer.h"

// Adds a command for this system's shells. Each "{}" in `pattern` stands for the next of `paths`.
void pasting_add_command(Buffer *out, const char *pattern, const char *const *paths);

// The same for Windows. Where its two shells need different quotes, it adds a labelled line for each.
void pasting_add_windows_command(Buffer *out, const char *pattern, const char *const *paths);
