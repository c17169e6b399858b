#include "files/view.h"

Entry *view_parent(Files *files, const ViewPath *path) {
    ViewPath above;
    Entry *parent = path_resolve(&above, path->text, "..") ? view_find(files, &above) : NULL;
    return entry_is(parent, PATH_FOLDER) ? parent : NULL;
}

bool view_resolve(const Files *files, const char *path, ViewPath *place, Error *error) {
    return path_resolve(place, path_is_absolute(path) ? "" : files_mod_folder(files), path) ||
           error_set(error, "the path \"%.200s\" leads outside the mod, or is longer than %d bytes", path,
                     LONGEST_VIEW_PATH);
}

bool view_place(Files *files, const char *path, ViewPath *place, Error *error) {
    if (!view_resolve(files, path, place, error)) return false;
    ViewPath in_defaults;
    if (!view_parent(files, place) && !path_is_absolute(path) &&
        path_resolve(&in_defaults, DEFAULT_FOLDER, path) && view_parent(files, &in_defaults))
        *place = in_defaults;
    return true;
}
