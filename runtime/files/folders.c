#include "files/folders.h"

#include "files/overlay.h"

static bool lacks_folder(Files *files, const char *path, ViewPath *place) {
    return view_place(files, path, place, NULL) && path_after(place->text, files_mod_folder(files)) &&
           !view_parent(files, place);
}

bool folders_exist_for(Files *files, const char *path, Error *error) {
    ViewPath place;
    return !lacks_folder(files, path, &place) ||
           error_set(error, "Invalid path: \"%s\" is in a folder that doesn't exist", place.text);
}

static bool make_above(Files *files, const ViewPath *place, Error *error) {
    ViewPath above;
    if (view_parent(files, place) || !path_resolve(&above, place->text, "..")) return true;
    return make_above(files, &above, error) && overlay_make_folder(files, &above, error);
}

bool folders_make_for(Files *files, const char *path, Error *error) {
    ViewPath place;
    return !lacks_folder(files, path, &place) || make_above(files, &place, error);
}
