// Globals that are read, though nothing gives them a value.
#include "check/checker.h"

#include <ctype.h>

// Or a comparison of size.
static bool is_arithmetic(const Syntax *node) {
    return (node->kind == SYNTAX_BINARY || node->kind == SYNTAX_UNARY) && node->operation >= OPERATOR_LESS &&
           node->operation != OPERATOR_NOT;
}

bool fails_on_nil(const Syntax *node, const Syntax *parent) {
    switch (parent->kind) {
    case SYNTAX_CALL:
    case SYNTAX_METHOD_CALL:
    case SYNTAX_FIELD:
    case SYNTAX_INDEX: return node == parent->object;
    case SYNTAX_CONCAT:
    case SYNTAX_NUMERIC_FOR: return true;
    default: return is_arithmetic(parent);
    }
}

// For `for name, value in pairs(math) do _G[name] = value end`.
static bool is_library_member(Checker *checker, const char *name) {
    return library_has(checker->library, "math", name) || library_has(checker->library, "string", name) ||
           library_has(checker->library, "table", name);
}

// Without a list of all that sets this script's globals, one that any file defines may be among them.
static bool may_be_defined(Checker *checker, const Syntax *global) {
    const Script *script = &checker->script;
    const char *name = global->name->text;
    const Variable *variable = variable_of(checker, global);
    if (script->is_framework || has_own_environment(global) || (variable && variable->is_given_value) ||
        is_marked(checker, name, MARK_INJECTED))
        return true;
    if (!script->is_open && script->is_loaded) return false;
    if (script->computes_globals && is_library_member(checker, name)) return true;
    bool is_only_updated = variable && variable->assignments;
    return is_marked(checker, name, MARK_FIELD | MARK_STRING | (is_only_updated ? 0 : MARK_GLOBAL)) ||
           ((script->computes_globals || checker->traits.injects_anything) && may_be_built(checker, name));
}

// The kind of script that the engine gives this global to, or NULL.
static const ApiClass *owner_of(const char *name) {
    for (ScriptKind kind = SCRIPT_ENCOUNTER; kind <= SCRIPT_WAVE; kind++) {
        const ApiMember *member = api_find(api_script_globals(kind), name);
        if (member && member->kind != API_KIND_EVENT) return api_script_globals(kind);
    }
    return NULL;
}

bool differ_only_in_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        while (isdigit((unsigned char)*a)) a++;
        while (isdigit((unsigned char)*b)) b++;
        if (*a != *b || !*a) return *a == *b;
    }
}

// Beginners expect scripts to share their globals.
static bool is_encounter_global(Checker *checker, Place global) {
    return global.unit == checker->script.root &&
           checker->script.kind != api_script_globals(SCRIPT_ENCOUNTER) &&
           is_marked(checker, global.node->name->text, MARK_IN_ENCOUNTER);
}

static void report_encounter_global(Checker *checker, Place global, bool is_error) {
    const char *name = global.node->name->text;
    report(checker, global, "unknown-global", is_error, NULL,
           "\"%s\" is nil here; the encounter's is reached with Encounter[\"%s\"]", name, name);
}

// Reading it would stop the script.
static void report_undefined(Checker *checker, Place global, bool is_called) {
    const Script *script = &checker->script;
    const char *name = global.node->name->text, *close = suggest_variable(checker, name);
    bool is_error = is_sure(checker, global.node) && !script->hides_globals;
    const ApiClass *owner = owner_of(name);
    // A module that several scripts share has parts for each.
    if (!is_error && global.unit != script->root && (owner || is_marked(checker, name, MARK_GLOBAL))) return;
    const Variable *variable = variable_of(checker, global.node);
    if (variable && variable->assignments) {
        report(checker, global, "unknown-global", is_error, NULL, "\"%s\" is never given a first value",
               name);
    } else if (owner) {
        report(checker, global, "unknown-global", is_error, NULL, "%s belongs to %s scripts, not %s scripts",
               name, owner->name, script->kind->name);
    } else if (is_encounter_global(checker, global) && !is_called) {
        report_encounter_global(checker, global, is_error);
    } else if (is_named(close, name)) {
        report(checker, global, "unknown-global", is_error, NULL,
               "\"%s\" is not defined here; a `local` is seen only below its line, in its own block", name);
    } else {
        report(checker, global, "unknown-global", is_error, close, "this script never defines \"%s\"", name);
    }
}

