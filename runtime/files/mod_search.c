#include "files/mod_search.h"

#include "base/containers.h"
#include "files/path.h"

// How far wrappers are opened: enough for "download/name-master/Assets/Mods/Name", while a path that is no
// mod at all, such as a home folder, is soon given up.
enum { DEEPEST_WRAPPING = 6, MOST_FOLDERS_SEARCHED = 4000 };

char **mod_encounters(Tree *tree, Entry *mod) {
    Entry *folder = tree_find(tree, mod, "Lua/Encounters");
    Entry **files = folder ? tree_children(tree, folder) : NULL;
    char **names = NULL;
    FOR_EACH (file, files) {
        const char *name = (*file)->name;
        if (entry_is(*file, PATH_FILE) && name[0] != '@' && path_has_extension(name, ".lua"))
            arrput(names, mem_substring(name, strlen(name) - strlen(".lua")));
    }
    return names;
}

static bool is_mod(Tree *tree, Entry *folder) {
    char **encounters = mod_encounters(tree, folder);
    bool has_any = encounters != NULL;
    strings_free(encounters);
    return has_any;
}

static int depth_below(const Entry *entry, const Entry *top) {
    int depth = 0;
    for (; entry != top; entry = entry->parent) depth++;
    return depth;
}

// Breadth first, and never inside a mod.
static void find_mods(ModSearch *search) {
    Entry **queue = NULL;
    arrput(queue, search->start);
    for (int next = 0; next < arrlen(queue) && next < MOST_FOLDERS_SEARCHED; next++) {
        Entry *folder = queue[next];
        if (is_mod(&search->tree, folder)) {
            arrput(search->mods, folder);
        } else if (depth_below(folder, search->start) < DEEPEST_WRAPPING) {
            FOR_EACH (child, folder->children)
                if (entry_is(*child, PATH_FOLDER) && !strchr("@.", (*child)->name[0])) arrput(queue, *child);
        }
    }
    arrfree(queue);
}

// The part of a path that is on the real disk, without final slashes. The rest may be inside an archive.
static char *real_part(const char *path) {
    char *real = mem_string(path);
    size_t length = strlen(real);
    while (length > 1 && strchr("/\\", real[length - 1])) real[--length] = '\0';
    if (os_path_info(real).kind != PATH_MISSING) return real;
    for (char *slash = strchr(real, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (os_path_info(real).kind == PATH_FILE) break;
        *slash = '/';
    }
    return real;
}

static ModStatus open_volume(ModSearch *search, const char *real, const Limits *limits, Error *error) {
    Limits usual = limits_default();
    search->volume = volume_open(real, limits ? limits : &usual, error);
    if (!search->volume) {
        if (os_path_info(real).kind != PATH_FILE) return MOD_ABSENT;
        if (path_archive_extension(real)) return MOD_DAMAGED;
        error_set(error, "%s is not a mod: give the mod's folder, or an archive of it", real);
        return MOD_ABSENT;
    }
    search->root = tree_add_root(&search->tree, real);
    tree_add_source(&search->tree, search->root, search->volume, "");
    return MOD_FOUND;
}

ModStatus mod_search_begin(ModSearch *search, const char *path, const Limits *limits, Error *error) {
    *search = (ModSearch){0};
    char *real = real_part(path);
    ModStatus status = open_volume(search, real, limits, error);
    search->start = tree_find(&search->tree, search->root, path + strlen(real));
    if (status == MOD_FOUND && !entry_is(search->start, PATH_FOLDER)) {
        error_set(error, "there is no folder or archive at %s", path);
        status = MOD_ABSENT;
    }
    mem_free(real);
    return status;
}

ModStatus mod_search_open(ModSearch *search, const char *path, const Limits *limits, Error *error) {
    ModStatus status = mod_search_begin(search, path, limits, error);
    if (status == MOD_FOUND) find_mods(search);
    return status;
}

static const Entry *find_archive(Tree *tree, Entry *folder) {
    Entry **children = tree_children(tree, folder);
    FOR_EACH (child, children)
        if (entry_is(*child, PATH_FILE) && path_archive_extension((*child)->name)) return *child;
    return NULL;
}

bool mod_search_explain(ModSearch *search, Error *error) {
    const char *path = search->start->shipped.file.path;
    if (tree_find(&search->tree, search->start, "Lua/Encounters"))
        return error_set(error, "there is no mod in %s: its Lua/Encounters holds no .lua file", path);
    if (!volume_is_readable(search->volume, "", error)) return false;
    const Entry *inner = find_archive(&search->tree, search->start);
    if (inner)
        return error_set(error, "there is no mod in %s, but there is an archive, %s: try that by itself",
                         path, inner->name);
    return error_set(error, "there is no mod in %s: a mod is a folder with Lua/Encounters/NAME.lua", path);
}

static void list_mods(const ModSearch *search, Error *error) {
    error_set(error, "%s holds %d mods; name one of them:", search->start->shipped.file.path,
              (int)arrlen(search->mods));
    FOR_EACH (mod, search->mods) error_append(error, "\n  %s", (*mod)->shipped.file.path);
}

ModStatus mod_search_open_single(ModSearch *search, const char *path, const Limits *limits, Error *error) {
    ModStatus status = mod_search_open(search, path, limits, error);
    if (status != MOD_FOUND || arrlen(search->mods) == 1) return status;
    if (search->mods)
        list_mods(search, error);
    else
        mod_search_explain(search, error);
    return MOD_ABSENT;
}

void mod_search_close(ModSearch *search) {
    arrfree(search->mods);
    tree_free(&search->tree);
    volume_close(search->volume);
}

// A path such as "." says nothing, and one with backslashes is clearer once the system has resolved it.
static const char *root_name(const ModSearch *search) {
    const char *given = search->root->name;
    bool is_plain = given[strspn(given, ".")] && !strchr(given, '\\');
    return is_plain ? given : path_name(volume_real_path(search->volume));
}

// The name becomes one step of a path in the mod's view, so it must be fit for that.
char *mod_search_name(const ModSearch *search, const Entry *mod) {
    const char *name = mod == search->root ? root_name(search) : mod->name;
    const char *extension = mod == search->root ? path_archive_extension(name) : NULL;
    size_t length = strlen(name) - (extension ? strlen(extension) : 0);
    if (strspn(name, ".") >= length) return mem_string("Mod");
    Buffer decoded = {0};
    path_decode(&decoded, name, length);
    for (char *backslash = decoded.data; (backslash = strchr(backslash, '\\'));) *backslash = '_';
    return buffer_take(&decoded);
}
