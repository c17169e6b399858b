// The inside of a Files, shared by the sources of this module.
#pragma once

#include "files/mod_search.h"
#include "files/path.h"
#include "files/store.h"

#define DEFAULT_FOLDER "/Default"

struct Files {
    Limits limits;
    Profile profile;

    ModSearch search;        // holds the mod's volume
    ModSearch user_defaults; // likewise
    Volume **volumes;        // the others
    Tree tree;
    Entry *root, *mod, *defaults;
    Entry *lualib; // outside the view

    Saves *own_saves; // if none was given
    Store *overlay;
    int64_t line_bytes; // held by open file objects

    const Clock *clock; // NULL unless uses are tracked; see changes.h
    struct {
        uint64_t key;
        int value;
    } * uses; // stb_ds map, to the first frame
    int uses_full_at;
};

typedef enum UseKind { USE_LOOKUP, USE_LISTING } UseKind;

void view_note_use(Files *files, const char *path, UseKind kind);

// The file or folder at a resolved path, or NULL.
static inline Entry *view_find(Files *files, const ViewPath *path) {
    view_note_use(files, path->text, USE_LOOKUP);
    return tree_find(&files->tree, files->root, path->text);
}

// Whether it is the mod's folder or the defaults', or lies in one.
static inline bool view_is_within(const Files *files, const Entry *entry) {
    return entry_is_within(entry, files->mod) || entry_is_within(entry, files->defaults);
}

// The folder that holds, or would hold, a path; or NULL.
Entry *view_parent(Files *files, const ViewPath *path);

// Resolves a script's path, which is relative to the mod unless absolute.
bool view_resolve(const Files *files, const char *path, ViewPath *place, Error *error);
// Likewise, but in the defaults if only they have its parent folder.
bool view_place(Files *files, const char *path, ViewPath *place, Error *error);

// NULL unless it is a file.
static inline const File *entry_file(const Entry *entry) {
    if (!entry_is(entry, PATH_FILE)) return NULL;
    return entry->written.file.is_written ? &entry->written.file : &entry->shipped.file;
}

static inline Entry *file_entry(const File *file) {
    return ((const EntryFile *)file)->entry;
}
