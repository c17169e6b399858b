// Finding mods on the real disk. A mod is a folder, perhaps inside a zip, that has Lua/Encounters/*.lua.
#pragma once

#include "base/limit.h"

typedef struct FoundMod {
    char *name;
    char *path;        // for FilesOptions.mod; may run on into a zip, as in "pack.zip/Mods/Moth"
    char **encounters; // stb_ds array
    char *problem;     // why it cannot be played, or NULL
} FoundMod;

typedef struct ModList {
    FoundMod *mods; // stb_ds array, sorted by name
    char *defaults; // the Default folder of the CYF or Unitale install that was searched, or NULL
} ModList;

// Lists a folder of mods and zips, a whole install, or what one wrapper or zip holds.
ModList mods_find(const char *path);
void mods_free(ModList *list);

typedef enum ModStatus {
    MOD_FOUND,
    MOD_ABSENT,  // there is none, or there are several, which the error lists
    MOD_DAMAGED, // a zip that cannot be read, or is past a limit
} ModStatus;

// Says whether files_open would find exactly one mod at `path`. `limits` may be NULL.
ModStatus mod_locate(const char *path, const Limits *limits, Error *error);
