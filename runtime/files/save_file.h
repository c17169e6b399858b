// A store that is kept on disk, as {"version": 1, "values": {...}}. Each access holds the folder's lock, and
// a write first rereads the file, so that it changes only what this process has changed.
#pragma once

#include "files/store.h"

enum { SAVE_VERSION = 1 };

typedef struct SaveFile {
    Store store;
    char *path;     // NULL if it is kept nowhere
    bool is_loaded; // the store has started from what the file held
} SaveFile;

// Changes that are still pending stay. A damaged file is renamed, reported, and taken as empty.
bool save_file_load(SaveFile *file, Error *error);
// Does nothing if there are no changes.
bool save_file_flush(SaveFile *file, Error *error);
// Makes the file hold exactly what the store does.
bool save_file_replace(SaveFile *file, Error *error);
void save_file_free(SaveFile *file);

// The `version` member of a stored object, or 0.
int save_version_of(const cJSON *json);
