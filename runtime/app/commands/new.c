#include "app/commands/commands.h"

#include "app/reference/reference.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "files/manifest.h"
#include "files/path.h"
#include "platform/os.h"
#include "platform/pasting.h"
#include "session/installation.h"
#include "testing/test_api.h"

// The template's .luarc.json names this folder.
#define EDITOR_FOLDER ".understudy"

typedef struct NewFile {
    char *path;
    Buffer bytes;
} NewFile;

static Buffer *add_file(NewFile **plan, const char *folder, const char *name) {
    arrput(*plan, ((NewFile){.path = path_join(folder, name)}));
    return &arrlast(*plan).bytes;
}

static bool add_folder(NewFile **plan, const char *source, const char *target, Error *error) {
    FolderEntry *listing = os_list_folder(source);
    bool ok = listing || error_set(error, "the installation has nothing in %s", source);
    FOR_EACH (entry, listing) {
        char *from = path_join(source, entry->name), *to = path_join(target, entry->name);
        ok = ok &&
             (entry->kind == PATH_FOLDER ? add_folder(plan, from, to, error)
                                         : os_read_file(from, add_file(plan, target, entry->name), error));
        mem_free(from);
        mem_free(to);
    }
    os_free_listing(listing);
    return ok;
}

static bool add_installed(NewFile **plan, const char *name, const char *target, Error *error) {
    char *source = installed_path(name);
    bool ok = add_folder(plan, source, target, error);
    mem_free(source);
    return ok;
}

// The title is the folder's own name, even where that is given as ".".
static bool add_manifest(NewFile **plan, const char *folder, Error *error) {
    if (!os_make_folder(folder, error)) return false;
    char *path = os_absolute_path(folder);
    manifest_write_new(path_name(path ? path : folder), add_file(plan, folder, MANIFEST_NAME));
    mem_free(path);
    return true;
}

// The editor gets a copy of the libraries, so that the mod holds no path into this installation.
static bool make_plan(NewFile **plan, const char *folder, Error *error) {
    char *editor = path_join(folder, EDITOR_FOLDER);
    reference_definitions(add_file(plan, editor, "api.lua"));
    test_api_definitions(add_file(plan, editor, "test_api.lua"));
    bool ok = add_installed(plan, "template", folder, error) &&
              add_installed(plan, "lualib", editor, error) && add_manifest(plan, folder, error);
    mem_free(editor);
    return ok;
}

// A repository that was just made counts as empty.
static bool is_vacant(const char *folder, Error *error) {
    FolderEntry *listing = os_list_folder(folder);
    bool is_empty = os_path_info(folder).kind != PATH_FILE;
    FOR_EACH (entry, listing) is_empty &= path_is_ignored(entry->name);
    os_free_listing(listing);
    return is_empty || error_set(error, "%s already exists, and is not an empty folder", folder);
}

static bool make_mod(const char *folder, Error *error) {
    NewFile *plan = NULL;
    bool ok = make_plan(&plan, folder, error);
    FOR_EACH (file, plan) {
        ok = ok && os_write_with_folders(file->path, &file->bytes, error);
        mem_free(file->path);
        buffer_free(&file->bytes);
    }
    arrfree(plan);
    return ok;
}

static void print_command(const char *pattern, const char *folder) {
    Buffer command = {0};
    pasting_add_command(&command, pattern, &folder);
    print_line(stdout, "    %s", command.data);
    buffer_free(&command);
}

static ExitStatus new_main(const Arguments *arguments) {
    const char *folder = arguments->operands[0];
    Error error = {0};
    bool is_usable = folder[0] ? is_vacant(folder, &error) : error_set(&error, "new needs a folder's name");
    if (!is_usable) return print_problem(&error, EXIT_USAGE);
    if (!make_mod(folder, &error)) return print_problem(&error, EXIT_MOD_FAILED);
    print_line(stdout, "Made a mod in %s. Its README.md says what is where. Next:\n", folder);
    print_command("understudy play {} --watch", folder);
    print_command("understudy test {}", folder);
    return EXIT_DONE;
}

const Command new_command = {
    .name = "new",
    .operands = "FOLDER",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Make a small working mod, with a test and editor support.",
    .main = new_main,
};
