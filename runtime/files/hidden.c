#include "files/hidden.h"

#include "files/view.h"

static bool blame_saved_data(const Files *files, const char *verb, Error *error) {
    return error_append(error,
                        "hidden by saved data: this mod, or another named \"%s\", %s it. To undo that, "
                        "choose the mod in Understudy's list, then Manage, then Reset saves",
                        files_mod_name(files), verb);
}

bool files_explain_hidden(Files *files, const char *path, Error *error) {
    ViewPath resolved;
    if (!path_resolve(&resolved, "", path)) return false;
    Entry *entry = files->root;
    for (const char *rest = resolved.text; entry && *rest++; rest += strcspn(rest, "/"))
        entry = tree_child(&files->tree, entry, rest, strcspn(rest, "/"));
    if (!entry || entry->shipped_kind == PATH_MISSING || entry->kind == entry->shipped_kind) return false;
    error_append(error, "; %s is there, but ", entry->shipped.file.short_path);
    blame_saved_data(files, "deleted or moved", error);
    return true;
}

bool files_is_as_shipped(const Files *files, const File *file, Error *error) {
    if (!file->is_written || file_entry(file)->shipped_kind != PATH_FILE) return true;
    error_set(error, "the mod's own %s is ", file->short_path);
    return blame_saved_data(files, "rewrote", error);
}
