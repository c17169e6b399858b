// The input's lines are two paths. They are looked up, written, copied and moved in a mod that has a secret
// beside it and links to that inside it. The secret must stay unseen, and the disk unchanged.
#include "base/containers.h"
#include "base/utf8.h"
#include "files/open_file.h"
#include "files/path.h"
#include "fuzz/fuzz.h"
#include "platform/os.h"
#include "support/on_windows.h"

#include <unistd.h>

#define SECRET "the secret"

static void plant_files(void) {
    fuzz_write_mod("", "", "");
    fuzz_write("Moth/Sprites/É/a.png", "a picture");
    fuzz_write("Default/Sounds/a.wav", "a sound");
    fuzz_write("lualib/understudy/a.lua", "a library");
    static const char *const secrets[] = {"s", "s.lua", "s.png", "s.ogg", "Other/s.lua"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) fuzz_write(secrets[i], SECRET);
    fuzz_require((!sees_links_to_files() || symlink(fuzz_path("s"), fuzz_path("Moth/Lua/link.lua")) == 0) &&
                     symlink("..", fuzz_path("Moth/up")) == 0,
                 "cannot make links");
}

static void check_resolving(const char *path) {
    ViewPath once, twice;
    if (!path_resolve(&once, "/Mods/Moth", path)) return;
    char *closed = mem_format("%s/", once.text);
    fuzz_require(closed[0] == '/' && !strstr(closed, "/../") && !strstr(closed, "//") &&
                     !strchr(closed, '\\'),
                 "%s is not resolved", once.text);
    fuzz_require(path_resolve(&twice, "", once.text) && strcmp(once.text, twice.text) == 0,
                 "%s resolves further", once.text);
    free(closed);
}

static void check_decoding(const char *name) {
    Buffer decoded = {0}, folded = {0};
    path_decode(&decoded, name, strlen(name));
    fuzz_require(text_is_utf8(buffer_text(&decoded), decoded.length), "a decoded name is not UTF-8");
    path_fold(&folded, buffer_text(&decoded), decoded.length);
    buffer_free(&decoded);
    buffer_free(&folded);
}

static void check_found(Files *files, const File *file) {
    if (!file) return;
    Buffer contents = {0};
    files_read(files, file, &contents, NULL);
    fuzz_require(strcmp(buffer_text(&contents), SECRET) != 0, "%s is outside the view", file->path);
    buffer_free(&contents);
}

static void look_up(Files *files, const char *name) {
    Error error = {0};
    check_found(files, files_find(files, name));
    check_found(files, files_find_module(files, name, &error));
    check_found(files, files_find_chunk(files, name, NULL));
    check_found(files, files_find_script(files, SCRIPT_WAVE, name, NULL));
    check_found(files, files_find_asset(files, ASSET_SPRITE, name, &error));
    check_found(files, files_find_asset(files, ASSET_SOUND, name, NULL));
    const char *real_path = fuzz_path("Moth");
    bool may_be_echoed = strlen(name) >= strlen(real_path) / 2;
    fuzz_require(may_be_echoed || !strstr(error.message, real_path), "a real path shows in: %s",
                 error.message);
}

static void change(Files *files, const char *path, const char *other) {
    OpenFile file = {0};
    Error error = {0};
    if (open_file(&file, files, path, "rw", &error)) {
        open_file_copy(&file, other, false, &error);
        look_up(files, other);
        open_file_write(&file, value_string("new"), true, &error);
        open_file_move(&file, other, &error);
        open_file_delete(&file, &error);
    }
    open_file_close(&file);
}

static void run(const char *bytes, size_t length) {
    char *paths[2];
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *line = fuzz_take_line(&bytes, &length);
        check_decoding(line);
        paths[i] = utf8_repaired(line, strlen(line));
        check_resolving(paths[i]);
        free(line);
    }
    Files *files = files_open(
        &(FilesOptions){fuzz_path("Moth"), fuzz_path("Default"), .lualib = fuzz_path("lualib")}, NULL);
    fuzz_require(files, "the mod does not open");
    uint64_t stamp = files_stamp(files);
    look_up(files, paths[0]);
    change(files, paths[0], paths[1]);
    fuzz_require(stamp == files_stamp(files) && os_path_info(fuzz_path("s")).size == sizeof SECRET - 1,
                 "the disk has changed");
    files_close(files);
    free(paths[0]);
    free(paths[1]);
}

const FuzzTarget path_target = {"path", run, plant_files, .mutations = 1000};
