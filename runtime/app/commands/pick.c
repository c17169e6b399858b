#include "app/commands/commands.h"

#include "app/cli/output.h"
#include "app/picker/picker.h"
#include "base/containers.h"
#include "platform/os.h"

static const Option pick_options[] = {
    {"--data-dir", "DIR", "keep saved data and mods there"},
    {0},
};

static bool check_usage(const Arguments *arguments, const char *folder, Error *error) {
    SessionSetup setup = {.origin = origin_from_seed(0)};
    if (folder && os_path_info(folder).kind == PATH_MISSING)
        return error_set(error, "there is no command, folder or zip called \"%s\"", folder);
    return read_mod_options(arguments, &setup, error);
}

static ExitStatus pick_main(const Arguments *arguments) {
    const char *folder = arrlen(arguments->operands) ? arguments->operands[0] : NULL;
    Error error = {0};
    Lobby lobby;
    if (!check_usage(arguments, folder, &error) || !lobby_open(&lobby, arguments, &error)) {
        error_append(&error, "\nSee `understudy --help` for the commands. Most of them need no display.");
        return print_problem(&error, EXIT_USAGE);
    }
    picker_run(&lobby, folder);
    lobby_close(&lobby);
    return EXIT_DONE;
}

const Command pick_command = {
    .name = "",
    .operands = "[FOLDER]",
    .most_operands = 1,
    .summary = "Choose among the mods in FOLDER, or the installed ones.",
    .options = {pick_options, mod_options, window_options},
    .main = pick_main,
};
