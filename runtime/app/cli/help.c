#include "app/cli/help.h"

#include "app/version.h"

#include <string.h>

#define PURPOSE "plays and tests Unitale and Create Your Frisk battle mods"
#define ABOUT_MODS "MOD is a folder or an archive: zip, 7z, rar or tar.gz."

enum { OPTION_COLUMN = 24, SUMMARY_COLUMN = 30 };

// Those that main.c deals with itself.
static const Option general_options[] = {
    {"--help", NULL, "describe the program, or the command that it follows"},
    {"--version", NULL, "print the version"},
    {"--man-page", NULL, "print the man page, in roff"},
    {0},
};

typedef void PrintOption(const Option *option);

static void print_table(const Option *table, PrintOption *print) {
    for (; table->name; table++) print(table);
}

static void print_options(const Command *command, PrintOption *print) {
    for (int i = 0; i < MOST_OPTION_TABLES && command->options[i]; i++)
        print_table(command->options[i], print);
}

static int print_usage(const Command *command) {
    return printf("understudy%s%s%s%s", command->name[0] ? " " : "", command->name,
                  command->operands[0] ? " " : "", command->operands);
}

// Ends a line that is `width` long so far, or goes on to the next if that is past the column.
static void print_in_column(int width, int column, const char *text) {
    if (width >= column) putchar('\n');
    printf("%*s%s\n", width >= column ? column : column - width, "", text);
}

static void print_option(const Option *option) {
    print_in_column(printf("  %s %s", option->name, option->value ? option->value : ""), OPTION_COLUMN,
                    option->help);
}

void help_print_overview(const Command *const *commands, size_t count) {
    puts("Understudy " PURPOSE ".\n\nUsage:");
    for (size_t i = 0; i < count; i++) {
        int indent = printf("  ");
        print_in_column(indent + print_usage(commands[i]), SUMMARY_COLUMN, commands[i]->summary);
    }
    puts("\n" ABOUT_MODS
         " `understudy COMMAND --help` lists a command's options.\n\nOptions without a command:");
    print_options(commands[0], print_option);
    print_table(general_options, print_option);
}

void help_print_command(const Command *command) {
    printf("Usage: ");
    print_usage(command);
    printf("%s\n\n%s\n", command->options[0] ? " [OPTION...]" : "", command->summary);
    if (command->options[0]) puts("\nOptions:");
    print_options(command, print_option);
}

// ---- The man page ----

static const char man_page_ending[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone.\n"
    ".TP\n1\nThe mod failed: a script error, a missing or bad file, a limit, a failed test.\n"
    ".TP\n2\nWrong usage, or no mod there.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B XDG_DATA_HOME\\fR,\\fP XDG_CONFIG_HOME\nStand for ~/.local/share and ~/.config below.\n"
    ".TP\n.B UNDERSTUDY_SHARE\nWhere the default pack, the libraries and the examples are.\n"
    ".SH FILES\n"
    ".TP\n.I ~/.local/share/understudy\nSaved data, and in its folder mods, the mods that are listed.\n"
    ".TP\n.I ~/.config/understudy/settings.json\nVolume, window and controls.\n"
    ".SH SEE ALSO\nThe manual is in share/doc/understudy, where the program is installed.\n";

// `\&` keeps a leading full stop from being taken for a request.
static void print_roff(const char *font, const char *text, const char *after) {
    printf("\\&\\f%s", font);
    for (; *text; text++) {
        if (strchr("-\\", *text)) putchar('\\');
        putchar(*text);
    }
    printf("\\fR%s", after);
}

static void print_man_option(const Option *option) {
    puts(".TP");
    print_roff("B", option->name, option->value ? " " : "\n");
    if (option->value) print_roff("I", option->value, "\n");
    print_roff("R", option->help, "\n");
}

void help_print_man_page(const Command *const *commands, size_t count) {
    puts(".TH UNDERSTUDY 1 \"\" \"understudy " UNDERSTUDY_VERSION "\"\n"
         ".SH NAME\nunderstudy \\- " PURPOSE "\n.SH SYNOPSIS\n.nf");
    for (size_t i = 0; i < count; i++) {
        print_usage(commands[i]);
        puts(commands[i]->options[0] ? " [OPTION...]" : "");
    }
    puts(".fi\n.SH DESCRIPTION\nUnderstudy " PURPOSE ", unchanged, in a window or headless.\n" ABOUT_MODS);
    print_table(general_options, print_man_option);
    puts(".SH COMMANDS");
    for (size_t i = 0; i < count; i++) {
        printf(".SS ");
        print_usage(commands[i]);
        putchar('\n');
        print_roff("R", commands[i]->summary, "\n");
        print_options(commands[i], print_man_option);
    }
    fputs(man_page_ending, stdout);
}
