#include "files/mods.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/manifest.h"
#include "files/mod_search.h"
#include "files/path.h"

ModStatus mod_locate(const char *path, const Limits *limits, Error *error) {
    ModSearch search;
    ModStatus status = mod_search_open_single(&search, path, limits, error);
    mod_search_close(&search);
    return status;
}

static void add_problem(ModList *list, const char *path, const Error *error) {
    const char *name = path_name(path);
    FoundMod mod = {utf8_repaired(name, strlen(name)), mem_string(path),
                    .problem = mem_string(error->message)};
    arrput(list->mods, mod);
}

// A folder keeps the spelling that is on the disk, which may not be UTF-8.
static char *path_to(const ModSearch *search, const Entry *mod) {
    return path_join(search->root->shipped.file.path, mod->sources->path);
}

// The real path of the folder that has this name in any case, or NULL. `parent` may be NULL.
static char *folder_in(const char *parent, const char *name) {
    FolderEntry *listing = parent ? os_list_folder(parent) : NULL;
    char *path = NULL;
    FOR_EACH (entry, listing)
        if (!path && entry->kind == PATH_FOLDER && utf8_equal_ignoring_case(entry->name, name))
            path = path_join(parent, entry->name);
    os_free_listing(listing);
    return path;
}

static bool has_folder(const char *parent, const char *name) {
    char *path = folder_in(parent, name);
    bool found = path != NULL;
    mem_free(path);
    return found;
}

// The Default folder beside the Mods folder that holds this real folder or archive.
static char *defaults_above(const char *real_path) {
    char *above = path_folder(real_path), *mods = os_absolute_path(above[0] ? above : "."), *defaults = NULL;
    if (mods && utf8_equal_ignoring_case(path_name(mods), "Mods")) {
        *strrchr(mods, '/') = '\0';
        defaults = folder_in(mods, "Default");
    }
    mem_free(mods);
    mem_free(above);
    return defaults;
}

// An install may be unpacked or not, and the mod may lie in it as a folder, in wrappers, or as an archive.
static char *defaults_of(ModSearch *search, const Entry *mod) {
    for (const Entry *folder = mod->parent; folder && folder->parent; folder = folder->parent) {
        const Entry *defaults = tree_find(&search->tree, folder->parent, "Default");
        if (utf8_equal_ignoring_case(folder->name, "Mods") && entry_is(defaults, PATH_FOLDER))
            return path_to(search, defaults);
    }
    return defaults_above(search->root->shipped.file.path);
}

static FoundMod describe_mod(ModSearch *search, Entry *mod) {
    FoundMod found = {mod_search_name(search, mod), path_to(search, mod), mod_encounters(&search->tree, mod),
                      .defaults = defaults_of(search, mod)};
    found.has_manifest = tree_find(&search->tree, mod, MANIFEST_NAME) != NULL;
    Error error;
    if (!volume_is_readable(search->volume, mod->sources->path, &error))
        found.problem = mem_string(error.message);
    if (volume_legacy_name(search->volume))
        found.legacy_archive = mem_string(volume_real_path(search->volume));
    return found;
}

static void add_mods_in(ModList *list, const char *path) {
    ModSearch search;
    Error error = {0};
    if (mod_search_open(&search, path, NULL, &error) == MOD_FOUND && !search.mods)
        mod_search_explain(&search, &error);
    if (error_is_set(&error)) add_problem(list, path, &error);
    FOR_EACH (mod, search.mods) arrput(list->mods, describe_mod(&search, *mod));
    mod_search_close(&search);
}

// Each child is searched by itself, so that one cannot hide the others,
// and the user's own links are followed.
static void add_children(ModList *list, const char *folder) {
    FolderEntry *listing = os_list_folder(folder);
    FOR_EACH (entry, listing) {
        bool is_archive = entry->kind == PATH_FILE && path_archive_extension(entry->name);
        if (!is_archive && entry->kind != PATH_FOLDER) continue;
        if (strchr("@.", entry->name[0]) || path_is_ignored(entry->name)) continue;
        char *path = path_join(folder, entry->name);
        add_mods_in(list, path);
        mem_free(path);
    }
    os_free_listing(listing);
}

// A release has Mods at its top, and a checkout of the source has it in Assets.
static char *mods_folder_of_install(const char *path) {
    char *assets = folder_in(path, "Assets");
    char *mods = folder_in(path, "Mods");
    if (!mods) mods = folder_in(assets, "Mods");
    mem_free(assets);
    return mods;
}

char *mods_folder_in(const char *folder) {
    char *mods = mods_folder_of_install(folder);
    return mods ? mods : mem_string(folder);
}

static char *defaults_in(const char *folder) {
    char *assets = folder_in(folder, "Assets"), *defaults = folder_in(folder, "Default");
    if (!defaults) defaults = folder_in(assets, "Default");
    mem_free(assets);
    return defaults;
}

char *mods_find_install(const char *path, Error *error) {
    char *absolute = os_absolute_path(path);
    if (!absolute) {
        error_set(error, "there is nothing at %s", path);
        return NULL;
    }
    char *above = path_folder(absolute), *defaults = defaults_in(absolute);
    if (!defaults) defaults = defaults_in(above);
    if (!defaults && path_archive_extension(path))
        error_set(error, "%s is an archive: unpack it first", path);
    else if (!defaults)
        error_set(error, "%s has no folder called Default, as CYF has beside its Mods", path);
    mem_free(above);
    mem_free(absolute);
    return defaults;
}

static int compare_mods(const void *left, const void *right) {
    const FoundMod *a = left, *b = right;
    int order = utf8_compare_ignoring_case(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

static bool is_one_mod(const char *path) {
    char *lua = folder_in(path, "Lua");
    bool has_encounters = has_folder(lua, "Encounters");
    mem_free(lua);
    return has_encounters || os_path_info(path).kind != PATH_FOLDER;
}

ModList mods_find(const char *path) {
    ModList list = {0};
    if (is_one_mod(path)) {
        if (os_path_info(path).kind != PATH_MISSING) add_mods_in(&list, path);
    } else {
        char *mods = mods_folder_in(path);
        add_children(&list, mods);
        mem_free(mods);
    }
    arrsort(list.mods, compare_mods);
    return list;
}

void found_mod_free(FoundMod *mod) {
    mem_free(mod->name);
    mem_free(mod->path);
    mem_free(mod->problem);
    mem_free(mod->defaults);
    mem_free(mod->legacy_archive);
    strings_free(mod->encounters);
}

void mods_free(ModList *list) {
    FOR_EACH (mod, list->mods) found_mod_free(mod);
    arrfree(list->mods);
    *list = (ModList){0};
}
