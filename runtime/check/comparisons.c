// Comparisons of what the engine gives a script with a string that it never gives.
#include "base/words.h"
#include "check/checker.h"

static bool is_state(Checker *checker, const Syntax *node, const char *event) {
    Type callee = syntax_is_call(node) ? callee_type(checker, node) : (Type){0};
    if (callee.kind == TYPE_METHOD) return is_named(callee.member->name, "GetCurrentState");
    return is_named(event, "EnteringState") && !is_set_by_mod(checker, "State");
}

static void check_state(Checker *checker, Place string) {
    const char *name = string.node->text, *close = suggest_state(checker, name);
    if (!checker->traits.computes_states && !is_named(close, name))
        report(checker, string, "unknown-state", false, close, "the state is never \"%s\"", name);
}

static void add_commands(Checker *checker, Place list) {
    StringSources sources = string_sources_of_items(checker, list);
    FOR_EACH (literal, sources.literals) {
        char *upper = utf8_upper(literal->node->text);
        dictionary_add(&checker->script.commands, trimmed_copy(&checker->region, upper));
        mem_free(upper);
    }
    arrfree(sources.literals);
}

static const char *close_command(Checker *checker, const char *name) {
    const Variable *commands = global_variable(checker, "commands");
    if (commands && !checker->script.commands.names)
        FOR_EACH (assignment, commands->assignments) add_commands(checker, assignment->value);
    return dictionary_close_name(&checker->script.commands, name);
}

// A command that some other string of the mod spells may be put on the menu later.
static void check_command(Checker *checker, Place string) {
    const char *name = string.node->text, *close = close_command(checker, name);
    if (!close || is_named(close, name) || differ_only_in_digits(close, name)) return;
    const char *elsewhere = suggest_marked(checker, MARK_VALUE, name);
    if (!elsewhere || !utf8_equal_ignoring_case(elsewhere, name))
        report(checker, string, "never-equal", false, close, "this monster has no command \"%s\"", name);
}

static void check_menu_choice(Checker *checker, Place string, const char *event) {
    char *upper = utf8_upper(string.node->text);
    if (!is_named(upper, string.node->text))
        report(checker, string, "never-equal", false, upper,
               "%s is given its name in capitals, so it is never \"%s\"", event, string.node->text);
    else if (is_named(event, "HandleCustomCommand"))
        check_command(checker, string);
    mem_free(upper);
}

// What a local stands for if it is never changed, as in `local state = GetCurrentState()`.
static const Syntax *without_alias(Checker *checker, const Syntax *node) {
    const Variable *variable = node->kind == SYNTAX_LOCAL ? variable_of(checker, node) : NULL;
    bool is_alias = variable && arrlen(variable->assignments) == 1 && variable->assignments->value.node;
    return is_alias ? variable->assignments->value.node : node;
}

void comparisons_check(Checker *checker, Place comparison) {
    const Syntax *left = comparison.node->left, *right = comparison.node->right;
    const Syntax *string = is_string(left) ? left : right, *other = is_string(left) ? right : left;
    if (!is_string(string)) return;
    other = without_alias(checker, other);
    const Variable *variable = checker->script.is_framework ? NULL : variable_of(checker, other);
    const char *event = variable ? variable->event : NULL;
    if (is_state(checker, other, event))
        check_state(checker, beside(comparison, string));
    else if ((is_named(event, "HandleCustomCommand") || is_named(event, "HandleItem")) &&
             !is_marked(checker, event, MARK_READ | MARK_REQUESTED))
        check_menu_choice(checker, beside(comparison, string), event);
}
