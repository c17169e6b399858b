#include "app/commands/commands.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "frontend/picker/picker.h"
#include "frontend/picker/preview_job.h"
#include "platform/os.h"

static const Option pick_options[] = {
    {"--data-dir", "DIR", "keep saved data and mods there"},
    {0},
};

static bool check_folder(const char *folder, Error *error) {
    return !folder || os_path_info(folder).kind != PATH_MISSING ||
           error_set(error, "there is no command, folder or archive called \"%s\"", folder);
}

static ExitStatus pick_main(const Arguments *arguments) {
    preview_job_resume_child();
    const char *folder = arrlen(arguments->operands) ? arguments->operands[0] : NULL;
    Error error = {0};
    FrontendOptions options;
    Frontend frontend;
    if (!check_folder(folder, &error) || !read_frontend_options(arguments, &options, &error) ||
        !frontend_open(&frontend, &options, &error)) {
        error_append(&error, "\nSee `understudy --help` for the commands. Most of them need no display.");
        return print_problem(&error, EXIT_USAGE);
    }
    os_close_own_console();
    picker_run(&frontend, folder);
    frontend_close(&frontend);
    return EXIT_DONE;
}

const Command pick_command = {
    .name = "",
    .operands = "[FOLDER]",
    .most_operands = 1,
    .summary = "Choose among the mods in FOLDER, or the installed ones. One mod plays at once.",
    .options = {pick_options, mod_options, window_options},
    .main = pick_main,
};
