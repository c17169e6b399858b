// All that outlives a battle: RealGlobals (until the program ends), AlMightyGlobals (on disk, shared by all
// mods) and the files that one mod has written. The application keeps one Saves across its battles.
//
// A battle changes only memory. The application calls saves_tick after each frame and saves_flush when the
// battle ends; those write just what changed, so running copies do not undo each other's work.
#pragma once

#include "base/limit.h"
#include "base/value.h"

typedef struct Saves Saves;
typedef struct cJSON cJSON;

// With no `data_folder`, it starts empty and keeps nothing.
NEVER_NULL Saves *saves_create(const char *data_folder);
// Does not flush.
void saves_destroy(Saves *saves);

// False with no data folder, and between saves_import and saves_attach.
bool saves_use_disk(const Saves *saves);

// Readies the data of a mod for a new battle; files_open calls it. A damaged file is moved aside and
// reported, so the next attempt starts without it.
//
// A mod is known by its name, so its files follow it through moves, zips and updates. Under a name that has
// no files yet, it starts with a copy of those that the very same scripts wrote under another.
bool saves_load(Saves *saves, const char *mod_name, uint64_t scripts_hash, Error *error);

// Writes what has changed. After a failure, such as a full disk, the changes are still pending.
bool saves_flush(Saves *saves, Error *error);
// Flushes unless the last flush was so recent that a mod saving on every frame would be slowed.
bool saves_tick(Saves *saves, Error *error);

// Forgets the files that a mod has written, and the globals that it was the last to set.
bool saves_reset_mod(Saves *saves, const char *mod_name, Error *error);

// ---- Globals ----

typedef enum GlobalKind { GLOBAL_REAL, GLOBAL_ALMIGHTY } GlobalKind;

// A string lasts until the next change.
Value saves_global(Saves *saves, GlobalKind kind, const char *name);
// Takes a number, string, boolean or nil. Fails only past the limit on saved data.
bool saves_set_global(Saves *saves, GlobalKind kind, const char *name, Value value, const Limits *limits,
                      Error *error);
// The names that are set, in order. The caller gives the array to strings_free.
char **saves_global_names(const Saves *saves, GlobalKind kind);

// ---- Copies, for replays, rewinding and reloading ----

// Everything that a battle could read. Take it after files_open and before the first script runs.
NEVER_NULL cJSON *saves_export(const Saves *saves);
// Replaces everything with an export, before files_open. The disk is then neither read nor written until
// saves_attach. A bad export changes nothing.
bool saves_import(Saves *saves, const cJSON *exported, Error *error);
// Leaves the disk alone until saves_attach.
void saves_detach(Saves *saves);
// Goes back to using the disk, and brings it into line with memory.
bool saves_attach(Saves *saves, Error *error);
