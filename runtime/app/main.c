#include "app/cli/help.h"
#include "app/commands/commands.h"
#include "app/version.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "dialect/luajit_version.h"
#include "platform/os.h"
#include "session/installation.h"

#include <string.h>

static const Command *const commands[] = {&pick_command,  &play_command,    &run_command,  &test_command,
                                          &check_command, &theater_command, &new_command,  &pack_command,
                                          &api_command,   &lsp_command,     &debug_command};

// A word that names no command is the picker's folder. A standalone game has no picker.
static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (name[0] && strcmp(commands[i]->name, name) == 0) return commands[i];
    return installed_as_game() ? &game_command : &pick_command;
}

static bool asks_for(const char *option, int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], option) == 0) return true;
    return false;
}

static ExitStatus carry_out(const Command *command, int count, char **words) {
    Arguments arguments = {0};
    Error error = {0};
    if (!luajit_check_version(&error)) return print_problem(&error, EXIT_USAGE);
    bool parsed =
        arguments_parse(command, count, words, &arguments, &error) ||
        error_append(&error, "\nSee `understudy %s%s--help`.", command->name, command->name[0] ? " " : "");
    ExitStatus status = parsed ? command->main(&arguments) : print_problem(&error, EXIT_USAGE);
    arguments_free(&arguments);
    return status;
}

static ExitStatus dispatch(int count, char **words) {
    const Command *command = find_command(count > 0 ? words[0] : "");
    int named = command->name[0] != '\0';
    bool wants_help = asks_for("--help", count, words) || asks_for("-h", count, words);
    if (asks_for("--version", count, words))
        puts("understudy " UNDERSTUDY_VERSION);
    else if (asks_for("--man-page", count, words))
        help_print_man_page(commands, COUNT_OF(commands));
    else if (!wants_help)
        return carry_out(command, count - named, words + named);
    else if (command != &pick_command)
        help_print_command(command);
    else
        help_print_overview(commands, COUNT_OF(commands));
    return EXIT_DONE;
}

// A report that went nowhere, as on a full disk, must not pass for a good one.
static ExitStatus confirm_output(ExitStatus status) {
    bool is_written = fflush(stdout) == 0 && !ferror(stdout);
    if (!is_written) print_line(stderr, "understudy: cannot write to standard output; the disk may be full");
    return status == EXIT_DONE && (!is_written || ferror(stderr)) ? EXIT_MOD_FAILED : status;
}

int main(int argc, char **argv) {
    char **words = os_start(argc, argv);
    ExitStatus status = dispatch((int)arrlen(words), words);
    strings_free(words);
    return confirm_output(status);
}
