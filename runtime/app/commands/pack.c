#include "app/commands/commands.h"

#include "app/pack/portable_zip.h"
#include "app/pack/standalone_zip.h"
#include "assets/verify.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "base/words.h"
#include "files/path.h"
#include "platform/os.h"
#include "session/installation.h"

typedef enum PackKind { PACK_PLAIN, PACK_PORTABLE, PACK_STANDALONE } PackKind;

typedef struct PackOptions {
    PackKind kind;
    const char *mod, *output;
    const char *release; // for a standalone zip; NULL for the running program
    bool is_strict;
} PackOptions;

// Many working mods hold a bad file that they never load, so only --strict refuses one.
static bool check_assets(Files *files, bool is_strict, Error *error) {
    const File **own = files_for_players(files);
    int count = 0;
    FOR_EACH (file, own) {
        BadAsset asset;
        if (!asset_is_bad(files, *file, NULL, &asset)) continue;
        print_line(stderr, "warning: %s", error_text(&asset.error).text);
        count++;
    }
    arrfree(own);
    return !is_strict || count == 0 ||
           error_set(error, "nothing was packed, because of %d bad file%s", count, plural(count));
}

// The mod's own folder is at the top, since its name is the mod's, and so that the zip unpacks into Mods.
static bool add_files(ZipWriter *writer, Files *files, const PackOptions *options, Error *error) {
    if (options->kind == PACK_STANDALONE) return standalone_zip_add(writer, files, options->release, error);
    ModZip zip = {writer, files, files_mod_name(files)};
    return mod_zip_add_own_files(&zip, error) &&
           (options->kind == PACK_PLAIN || portable_zip_add(&zip, error));
}

static void print_summary(Files *files, const PackOptions *options, int total) {
    const File **all = files_list_all(files, FILES_MOD), **own = files_for_players(files);
    int packed = (int)arrlen(own), left_out = (int)arrlen(all) - packed;
    if (total == packed)
        print_line(stderr, "%s: packed %d files and left out %d", options->output, packed, left_out);
    else
        print_line(stderr, "%s: packed %d files, left out %d and added %d", options->output, packed, left_out,
                   total - packed);
    arrfree(all);
    arrfree(own);
}

static bool pack(Files *files, const PackOptions *options, Error *error) {
    bool is_portable = options->kind == PACK_PORTABLE;
    ZipWriter writer = {0};
    bool ok = (is_portable ? portable_zip_check_mod : check_assets)(files, options->is_strict, error) &&
              add_files(&writer, files, options, error);
    int total = (int)writer.count;
    ok = ok && (is_portable ? portable_zip_save : zip_writer_save)(&writer, options->output, error);
    zip_writer_free(&writer);
    if (ok) print_summary(files, options, total);
    if (ok && options->kind == PACK_PLAIN) portable_zip_tell_if_not(options->output);
    return ok;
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

static bool read_options(const Arguments *arguments, PackOptions *options, Error *error) {
    const char *standalone = arguments_text(arguments, "--standalone");
    bool is_portable = arguments_have(arguments, "--portable"), has_operand = arrlen(arguments->operands) > 0;
    const char *folder = standalone && standalone[0] ? standalone : NULL;
    // In `pack --standalone MOD`, the option has taken the mod for its value.
    *options = (PackOptions){.kind = is_portable ? PACK_PORTABLE : PACK_PLAIN,
                             .mod = has_operand ? arguments->operands[0] : folder,
                             .output = arguments_text(arguments, "-o"),
                             .release = has_operand ? folder : NULL,
                             .is_strict = arguments_have(arguments, "--strict")};
    if (standalone) options->kind = PACK_STANDALONE;
    if (standalone && is_portable) return error_set(error, "give --portable or --standalone, not both");
    if (!options->mod) return error_set(error, "pack needs MOD\nSee `understudy pack --help`.");
    return check_output(options->mod, options->output, error) &&
           (!standalone || standalone_zip_check_release(options->release, error));
}

static ExitStatus pack_main(const Arguments *arguments) {
    PackOptions options;
    Error error = {0};
    if (!read_options(arguments, &options, &error)) return print_problem(&error, EXIT_USAGE);
    ExitStatus status = locate_mod(options.mod, NULL, &error);
    if (status != EXIT_DONE) return print_problem(&error, status);
    Files *files = installed_view(options.mod, NULL, NULL, &error);
    if (!files) return print_problem(&error, EXIT_MOD_FAILED);
    bool packed = pack(files, &options, &error);
    files_close(files);
    return packed ? EXIT_DONE : print_problem(&error, EXIT_MOD_FAILED);
}

static const Option options[] = {
    {"-o", "FILE", "the zip to write"},
    {"--portable", NULL, "for CYF: copy in our libraries, and refuse what would fail there"},
    {"--standalone", "[DIR]", "a game of its own, on this program or the release unpacked in DIR"},
    {"--strict", NULL, "write nothing if an asset is bad, or on any warning of --portable"},
    {0},
};

const Command pack_command = {
    .name = "pack",
    .operands = "MOD",
    .most_operands = 1,
    .summary = "Write a zip for players, without tests or editors' files.",
    .options = {options},
    .main = pack_main,
};
