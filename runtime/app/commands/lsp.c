#include "app/commands/commands.h"

#include "editor/lsp/server.h"

static ExitStatus lsp_main(const Arguments *arguments) {
    SessionSetup setup = {.start.limits = limits_default()};
    Error error = {0};
    if (!read_mod_options(arguments, &setup, &error)) return print_problem(&error, EXIT_USAGE);
    WorkspaceOptions options = {.user_defaults = setup.user_defaults,
                                .limits = setup.start.limits,
                                .detects_profile = setup.detects_profile,
                                .profile = setup.start.profile};
    return lsp_serve(stdin, stdout, &options, &error) ? EXIT_DONE : print_problem(&error, EXIT_MOD_FAILED);
}

static const Option options[] = {
    {"--stdio", NULL, "use standard input and output, as it always does; some editors add this"},
    {0},
};

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "Show an editor a mod's mistakes as they are typed, and complete the names of its files.",
    .options = {options, mod_options},
    .main = lsp_main,
};
