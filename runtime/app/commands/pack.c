#include "app/commands/commands.h"

#include "assets/verify.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "base/words.h"
#include "files/path.h"
#include "files/zip_writer.h"
#include "platform/os.h"
#include "session/installation.h"

// Backups, what the program's other commands leave, and earlier packs, wherever they were written.
static const char *const litter_endings[] = {"~",    ".bak",    ".orig", ".rej",  ".swp",           ".swo",
                                             ".tmp", ".replay", ".zip",  ".lcov", ".code-workspace"};
// Deflating these gains little, and a stored entry can be read from the middle.
static const char *const media_endings[] = {".png", ".jpg", ".jpeg", ".gif", ".ogg", ".wav"};

static bool ends_in_any(const char *path, const char *const *endings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (path_has_extension(path, endings[i])) return true;
    return false;
}

static bool is_for_players(const char *path) {
    const char *name = path_name(path);
    bool is_hidden = path[0] == '.' || strstr(path, "/.");
    bool is_autosave = name[0] == '#' && path_has_extension(name, "#");
    return !is_hidden && !is_autosave && !path_after(path, "Tests") && !path_after(path, "test-results") &&
           !ends_in_any(path, litter_endings, COUNT_OF(litter_endings));
}

// The mod's own folder is at the top, since its name is the mod's, and so that the zip unpacks into Mods.
static bool add_file(ZipWriter *zip, Files *files, const File *file, Error *error) {
    Buffer bytes = {0};
    char *path = path_join(files_mod_name(files), file->short_path);
    bool was_read = files_read(files, file, &bytes, error);
    if (was_read && ends_in_any(path, media_endings, COUNT_OF(media_endings)))
        zip_writer_store(zip, path, buffer_text(&bytes), bytes.length);
    else if (was_read)
        zip_writer_add(zip, path, buffer_text(&bytes), bytes.length);
    mem_free(path);
    buffer_free(&bytes);
    return was_read;
}

static bool pack(Files *files, const char *output, Error *error) {
    ZipWriter zip = {0};
    const File **all = files_list_all(files, FILES_MOD);
    int total = (int)arrlen(all);
    bool ok = true;
    FOR_EACH (file, all)
        if (ok && is_for_players((*file)->short_path)) ok = add_file(&zip, files, *file, error);
    arrfree(all);
    int count = (int)zip.count;
    ok = ok && zip_writer_save(&zip, output, error);
    zip_writer_free(&zip);
    if (ok) print_line(stderr, "%s: packed %d files and left out %d", output, count, total - count);
    return ok;
}

// Many working mods hold a bad file that they never load, so only --strict refuses one.
static bool check_assets(Files *files, bool is_strict, Error *error) {
    const File **all = files_list_all(files, FILES_MOD);
    int count = 0;
    FOR_EACH (file, all) {
        BadAsset asset;
        if (!is_for_players((*file)->short_path) || !asset_is_bad(files, *file, NULL, &asset)) continue;
        print_line(stderr, "warning: %s", error_text(&asset.error).text);
        count++;
    }
    arrfree(all);
    return !is_strict || count == 0 ||
           error_set(error, "nothing was packed, because of %d bad file%s", count, plural(count));
}

// A mod's path may run on into its zip.
static bool holds_mod(const char *zip, const char *mod) {
    char *wanted = os_absolute_path(zip), *path = mem_string(mod), *found;
    while (!(found = os_absolute_path(path)) && strrchr(path, '/')) *strrchr(path, '/') = '\0';
    bool is_same = wanted && found && strcmp(wanted, found) == 0;
    mem_free(wanted);
    mem_free(path);
    mem_free(found);
    return is_same;
}

// Only a name that ends in .zip plays, and none can then be a file that the mod needs.
static bool check_output(const char *mod, const char *output, Error *error) {
    if (!output) return error_set(error, "pack needs -o FILE, the zip to write");
    if (!path_has_extension(output, ".zip")) return error_set(error, "-o needs a name that ends in .zip");
    return !holds_mod(output, mod) ||
           error_set(error, "%s is the mod itself; pack it under another name", output);
}

static ExitStatus pack_main(const Arguments *arguments) {
    const char *mod = arguments->operands[0], *output = arguments_text(arguments, "-o");
    Error error = {0};
    ExitStatus status = check_output(mod, output, &error) ? locate_mod(mod, NULL, &error) : EXIT_USAGE;
    if (status != EXIT_DONE) return print_problem(&error, status);
    char *defaults = installed_path("Default"); // a font of the mod's may use a default sheet
    Files *files = files_open(&(FilesOptions){.mod = mod, .defaults = defaults}, &error);
    mem_free(defaults);
    if (!files) return print_problem(&error, EXIT_MOD_FAILED);
    bool packed =
        check_assets(files, arguments_have(arguments, "--strict"), &error) && pack(files, output, &error);
    files_close(files);
    return packed ? EXIT_DONE : print_problem(&error, EXIT_MOD_FAILED);
}

static const Option options[] = {
    {"-o", "FILE", "the zip to write"},
    {"--strict", NULL, "write nothing if an image, sound or font is bad"},
    {0},
};

const Command pack_command = {
    .name = "pack",
    .operands = "MOD",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write a zip for players, without tests or litter.",
    .options = {options},
    .main = pack_main,
};
