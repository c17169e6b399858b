// Mods, zips and views in the running test's folder. Paths are relative to it.
#pragma once

#include "files/files.h"
#include "files/saves.h"
#include "support/test.h"

// Gives a folder one encounter, "main", whose script is a comment that names the folder.
void write_mod(const char *folder);
// The arguments are names and contents in turn, then NULL.
void write_zip(const char *path, ...);
// Replaces the first run of bytes in a file that equals `from`.
void patch_file(const char *path, const void *from, const void *to, size_t length);

// With the folders "Default" and "lualib", if the test has made them. `saves` may be NULL.
Files *try_view(const char *mod, Saves *saves, Error *error);
Files *open_view(const char *mod, Saves *saves);

// Writes as a script would.
void mod_writes(Files *files, const char *path, const char *text);

// `wanted` is NULL for no file.
#define assert_holds(files, file, wanted) check_contents(files, file, wanted, __FILE__, __LINE__)
#define assert_path_holds(files, path, wanted) assert_holds(files, files_find(files, path), wanted)
void check_contents(Files *files, const File *file, const char *wanted, const char *source, int line);

// Compares with the names joined by commas, and frees them.
#define assert_names(names, wanted) check_names(names, wanted, __FILE__, __LINE__)
void check_names(char **names, const char *wanted, const char *source, int line);