// Mods ask after globals that they never set, as switches for the author. So only a likely typo counts.
static void check_harmless_read(Checker *checker, Place global) {
    enum { SHORTEST_TYPO = 4 };
    const char *name = global.node->name->text;
    if (is_encounter_global(checker, global)) report_encounter_global(checker, global, false);
    if (strlen(name) < SHORTEST_TYPO || owner_of(name) || is_marked(checker, name, MARK_GLOBAL)) return;
    const char *close = suggest_variable(checker, name);
    if (close && !differ_only_in_digits(close, name))
        report(checker, global, "unknown-global", false, close, "this script never sets \"%s\", so it is nil",
               name);
}

static void check_too_early(Checker *checker, Place global, const ApiMember *member) {
    if (member->flags & API_AFTER_TOP_LEVEL && checker->script.kind == api_script_globals(SCRIPT_ENCOUNTER) &&
        global.unit == checker->script.root)
        report(checker, global, "unknown-global", is_sure(checker, global.node), NULL,
               "an encounter has no %s until its top level has run; call it from EncounterStarting",
               member->name);
}

void globals_check_read(Checker *checker, Place global, const Syntax *parent, bool is_in_function) {
    const char *name = global.node->name->text;
    if (may_be_defined(checker, global.node) || global_object(name) ||
        library_has(checker->library, NULL, name))
        return;
    const ApiMember *member = declared_global(checker, name);
    bool fails = fails_on_nil(global.node, parent) && !is_marked(checker, name, MARK_TESTED);
    if (member && fails && !is_in_function) check_too_early(checker, global, member);
    if (member || is_named(name, "EnemyDialogue")) return; // State takes that one without quotes
    if (fails ||
        (calls_need_argument(checker, global.node, parent) && !is_marked(checker, name, MARK_TESTED)))
        report_undefined(checker, global, parent->kind == SYNTAX_CALL && parent->object == global.node);
    else
        check_harmless_read(checker, global);
}

// A module's table gets its functions from the mod's files, so one that no file defines is missing.
static void check_module_call(Checker *checker, Place callee, const char *name) {
    const Variable *module = variable_of(checker, callee.node->object);
    const Syntax *value =
        module && arrlen(module->assignments) == 1 ? module->assignments[0].value.node : NULL;
    if (!value || !is_load(value) || is_marked(checker, name, MARK_GLOBAL | MARK_STRING)) return;
    const char *close = suggest_marked(checker, MARK_FIELD, name);
    if (close && !may_be_built(checker, name))
        report(checker, callee, "unknown-member", false, close, "the module in \"%s\" has no function \"%s\"",
               module->name, name);
}

void globals_check_field_call(Checker *checker, Place callee) {
    const Syntax *object = callee.node->object;
    const char *name = callee.node->name->text;
    if (is_marked(checker, name, MARK_FIELD | MARK_TESTED)) return;
    check_module_call(checker, callee, name);
    if (object->kind != SYNTAX_GLOBAL || has_own_environment(object)) return;
    const char *table = object->name->text;
    if (library_is_table(checker->library, table) && !library_has(checker->library, table, name) &&
        !is_set_by_mod(checker, table))
        report(checker, callee, "unknown-global",
               is_sure(checker, callee.node) && !checker->script.hides_globals,
               suggest_from_library(checker, table, name), "there is no %s.%s", table, name);
}
