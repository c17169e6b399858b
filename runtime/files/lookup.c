// The rules that turn the names in scripts into files.
#include "files/suggest.h"

#include "base/quirks.h"
#include "files/hidden.h"

static const struct {
    const char *noun, *folder;
} script_kinds[] = {
    [SCRIPT_ENCOUNTER] = {"encounter", "Lua/Encounters"},
    [SCRIPT_MONSTER] = {"monster", "Lua/Monsters"},
    [SCRIPT_WAVE] = {"wave", "Lua/Waves"},
};

typedef struct AssetRule {
    const char *folder;
    const char *extensions[3]; // in order of preference, then NULL
    bool may_name_folder;      // "Sounds/hit" is the sound "hit"
} AssetRule;

static const AssetRule asset_rules[] = {
    [ASSET_SPRITE] = {"Sprites", {".png"}, false},
    [ASSET_FONT] = {"Sprites/UI/Fonts", {".xml"}, false},
    [ASSET_FONT_SHEET] = {"Sprites/UI/Fonts", {".png"}, false},
    [ASSET_MUSIC] = {"Audio", {".ogg", ".wav"}, true},
    [ASSET_SOUND] = {"Sounds", {".ogg", ".wav"}, true},
    [ASSET_VOICE] = {"Sounds/Voices", {".ogg", ".wav"}, true},
};

static const char *const lua_only[] = {".lua", NULL};

static const File *find_resolved(Files *files, const char *base, const char *path, const char *suffix) {
    ViewPath resolved;
    if (!path_resolve(&resolved, base, path)) return NULL;
    size_t length = strlen(resolved.text), suffix_length = strlen(suffix);
    if (length + suffix_length > LONGEST_VIEW_PATH) return NULL;
    memcpy(resolved.text + length, suffix, suffix_length + 1);
    return entry_file(view_find(files, &resolved));
}

// A name that looks absolute may still be a folder of the mod's, as "/Default/a" for Sprites/Default/a.png.
static const File *find_in(Files *files, const Entry *top, const char *folder, const char *name,
                           const char *suffix) {
    const File *file = path_is_absolute(name) ? find_resolved(files, "", name, suffix) : NULL;
    ViewPath base;
    if (file || !path_resolve(&base, top->shipped.file.path, folder)) return file;
    return find_resolved(files, base.text, name, suffix);
}

static const char *missing_suffix(const char *name, const char *extension) {
    return path_has_extension(name, extension) ? "" : extension;
}

const File *files_find(Files *files, const char *path) {
    return find_in(files, files->mod, "", path, "");
}

const File *files_find_sibling(Files *files, const File *file, const char *extension) {
    const Entry *entry = file_entry(file);
    const char *dot = strrchr(entry->name, '.');
    Buffer path = {0};
    buffer_append(&path, file->path, strlen(file->path) - (dot ? strlen(dot) : 0));
    buffer_add(&path, extension);
    view_note_use(files, path.data, USE_LOOKUP);
    const char *name = path_name(path.data);
    const Entry *sibling = tree_child(&files->tree, entry->parent, name, strlen(name));
    buffer_free(&path);
    return entry_file(sibling);
}

bool files_were_shipped_together(const File *a, const File *b) {
    return !a->is_written && !b->is_written &&
           file_entry(a)->sources->volume == file_entry(b)->sources->volume;
}

static const File *find_library(Files *files, const char *path) {
    const char *inner = path_after(path, "understudy");
    if (!inner) return NULL;
    char *name = mem_format("%s.lua", inner);
    const File *file = entry_file(tree_find(&files->tree, files->lualib, name));
    mem_free(name);
    return file;
}

// Whether saved data hides the file that was looked for, in which case the error now says so.
static bool is_hidden(Files *files, const Entry *top, const char *folder, const char *name,
                      const char *suffix, Error *error) {
    char *path = path_is_absolute(name)
                     ? mem_format("%s%s", name, suffix)
                     : mem_format("%s/%s/%s%s", top->shipped.file.path, folder, name, suffix);
    bool is_explained = files_explain_hidden(files, path, error);
    mem_free(path);
    return is_explained;
}

const File *files_find_script(Files *files, ScriptKind kind, const char *name, Error *error) {
    const char *folder = script_kinds[kind].folder, *suffix = missing_suffix(name, ".lua");
    const File *file = find_in(files, files->mod, folder, name, suffix);
    if (!file && kind == SCRIPT_ENCOUNTER) file = find_library(files, name); // the theater has one of its own
    if (file || !error) return file;
    error_set(error, "there is no %s \"%s\": looked for %s/%s%s", script_kinds[kind].noun, name, folder, name,
              suffix);
    if (is_hidden(files, files->mod, folder, name, suffix, error)) return NULL;
    Entry *place = tree_find(&files->tree, files->mod, folder);
    suggest_file(&files->tree, &place, 1, name, lua_only, error);
    return NULL;
}

