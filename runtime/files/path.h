// Paths and names as text. Nothing here touches a disk.
#pragma once

#include "base/utf8.h"

// In bytes, for a path in a mod's view. It also bounds how deep folders go, and so every walk's recursion.
enum { LONGEST_VIEW_PATH = 600 };

typedef struct ViewPath {
    char text[LONGEST_VIEW_PATH + 1]; // "/a/b", or "" for the root
} ViewPath;

// Follows `path` from `base`, itself in that form. Either slash separates, and any at the start is ignored.
// False if the way leads above the root or grows too long.
bool path_resolve(ViewPath *out, const char *base, const char *path);
// Whether it begins with /Mods/ or /Default/, in either kind of slash.
bool path_is_absolute(const char *path);
// What follows `folder` and a slash in `path`, ignoring ASCII case; NULL if it does not begin so.
const char *path_after(const char *path, const char *folder);

// What follows the last '/'.
NEVER_NULL const char *path_name(const char *path);
// What comes before it; empty if there is none. The caller frees it.
NEVER_NULL char *path_folder(const char *path);
// Ignores ASCII case. `extension` includes its dot.
bool path_has_extension(const char *path, const char *extension);
// The extension of a kind of archive that the path ends in, such as ".tar.gz"; or NULL.
const char *path_archive_extension(const char *path);
// "a/b", or just one of them if the other is empty. The caller frees it.
NEVER_NULL char *path_join(const char *folder, const char *name);
// A name that a file may have on every system, as near to the text as can be. The caller frees it.
NEVER_NULL char *path_safe_name(const char *text);

// Adds a form that is equal for names that differ only in case or in how accents are composed (macOS stores
// them apart). It is upper case, so that it sorts as Windows lists a folder.
void path_fold(Buffer *out, const char *name, size_t length);
// Adds a name from a disk as UTF-8. One that is not UTF-8 is in code page 437, as unzip leaves it.
void path_decode(Buffer *out, const char *name, size_t length);

// What archivers, file managers and git leave among a mod's files.
bool path_is_ignored(const char *name);
