// An index of files that ignores letter case. A folder may merge several real ones, from several volumes,
// and is listed only when something first looks into it. Start from `Tree tree = {0};`.
#pragma once

#include "files/files.h"
#include "files/volume.h"

typedef struct Entry Entry;

typedef struct Source {
    Volume *volume;
    const char *path;
    struct Source *next; // in order of precedence; a file has only one
} Source;

// A File that leads back to its entry.
typedef struct EntryFile {
    File file;
    Entry *entry;
} EntryFile;

struct Entry {
    const char *name, *key; // the key is the folded name
    Entry *parent;
    PathKind shipped_kind;
    PathKind kind; // after the mod's writes: PATH_MISSING once it is deleted
    Source *sources;

    bool is_listed;
    Entry **children; // by key; use tree_children

    EntryFile shipped;       // a folder's has its paths too
    EntryFile written;       // stands in for it once written.file.is_written
    struct SharedText *text; // of the file objects that opened its present contents; see lines.h
};

typedef struct Tree {
    Region region;
    Entry **entries; // every one
} Tree;

// A folder with no parent, and as yet no sources.
NEVER_NULL Entry *tree_add_root(Tree *tree, const char *path);
void tree_add_source(Tree *tree, Entry *folder, Volume *volume, const char *path);
void tree_free(Tree *tree);

// Lists again each folder that has been listed, from this one down.
void tree_refresh(Tree *tree, Entry *folder);

// An stb_ds array, which includes the deleted.
Entry **tree_children(Tree *tree, Entry *folder);
// The child of that name, even if deleted; or NULL.
Entry *tree_child(Tree *tree, Entry *folder, const char *name, size_t length);
// Where a child of that name is among the children, or would be.
size_t tree_place(Tree *tree, Entry *folder, const char *name, size_t length);
// As tree_child, but adds one of PATH_MISSING if there is none.
NEVER_NULL Entry *tree_ensure_child(Tree *tree, Entry *folder, const char *name, size_t length);
// Follows a path of plain names and '/'. NULL unless every step exists. `folder` may be NULL.
Entry *tree_find(Tree *tree, Entry *folder, const char *path);

static inline bool entry_is(const Entry *entry, PathKind kind) {
    return entry && entry->kind == kind;
}

// A folder is within itself.
static inline bool entry_is_within(const Entry *entry, const Entry *folder) {
    while (entry && entry != folder) entry = entry->parent;
    return entry != NULL;
}