// Each single dot separates folders, but ".." still leads up.
static char *module_path(const char *name) {
    char *path = mem_string(name);
    for (size_t i = 0; name[i]; i++)
        if (name[i] == '.' && name[i + 1] != '.' && (i == 0 || name[i - 1] != '.')) path[i] = '/';
    return path;
}

static const File *find_module(Files *files, const char *path) {
    static const char *const folders[] = {"Lua", "Lua/Libraries"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const File *file = find_in(files, files->mod, folders[i], path, ".lua");
        if (!file && profile_has_quirk(files->profile, QUIRK_DEFAULT_LIBRARIES))
            file = find_in(files, files->defaults, folders[i], path, ".lua");
        if (file) return file;
    }
    return find_library(files, path);
}

static void explain_missing_module(Files *files, const char *name, const char *path, Error *error) {
    const char *library = path_after(path, "understudy");
    if (library) {
        error_set(error, "module '%s' not found among Understudy's libraries", name);
        suggest_file(&files->tree, &files->lualib, 1, library, lua_only, error);
        return;
    }
    error_set(error, "module '%s' not found: looked for Lua/%s.lua and Lua/Libraries/%s.lua", name, path,
              path);
    if (is_hidden(files, files->mod, "Lua", path, ".lua", error) ||
        is_hidden(files, files->mod, "Lua/Libraries", path, ".lua", error))
        return;
    Entry *places[] = {tree_find(&files->tree, files->mod, "Lua"),
                       tree_find(&files->tree, files->mod, "Lua/Libraries")};
    suggest_file(&files->tree, places, COUNT_OF(places), path_has_extension(name, ".lua") ? name : path,
                 lua_only, error);
}

const File *files_find_module(Files *files, const char *name, Error *error) {
    char *path = module_path(name);
    const File *file = find_module(files, path);
    if (!file && error) explain_missing_module(files, name, path, error);
    mem_free(path);
    return file;
}

// CYF's LTS 3 starts from the root, and earlier releases from the mod's Lua folder.
const File *files_find_chunk(Files *files, const char *path, Error *error) {
    static const char *const whole_names[] = {"", NULL};
    const File *file = find_resolved(files, "", path, "");
    if (!file) file = find_in(files, files->mod, "Lua", path, "");
    if (file || !error) return file;
    error_set(error, "cannot open %s: there is no such file under / or at \"%s/Lua/%s\"", path,
              files_mod_folder(files), path);
    if (files_explain_hidden(files, path, error) || is_hidden(files, files->mod, "Lua", path, "", error))
        return NULL;
    Entry *places[] = {files->root, tree_find(&files->tree, files->mod, "Lua")};
    suggest_file(&files->tree, places, COUNT_OF(places), path, whole_names, error);
    return NULL;
}

// CYF tries each extension in both places, so a default .ogg beats the mod's .wav.
// Unitale tried the mod first.
static const File *find_asset(Files *files, const AssetRule *rule, const char *name) {
    const File *fallback = NULL;
    for (const char *const *extension = rule->extensions; *extension; extension++) {
        const char *suffix = missing_suffix(name, *extension);
        const File *file = find_in(files, files->mod, rule->folder, name, suffix);
        if (file) return file;
        if (!fallback) fallback = find_in(files, files->defaults, rule->folder, name, suffix);
        if (fallback && !profile_has_quirk(files->profile, QUIRK_MOD_AUDIO_FIRST)) break;
    }
    return fallback;
}

// Mods learn their own folder by cutting up this message, up to the first appearance of the name.
static void explain_missing_asset(Files *files, const AssetRule *rule, const char *name, Error *error) {
    const char *other = rule->extensions[1];
    bool has_other = other && path_has_extension(name, other);
    const char *suffix = has_other ? "" : missing_suffix(name, rule->extensions[0]);
    error_set(error, "Attempted to load %s/%s/%s%s", files_mod_folder(files), rule->folder, name, suffix);
    if (other && suffix[0]) error_append(error, " or %s", other);
    error_append(error, " but neither the mod nor the defaults have it");
    for (const char *const *extension = rule->extensions; *extension; extension++) {
        suffix = missing_suffix(name, *extension);
        if (is_hidden(files, files->mod, rule->folder, name, suffix, error) ||
            is_hidden(files, files->defaults, rule->folder, name, suffix, error))
            return;
    }
    Entry *places[] = {tree_find(&files->tree, files->mod, rule->folder),
                       tree_find(&files->tree, files->defaults, rule->folder)};
    suggest_file(&files->tree, places, COUNT_OF(places), name, rule->extensions, error);
}

const File *files_find_asset(Files *files, AssetKind kind, const char *name, Error *error) {
    const AssetRule *rule = &asset_rules[kind];
    if (!path_is_absolute(name)) name += strspn(name, "/\\");
    const char *inner = rule->may_name_folder ? path_after(name, rule->folder) : NULL;
    if (inner) name = inner;
    const File *file = find_asset(files, rule, name);
    if (!file && error) explain_missing_asset(files, rule, name, error);
    return file;
}
