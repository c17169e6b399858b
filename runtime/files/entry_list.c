#include "files/entry_list.h"

#include "base/containers.h"
#include "files/path.h"

enum { DEEPEST_FOLDER = 32 };

static void free_entry(PackedEntry *entry) {
    mem_free(entry->path);
    mem_free(entry->problem);
}

void entry_list_free(EntryList *list) {
    FOR_EACH (entry, list->entries) free_entry(entry);
    arrfree(list->entries);
    mem_free(list->legacy_name);
    *list = (EntryList){0};
}

char *entry_path_of(const char *name, bool is_folder) {
    ViewPath path;
    if (!path_resolve(&path, "", name) || !path.text[0]) return NULL;
    int depth = 0;
    for (const char *c = path.text; *c; c++) depth += *c == '/';
    is_folder |= path_has_extension(name, "/") || path_has_extension(name, "\\");
    return depth <= DEEPEST_FOLDER ? mem_format("%s%s", path.text + 1, is_folder ? "/" : "") : NULL;
}

static int compare_entries(const void *left, const void *right) {
    const PackedEntry *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : (a->offset < b->offset) - (a->offset > b->offset);
}

void entry_list_sort(EntryList *list) {
    if (!list->entries) return;
    arrsort(list->entries, compare_entries);
    size_t kept = 0;
    FOR_EACH (entry, list->entries) {
        if (kept > 0 && strcmp(entry->path, list->entries[kept - 1].path) == 0)
            free_entry(entry);
        else
            list->entries[kept++] = *entry;
    }
    arrsetlen(list->entries, kept);
}

// The number of entries whose paths sort before this one.
static size_t count_before(const EntryList *list, const char *path) {
    size_t low = 0, high = arrlenu(list->entries);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(list->entries[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const PackedEntry *entry_list_find(const EntryList *list, const char *path) {
    size_t at = count_before(list, path);
    return at < arrlenu(list->entries) && strcmp(list->entries[at].path, path) == 0 ? &list->entries[at]
                                                                                    : NULL;
}

// Many archives have no entries for their folders, which show only in the paths of what they hold.
static void list_first_name(FolderEntry **listing, const char *path) {
    size_t length = strcspn(path, "/");
    const char *previous = *listing ? arrlast(*listing).name : "";
    if (length == 0 || (strncmp(previous, path, length) == 0 && !previous[length])) return;
    arrput(*listing,
           ((FolderEntry){mem_substring(path, length), path[length] ? PATH_FOLDER : PATH_FILE, false}));
}

FolderEntry *entry_list_folder(const EntryList *list, const char *folder) {
    char *prefix = mem_format("%s%s", folder, folder[0] ? "/" : "");
    size_t length = strlen(prefix);
    FolderEntry *listing = NULL;
    for (size_t i = count_before(list, prefix); i < arrlenu(list->entries); i++) {
        if (strncmp(list->entries[i].path, prefix, length) != 0) break;
        list_first_name(&listing, list->entries[i].path + length);
    }
    mem_free(prefix);
    return listing;
}
