#include "app/cli/output.h"
#include "app/commands/commands.h"
#include "app/version.h"

#include <string.h>

static const Command *const commands[] = {&play_command, &run_command, &test_command, &theater_command,
                                          &api_command};

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i]->name, name) == 0) return commands[i];
    return NULL;
}

static void print_overview(FILE *out) {
    fputs("Understudy plays and tests Unitale and Create Your Frisk battle mods.\n\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  understudy %-7s %-8s  %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs("\nMOD is a folder or a zip. `understudy COMMAND --help` lists a command's options.\n", out);
}

static bool asks_for(const char *option, int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], option) == 0) return true;
    return false;
}

static ExitStatus carry_out(const Command *command, int count, char **words) {
    Arguments arguments = {0};
    Error error = {0};
    bool parsed = arguments_parse(command, count, words, &arguments, &error) ||
                  error_append(&error, "\nSee `understudy %s --help`.", command->name);
    ExitStatus status = parsed ? command->main(&arguments) : print_problem(&error, EXIT_USAGE);
    arguments_free(&arguments);
    return status;
}

int main(int argc, char **argv) {
    const Command *command = argc > 1 ? find_command(argv[1]) : NULL;
    bool wants_help = asks_for("--help", argc, argv) || asks_for("-h", argc, argv);
    if (asks_for("--version", argc, argv))
        puts("understudy " UNDERSTUDY_VERSION);
    else if (!command)
        print_overview(wants_help ? stdout : stderr);
    else if (wants_help)
        command_print_help(command, stdout);
    else
        return carry_out(command, argc - 2, argv + 2);
    return command || wants_help || asks_for("--version", argc, argv) ? EXIT_DONE : EXIT_USAGE;
}
