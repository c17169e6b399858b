// Opening a view, and reading from it.
#include "files/files.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/overlay.h"
#include "files/saves.h"

static Entry *add_folder(Files *files, Entry *parent, const char *name) {
    Entry *folder = tree_ensure_child(&files->tree, parent, name, strlen(name));
    folder->kind = folder->shipped_kind = PATH_FOLDER;
    return folder;
}

static void add_mod(Files *files) {
    const Entry *found = files->search.mods ? files->search.mods[0] : NULL;
    char *name = found ? mod_search_name(&files->search, found) : mem_string("Understudy");
    files->mod = add_folder(files, add_folder(files, files->root, "Mods"), name);
    files->mod->shipped.file.short_path = "";
    files->mod->sources = found ? found->sources : NULL;
    mem_free(name);
}

static bool add_volume(Files *files, Entry *folder, const char *real_path, Error *error) {
    Volume *volume = volume_open(real_path, &files->limits, error);
    if (!volume) return false;
    arrput(files->volumes, volume);
    tree_add_source(&files->tree, folder, volume, "");
    return true;
}

// People also point --defaults at the install that holds the Default folder.
static bool add_user_defaults(Files *files, const char *real_path, Error *error) {
    static const char *const places[] = {"Default", "Assets/Default", ""};
    ModSearch *given = &files->user_defaults;
    if (mod_search_begin(given, real_path, &files->limits, error) != MOD_FOUND) return false;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Entry *folder = tree_find(&given->tree, given->start, places[i]);
        if (!entry_is(folder, PATH_FOLDER)) continue;
        files->defaults->sources = folder->sources;
        break;
    }
    return true;
}

// A program that was installed without a lualib can still play.
static void add_lualib(Files *files, const char *real_path) {
    files->lualib = tree_add_root(&files->tree, "understudy");
    if (!real_path) return;
    char *inner = path_join(real_path, "understudy");
    if (!add_volume(files, files->lualib, inner, NULL)) add_volume(files, files->lualib, real_path, NULL);
    mem_free(inner);
}

static bool build_view(Files *files, const FilesOptions *options, Error *error) {
    if (options->mod &&
        mod_search_open_single(&files->search, options->mod, &files->limits, error) != MOD_FOUND)
        return false;
    files->root = tree_add_root(&files->tree, "");
    files->defaults = add_folder(files, files->root, "Default");
    add_mod(files);
    add_lualib(files, options->lualib);
    if (options->user_defaults && !add_user_defaults(files, options->user_defaults, error)) return false;
    return !options->defaults || add_volume(files, files->defaults, options->defaults, error);
}

static bool lay_saves_over(Files *files, Saves *saves, Error *error) {
    if (!saves) saves = files->own_saves = saves_create(NULL);
    uint64_t scripts_hash = saves_use_disk(saves) ? files_hash(files, FILES_SCRIPTS) : 0;
    if (!saves_load(saves, files_mod_name(files), scripts_hash, error)) return false;
    files->overlay = saves_overlay(saves);
    overlay_apply(files);
    return true;
}

Files *files_open(const FilesOptions *options, Error *error) {
    Files *files = NEW(Files);
    files->limits = options->limits ? *options->limits : limits_default();
    if (build_view(files, options, error) && lay_saves_over(files, options->saves, error)) return files;
    files_close(files);
    return NULL;
}

Files *files_open_for_thread(const char *mod, const Limits *limits) {
    Files *files = files_open(&(FilesOptions){.mod = mod, .limits = limits}, NULL);
    for (const Source *source = files ? files->mod->sources : NULL; source; source = source->next) {
        if (volume_mount(source->volume)) continue;
        files_close(files);
        return NULL;
    }
    return files;
}

void files_close(Files *files) {
    if (!files) return;
    tree_free(&files->tree);
    hmfree(files->uses);
    FOR_EACH (volume, files->volumes) volume_close(*volume);
    arrfree(files->volumes);
    mod_search_close(&files->search);
    mod_search_close(&files->user_defaults);
    saves_destroy(files->own_saves);
    mem_free(files);
}

void files_set_profile(Files *files, Profile profile) {
    files->profile = profile;
}

const char *files_mod_name(const Files *files) {
    return files->mod->name;
}

const char *files_mod_folder(const Files *files) {
    return files->mod->shipped.file.path;
}

char **files_encounters(Files *files) {
    return mod_encounters(&files->tree, files->mod);
}

int64_t files_size(Files *files, const File *file) {
    const Entry *entry = file_entry(file);
    if (file->is_written) return overlay_contents(files, entry).length;
    return volume_size(entry->sources->volume, entry->sources->path);
}

bool files_prepare(const File *file) {
    const Source *source = file_entry(file)->sources;
    return file->is_written || volume_prepare(source->volume, source->path);
}

void files_drop_unpacked(const File *file) {
    if (!file->is_written) volume_drop_unpacked(file_entry(file)->sources->volume);
}

uint64_t files_packed_fingerprint(const File *file) {
    const Source *source = file_entry(file)->sources;
    return file->is_written ? 0 : volume_packed_fingerprint(source->volume, source->path);
}

static void read_written(Files *files, const Entry *entry, int64_t offset, size_t length, Buffer *out) {
    Value contents = overlay_contents(files, entry);
    size_t left = offset < contents.length ? (size_t)(contents.length - offset) : 0;
    if (left > 0) buffer_append(out, contents.string + offset, length < left ? length : left);
}

bool files_read_part(Files *files, const File *file, int64_t offset, size_t length, Buffer *out,
                     Error *error) {
    const Entry *entry = file_entry(file);
    if (offset < 0) return true;
    if (file->is_written) {
        read_written(files, entry, offset, length, out);
        return true;
    }
    return volume_read(entry->sources->volume, entry->sources->path, offset, length, out, error) ||
           error_blame(error, file->short_path);
}

bool files_read(Files *files, const File *file, Buffer *out, Error *error) {
    int64_t size = files_size(files, file);
    return limit_allows(&files->limits, LIMIT_UNPACKED, size, file->short_path, error) &&
           files_read_part(files, file, 0, (size_t)size, out, error);
}

bool files_read_text(Files *files, const File *file, Buffer *out, Error *error) {
    Buffer bytes = {0};
    bool ok = files_read(files, file, &bytes, error);
    if (ok) utf8_from_file(out, buffer_text(&bytes), bytes.length);
    buffer_free(&bytes);
    return ok;
}
