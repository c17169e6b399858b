// Only what a release is known to hold is copied, since people keep their mods and CYF's assets beside it.
#include "app/pack/standalone_zip.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "files/manifest.h"
#include "files/path.h"
#include "platform/os.h"
#include "session/installation.h"

// The parts of a copy of Understudy, by their real paths.
typedef struct Runtime {
    const char *root, *share;
    const char *program; // NULL if there is none
    bool is_download;    // so that it carries its libraries, and their licences
} Runtime;

typedef struct GameZip {
    ZipWriter *writer;
    const char *folder; // the one at the top
    Region *region;
    Error *error;
} GameZip;

static const char *join(Region *region, const char *folder, const char *name) {
    return region_format(region, "%s/%s", folder, name);
}

static const char *keep(Region *region, char *text) {
    const char *copy = region_string(region, text ? text : ".");
    mem_free(text);
    return copy;
}

static bool is_folder(const char *path) {
    return os_path_info(path).kind == PATH_FOLDER;
}

static const char *find_program(Region *region, const char *folder) {
    static const char *const names[] = {"understudy.exe", "understudy", "bin/understudy"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = join(region, folder, names[i]);
        if (os_path_info(path).kind == PATH_FILE) return path;
    }
    return NULL;
}

static bool find_runtime(Region *region, const char *release, Runtime *runtime, Error *error) {
    const char *root = release ? release : keep(region, installed_root());
    const char *share = release ? join(region, root, INSTALLED_SHARE) : keep(region, installed_path("."));
    *runtime =
        (Runtime){root, share, find_program(region, release ? root : keep(region, os_executable_folder())),
                  is_folder(join(region, root, "Licences"))};
    if (!runtime->program || !is_folder(join(region, share, "Default")))
        return error_set(error,
                         "%s is not an unpacked release of Understudy: that is a folder with " INSTALLED_SHARE
                         " in it, and understudy.exe or bin/understudy",
                         root);
    // That folder came with the first release that could start a game.
    return is_folder(join(region, share, "Licences")) ||
           error_set(error, "the Understudy in %s is too old to start a game by itself", root);
}

// `path` is relative to the zip's top folder.
static bool add_file(const GameZip *zip, const char *real_path, const char *path, bool is_program) {
    Buffer bytes = {0};
    bool was_read = os_read_file(real_path, &bytes, zip->error);
    if (was_read)
        (is_program ? zip_writer_add_program : zip_writer_add)(
            zip->writer, join(zip->region, zip->folder, path), buffer_text(&bytes), bytes.length);
    buffer_free(&bytes);
    return was_read;
}

static bool add_folder(const GameZip *zip, const char *real_folder, const char *folder) {
    FolderEntry *entries = os_list_folder(real_folder);
    bool ok = true;
    FOR_EACH (entry, entries) {
        if (!ok || path_is_ignored(entry->name)) continue;
        const char *real_path = join(zip->region, real_folder, entry->name);
        const char *path = join(zip->region, folder, entry->name);
        if (entry->kind == PATH_FILE) ok = add_file(zip, real_path, path, false);
        if (entry->kind == PATH_FOLDER && !entry->is_link) ok = add_folder(zip, real_path, path);
    }
    os_free_listing(entries);
    return ok;
}

static bool add_libraries_in(const GameZip *zip, const char *root, const char *prefix) {
    const char *real_folder = join(zip->region, root, prefix);
    FolderEntry *entries = os_list_folder(real_folder);
    bool ok = true;
    FOR_EACH (entry, entries)
        if (entry->kind == PATH_FILE &&
            (path_has_extension(entry->name, ".dll") || strstr(entry->name, ".so")))
            ok = ok && add_file(zip, join(zip->region, real_folder, entry->name),
                                region_format(zip->region, "%s%s", prefix, entry->name), false);
    os_free_listing(entries);
    return ok;
}

static bool add_libraries(const GameZip *zip, const Runtime *runtime, bool is_for_windows) {
    const char *root = runtime->root;
    bool has_libraries =
        runtime->is_download && (is_for_windows || is_folder(join(zip->region, root, "lib")));
    if (!has_libraries)
        print_line(
            stderr,
            "warning: this copy of Understudy uses the system's libraries, so the game starts only where "
            "they are installed; for other machines, give --standalone an unpacked release");
    if (is_for_windows) return !has_libraries || add_libraries_in(zip, root, "");
    return !has_libraries ||
           (add_libraries_in(zip, root, "lib/") && add_libraries_in(zip, root, "lib/fallback/"));
}

static void add_readme(const GameZip *zip, const Manifest *manifest, const char *title, const char *program) {
    Buffer text = {0};
    buffer_format(&text, "%s\n", title);
    if (manifest->author) buffer_format(&text, "by %s\n", manifest->author);
    if (manifest->description) buffer_format(&text, "\n%s\n", manifest->description);
    buffer_format(
        &text,
        "\nUnpack the whole zip first, then start \"%s\".\n"
        "Arrows move, Z confirms, X cancels, Escape pauses, and F1 lists the other keys.\n\n"
        "This game runs on Understudy. The licences of Understudy and of the libraries that it uses are "
        "in Licences.\n",
        program);
    zip_writer_add(zip->writer, join(zip->region, zip->folder, "README.txt"), text.data, text.length);
    buffer_free(&text);
}

static bool add_game(GameZip *zip, const Runtime *runtime, Files *files, const Manifest *manifest) {
    Region *region = zip->region;
    const char *title = manifest->title ? manifest->title : files_mod_name(files);
    bool is_for_windows = path_has_extension(runtime->program, ".exe");
    zip->folder = keep(region, path_safe_name(title));
    const char *program = region_format(region, "Play %s%s", zip->folder, is_for_windows ? ".exe" : "");
    const char *licences = join(region, runtime->is_download ? runtime->root : runtime->share, "Licences");
    ModZip mod = {zip->writer, files,
                  region_format(region, "%s/" INSTALLED_SHARE "/" INSTALLED_GAME "/%s", zip->folder,
                                files_mod_name(files))};
    add_readme(zip, manifest, title, program);
    return add_file(zip, runtime->program, program, true) && add_libraries(zip, runtime, is_for_windows) &&
           add_folder(zip, licences, "Licences") &&
           add_folder(zip, join(region, runtime->share, "Default"), INSTALLED_SHARE "/Default") &&
           add_folder(zip, join(region, runtime->share, "lualib"), INSTALLED_SHARE "/lualib") &&
           mod_zip_add_own_files(&mod, zip->error);
}

bool standalone_zip_add(ZipWriter *writer, Files *files, const char *release, Error *error) {
    Manifest manifest;
    if (!manifest_read(files, &manifest, error)) return false;
    Region region = {0};
    Runtime runtime;
    bool ok = find_runtime(&region, release, &runtime, error) &&
              add_game(&(GameZip){writer, NULL, &region, error}, &runtime, files, &manifest);
    region_free(&region);
    manifest_free(&manifest);
    return ok;
}

bool standalone_zip_check_release(const char *release, Error *error) {
    Region region = {0};
    bool found = find_runtime(&region, release, &(Runtime){0}, error);
    region_free(&region);
    return found;
}
