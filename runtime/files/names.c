#include "files/names.h"

#include "base/containers.h"
#include "files/view.h"

typedef struct Listing {
    Tree *tree;
    const char *const *extensions;
    char ***names;
} Listing;

static void add_file(const Listing *listing, const char *path) {
    for (const char *const *extension = listing->extensions; *extension; extension++)
        if (path_has_extension(path, *extension))
            arrput(*listing->names, mem_substring(path, strlen(path) - strlen(*extension)));
}

static void add_folder(const Listing *listing, Entry *folder, const char *prefix) {
    if (!entry_is(folder, PATH_FOLDER)) return;
    Entry **children = tree_children(listing->tree, folder);
    FOR_EACH (child, children) {
        char *path = path_join(prefix, (*child)->name);
        if (entry_is(*child, PATH_FILE)) add_file(listing, path);
        add_folder(listing, *child, path);
        mem_free(path);
    }
}

void files_add_names(Files *files, const char *folder, const char *const *extensions, char ***names) {
    Listing listing = {&files->tree, extensions, names};
    add_folder(&listing, tree_find(&files->tree, files->mod, folder), "");
    add_folder(&listing, tree_find(&files->tree, files->defaults, folder), "");
}

void files_add_library_names(Files *files, char ***names) {
    static const char *const lua_only[] = {".lua", NULL};
    add_folder(&(Listing){&files->tree, lua_only, names}, files->lualib, "understudy");
}
