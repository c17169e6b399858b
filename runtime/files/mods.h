// Finding mods on the real disk. A mod is a folder, perhaps inside an archive, that has Lua/Encounters/*.lua.
#pragma once

#include "base/limit.h"

typedef struct FoundMod {
    char *name;
    char *path;           // for FilesOptions.mod; may run on into a zip, as in "pack.zip/Mods/Moth"
    char **encounters;    // stb_ds array
    char *problem;        // why it cannot be played, or NULL
    char *defaults;       // the Default folder of the CYF or Unitale install that it lies in, or NULL
    char *legacy_archive; // the real path of its archive, if the names in that are not Unicode
    bool has_manifest;
} FoundMod;

typedef struct ModList {
    FoundMod *mods; // stb_ds array, sorted by name
} ModList;

// Lists a folder of mods and archives, a whole install, or what one wrapper or archive holds.
ModList mods_find(const char *path);
// The folder whose children mods_find lists: an install's Mods, or else `folder` itself. The caller frees it.
NEVER_NULL char *mods_folder_in(const char *folder);
void mods_free(ModList *list);
void found_mod_free(FoundMod *mod);

// The Default folder of the CYF or Unitale install that `path` is, or lies directly in, such as its program.
// The caller frees it.
char *mods_find_install(const char *path, Error *error);

typedef enum ModStatus {
    MOD_FOUND,
    MOD_ABSENT,  // there is none, or there are several, which the error lists
    MOD_DAMAGED, // an archive that cannot be read, or is past a limit
} ModStatus;

// Says whether files_open would find exactly one mod at `path`. `limits` may be NULL.
ModStatus mod_locate(const char *path, const Limits *limits, Error *error);
