#include "app/cli/command.h"

#include "base/containers.h"
#include "base/nearest.h"
#include "platform/os.h"

#include <errno.h>
#include <limits.h>

static const Option *find_option(const Command *command, const char *name, Error *error) {
    Nearest nearest = {.wanted = name};
    for (int table = 0; table < MOST_OPTION_TABLES && command->options[table]; table++) {
        for (const Option *option = command->options[table]; option->name; option++) {
            if (strcmp(option->name, name) == 0) return option;
            nearest_offer(&nearest, option->name);
        }
    }
    error_set(error, "there is no option %s", name);
    nearest_suggest(&nearest, error);
    return NULL;
}

static bool takes_path(const Option *option) {
    return strstr(option->value, "FILE") || strstr(option->value, "DIR");
}

// Moves `*at` on if the value is the next word.
static bool parse_option(const Command *command, int count, char *const *words, int *at, GivenOption *given,
                         Error *error) {
    char *word = words[*at], *equals = strchr(word, '=');
    char *name = mem_substring(word, strcspn(word, "="));
    const Option *option = find_option(command, name, error);
    mem_free(name);
    if (!option) return false;
    *given = (GivenOption){option->name, equals ? equals + 1 : ""};
    if (!option->value) return !equals || error_set(error, "%s takes no value", option->name);
    bool is_optional = option->value[0] == '[';
    if (!equals && *at + 1 < count && !(is_optional && words[*at + 1][0] == '-')) given->value = words[++*at];
    if (given->value[0] && takes_path(option)) os_normalize_path(equals ? equals + 1 : words[*at]);
    if (is_optional) return true;
    return given->value[0] ||
           error_set(error, "%s needs a value: %s %s", option->name, option->name, option->value);
}

bool arguments_parse(const Command *command, int count, char *const *words, Arguments *arguments,
                     Error *error) {
    bool options_ended = false;
    for (int at = 0; at < count; at++) {
        GivenOption given;
        if (options_ended || words[at][0] != '-') {
            os_normalize_path(words[at]);
            arrput(arguments->operands, words[at]);
        } else if (strcmp(words[at], "--") == 0) {
            options_ended = true;
        } else {
            if (!parse_option(command, count, words, &at, &given, error)) return false;
            arrput(arguments->options, given);
        }
    }
    if (arrlen(arguments->operands) > command->most_operands)
        return error_set(error, "\"%s\" is one argument too many",
                         arguments->operands[command->most_operands]);
    return arrlen(arguments->operands) >= command->fewest_operands ||
           error_set(error, "%s needs %s", command->name, command->operands);
}

void arguments_free(Arguments *arguments) {
    arrfree(arguments->operands);
    arrfree(arguments->options);
}

bool arguments_have(const Arguments *arguments, const char *option) {
    return arguments_text(arguments, option) != NULL;
}

const char *arguments_text(const Arguments *arguments, const char *option) {
    const char *value = NULL;
    FOR_EACH (given, arguments->options)
        if (strcmp(given->name, option) == 0) value = given->value;
    return value;
}

bool arguments_int(const Arguments *arguments, const char *option, int lowest, int *value, Error *error) {
    const char *text = arguments_text(arguments, option);
    if (!text) return true;
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (*end || errno || number < lowest || number > INT_MAX)
        return error_set(error, "%s needs a whole number from %d to %d, not \"%s\"", option, lowest, INT_MAX,
                         text);
    *value = (int)number;
    return true;
}
