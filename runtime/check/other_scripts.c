// What one script asks of another through Call, GetVar or brackets. Where the other has no such global, the
// engine gives nil and says nothing.
#include "check/checker.h"

const ApiClass *script_kind_of(const Syntax *object) {
    if (syntax_is_global(object, "Encounter")) return api_script_globals(SCRIPT_ENCOUNTER);
    if (!object || object->kind != SYNTAX_INDEX) return NULL;
    if (syntax_is_global(object->object, "enemies")) return api_script_globals(SCRIPT_MONSTER);
    return syntax_is_global(object->object, "Wave") ? api_script_globals(SCRIPT_WAVE) : NULL;
}

// The marks of the files that may run in that kind of script, or in any if it is NULL.
static unsigned definition_marks(const ApiClass *kind) {
    for (ScriptKind each = SCRIPT_ENCOUNTER; each <= SCRIPT_WAVE; each++)
        if (kind == api_script_globals(each)) return global_mark(each) | MARK_IN_MODULE;
    return MARK_GLOBAL;
}

static bool is_engine_global(Checker *checker, const ApiClass *kind, const char *name) {
    for (ScriptKind each = SCRIPT_ENCOUNTER; each <= SCRIPT_WAVE; each++) {
        const ApiMember *member = api_find(api_script_globals(each), name);
        if (member && member->kind != API_KIND_EVENT && (!kind || kind == api_script_globals(each)))
            return true;
    }
    return api_find(api_common_globals(), name) || global_object(name) ||
           library_has(checker->library, NULL, name);
}

static bool may_exist(Checker *checker, const ApiClass *kind, const char *name) {
    const ModTraits *traits = &checker->traits;
    if (traits->loads_scripts) kind = NULL;
    if (is_marked(checker, name, definition_marks(kind) | MARK_INJECTED) ||
        is_engine_global(checker, kind, name))
        return true;
    return (traits->names_environment || traits->injects_anything) &&
           (is_marked(checker, name, MARK_FIELD | MARK_STRING) || may_be_built(checker, name));
}

static const char *suggest_global(Checker *checker, const ApiClass *kind, const char *name) {
    const char *close = suggest_marked(checker, definition_marks(kind) | MARK_INJECTED, name);
    if (!close) close = suggest_member(checker, kind ? kind : api_script_globals(SCRIPT_MONSTER), name);
    return is_named(close, name) ? NULL : close;
}

// Libraries call hooks that a mod is free to leave out, so in a module only a likely typo counts.
void other_scripts_check_call(Checker *checker, Place string, const ApiClass *kind) {
    const char *name = string.node->text;
    if (may_exist(checker, kind, name)) return;
    const char *close = suggest_global(checker, kind, name);
    if (close || string.unit == checker->script.root)
        report(checker, string, "unknown-function", false, close,
               "no %s defines \"%s\", so this Call does nothing", kind ? kind->name : "script", name);
}

void other_scripts_check_read(Checker *checker, Place string, const ApiClass *kind) {
    const char *name = string.node->text;
    if (may_exist(checker, kind, name)) return;
    const char *close = suggest_global(checker, kind, name);
    if (close && !differ_only_in_digits(close, name))
        report(checker, string, "unknown-variable", false, close, "no %s sets \"%s\", so it is nil",
               kind ? kind->name : "script", name);
}

void other_scripts_check_shared(Checker *checker, Place string) {
    const char *name = string.node->text;
    if (is_marked(checker, name, MARK_SHARED | MARK_STRING) || may_be_built(checker, name)) return;
    const char *close = suggest_marked(checker, MARK_SHARED, name);
    if (close && !differ_only_in_digits(close, name))
        report(checker, string, "unknown-variable", false, close, "no SetGlobal stores \"%s\", so it is nil",
               name);
}
