#include "frontend/picker/mod_copy.h"

#include "base/containers.h"
#include "files/path.h"
#include "platform/os.h"

// Lists what is to be copied, each folder before what it holds, by paths within `root`. Links are left out,
// as a mod cannot see them.
static void list_tree(const char *root, const char *path, char ***paths) {
    arrput(*paths, mem_string(path));
    char *real_path = path_join(root, path);
    FolderEntry *listing = os_list_folder(real_path);
    FOR_EACH (entry, listing) {
        if (entry->is_link || entry->kind == PATH_MISSING || path_is_ignored(entry->name)) continue;
        char *child = path_join(path, entry->name);
        list_tree(root, child, paths);
        mem_free(child);
    }
    os_free_listing(listing);
    mem_free(real_path);
}

static bool copy_one(const char *from_root, const char *to_root, const char *path, Error *error) {
    char *from = path_join(from_root, path), *to = path_join(to_root, path);
    Buffer bytes = {0};
    bool ok = os_path_info(from).kind == PATH_FOLDER
                  ? os_make_folder(to, error)
                  : os_read_file(from, &bytes, error) &&
                        os_write_file(to, buffer_text(&bytes), bytes.length, error);
    buffer_free(&bytes);
    mem_free(from);
    mem_free(to);
    return ok;
}

static void remove_copies(const char *root, char **paths) {
    for (ptrdiff_t i = arrlen(paths) - 1; i >= 0; i--) {
        char *path = path_join(root, paths[i]);
        os_remove(path, NULL);
        mem_free(path);
    }
}

// The copy has a hidden name until it is whole, so that half a mod is never listed.
static bool copy_tree(const char *from, const char *to, CopyProgress *progress, void *user, Error *error) {
    char *folder = path_folder(to),
         *partial = mem_format("%s/.adding-%.0f", folder, os_unix_seconds() * 1000);
    char **paths = NULL;
    list_tree(from, "", &paths);
    bool ok = os_make_folder(folder, error);
    for (ptrdiff_t i = 0; ok && i < arrlen(paths); i++)
        ok = (progress(user, (double)i / (double)arrlen(paths)) ||
              error_set(error, "copying was cancelled")) &&
             copy_one(from, partial, paths[i], error);
    ok = ok && os_rename(partial, to, error);
    if (!ok) remove_copies(partial, paths);
    strings_free(paths);
    mem_free(partial);
    mem_free(folder);
    return ok;
}

char *mod_container(const char *mod_path) {
    char *path = mem_string(mod_path);
    while (os_path_info(path).kind == PATH_MISSING && strrchr(path, '/')) *strrchr(path, '/') = '\0';
    return path;
}

char *mod_copy(const char *mod_path, const char *folder, CopyProgress *progress, void *user, Error *error) {
    char *source = mod_container(mod_path), *result = NULL;
    const char *inner = mod_path + strlen(source);
    char *copy = path_join(folder, path_name(source));
    if (inner[0] && os_path_info(source).kind != PATH_FILE)
        error_set(error, "%s is no longer there", mod_path);
    else if (os_path_info(copy).kind != PATH_MISSING)
        error_set(error, "%s is there already, and has been left as it is", copy);
    else if (copy_tree(source, copy, progress, user, error))
        result = mem_format("%s%s", copy, inner);
    mem_free(copy);
    mem_free(source);
    return result;
}
