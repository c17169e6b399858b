// Conventions of the user's system that differ from one system to the next.
#pragma once

#include "base/error.h"

// For what can be made again if it is deleted. It may not exist yet; NULL if the user has no home.
char *shell_cache_folder(void);

// Opens a folder in the file manager, without waiting for that to close.
bool shell_show_folder(const char *path, Error *error);

// libarchive converts names through the C library's locale. This makes the calling thread's UTF-8 until the
// result is given to shell_end_utf8.
void *shell_begin_utf8(void);
void shell_end_utf8(void *locale);
