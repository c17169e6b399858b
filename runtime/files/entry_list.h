// The files of an archive, by path. Start from `EntryList list = {0};`.
#pragma once

#include "platform/os.h"

enum { MOST_ARCHIVE_ENTRIES = 0xFFFE };

typedef struct PackedEntry {
    char *path;    // UTF-8, like "a/b.png"; a folder's ends in '/'
    char *problem; // why it cannot be read, or NULL
    int64_t size;
    int64_t offset; // in the cache's file, or for a zip that is read in place, in the zip
    uint32_t crc;   // these two are only for the latter
    bool is_deflated;
} PackedEntry;

typedef struct EntryList {
    PackedEntry *entries; // stb_ds array
    int64_t total_size;
    char *legacy_name; // one of the names that were not Unicode, as it was decoded; or NULL
} EntryList;

void entry_list_free(EntryList *list);

// A name from an archive as a PackedEntry's path. NULL if it leads outside, or nothing could use it.
char *entry_path_of(const char *name, bool is_folder);

// Of two with one path it keeps the one at the later offset, which is what unpacking would leave.
void entry_list_sort(EntryList *list);
// These two need a sorted list. NULL if there is none.
const PackedEntry *entry_list_find(const EntryList *list, const char *path);
// As os_list_folder. `folder` is "" for the top.
FolderEntry *entry_list_folder(const EntryList *list, const char *folder);
