// The part of os.h that is the same on every system.
#include "platform/os_internal.h"

#include "base/containers.h"

#include <string.h>

enum { READ_SIZE = 64 * 1024 };

static int compare_names(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

FolderEntry *os_list_folder(const char *path) {
    FolderEntry *entries = os_list_unsorted(path);
    arrsort(entries, compare_names);
    return entries;
}

void os_free_listing(FolderEntry *entries) {
    FOR_EACH (entry, entries) mem_free(entry->name);
    arrfree(entries);
}

// Only the last step can fail: a parent that could not be made shows up there.
bool os_make_folder(const char *path, Error *error) {
    if (os_path_info(path).kind == PATH_FOLDER) return true;
    char *parent = mem_string(path);
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        os_make_one_folder(parent, NULL);
        *slash = '/';
    }
    mem_free(parent);
    return os_make_one_folder(path, error);
}

bool os_make_folder_for(const char *path, Error *error) {
    const char *slash = strrchr(path, '/');
    if (!slash) return true;
    char *folder = mem_substring(path, (size_t)(slash + 1 - path));
    bool ok = os_make_folder(folder, error);
    mem_free(folder);
    return ok;
}

bool os_read_file(const char *path, Buffer *out, Error *error) {
    OsFile *file = os_open(path, error);
    if (!file) return false;
    size_t start = out->length;
    int64_t count;
    do {
        size_t end = out->length;
        count = os_read_at(file, (int64_t)(end - start), buffer_extend(out, READ_SIZE), READ_SIZE);
        buffer_truncate(out, count < 0 ? start : end + (size_t)count);
    } while (count == READ_SIZE);
    if (count < 0) os_fail(error, "read", path);
    os_close(file);
    return count >= 0;
}

bool os_write_with_folders(const char *path, const Buffer *contents, Error *error) {
    return os_make_folder_for(path, error) &&
           os_write_file(path, buffer_text(contents), contents->length, error);
}

char *os_executable_folder(void) {
    char *path = os_executable_path();
    if (path) *strrchr(path, '/') = '\0';
    return path;
}
