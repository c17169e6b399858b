#include "files/disk.h"

#include "base/containers.h"
#include "files/overlay.h"

static Entry *find(Files *files, const char *path) {
    ViewPath place;
    return view_place(files, path, &place, NULL) ? view_find(files, &place) : NULL;
}

bool disk_file_exists(Files *files, const char *path) {
    return entry_is(find(files, path), PATH_FILE);
}

bool disk_folder_exists(Files *files, const char *path) {
    return entry_is(find(files, path), PATH_FOLDER);
}

// Mods cut their own folder's name out of this.
static bool refuse_listing(Files *files, const char *path, Error *error) {
    ViewPath place;
    return view_place(files, path, &place, error) &&
           error_set(error, "Invalid path: \"%s\" cannot be listed, as there is no such folder", place.text);
}

bool disk_list(Files *files, const char *path, bool folders, char ***names, Error *error) {
    Entry *folder = find(files, path);
    *names = NULL;
    if (!entry_is(folder, PATH_FOLDER)) return refuse_listing(files, path, error);
    view_note_use(files, folder->shipped.file.path, USE_LISTING);
    Entry **children = tree_children(&files->tree, folder);
    FOR_EACH (child, children)
        if (entry_is(*child, folders ? PATH_FOLDER : PATH_FILE)) arrput(*names, mem_string((*child)->name));
    return true;
}

bool disk_make_folder(Files *files, const char *path, Error *error) {
    ViewPath place;
    return !disk_folder_exists(files, path) && view_place(files, path, &place, error) &&
           overlay_make_folder(files, &place, error);
}

static bool copy_children(Files *files, Entry *folder, const ViewPath *to, Error *error) {
    view_note_use(files, folder->shipped.file.path, USE_LISTING);
    Entry **children = tree_children(&files->tree, folder);
    FOR_EACH (child, children) {
        ViewPath target;
        if (!path_resolve(&target, to->text, (*child)->name))
            return error_set(error, "cannot move %s: its path would be too long", (*child)->name);
        view_note_use(files, (*child)->shipped.file.path, USE_LOOKUP);
        if (entry_is(*child, PATH_FILE) && !overlay_copy(files, entry_file(*child), &target, error))
            return false;
        if (!entry_is(*child, PATH_FOLDER)) continue;
        if (!overlay_make_folder(files, &target, error) || !copy_children(files, *child, &target, error))
            return false;
    }
    return true;
}

// It is copied and then removed, so that a failure can leave everything as it was.
bool disk_move_folder(Files *files, const char *from, const char *to, Error *error) {
    Entry *source = find(files, from);
    if (!entry_is(source, PATH_FOLDER) || !overlay_covers(files, source) || disk_folder_exists(files, to))
        return false;
    ViewPath place;
    if (!view_place(files, to, &place, error) || !overlay_make_folder(files, &place, error)) return false;
    Entry *target = view_find(files, &place);
    bool ok = entry_is_within(target, source) ? error_set(error, "cannot move \"%s\" into itself", from)
                                              : copy_children(files, source, &place, error);
    overlay_remove(files, ok ? source : target);
    return ok;
}

static bool is_empty(Files *files, Entry *folder) {
    Entry **children = tree_children(&files->tree, folder);
    FOR_EACH (child, children)
        if (!entry_is(*child, PATH_MISSING)) return false;
    return true;
}

void disk_remove_folder(Files *files, const char *path, bool force) {
    Entry *folder = find(files, path);
    if (entry_is(folder, PATH_FOLDER) && overlay_covers(files, folder) && (force || is_empty(files, folder)))
        overlay_remove(files, folder);
}
