// Events and variables that are meant for the engine, but that it never sees: misspelt, local, or in the
// wrong kind of script. A name that the mod itself reads is the mod's own, whatever it looks like.
#include "base/words.h"
#include "check/checker.h"

static bool note_read(void *checker, const Syntax *node, const Syntax *parent) {
    Variable *variable = variable_of(checker, node);
    if (variable && !is_target(node, parent)) variable->is_read = true;
    return true;
}

// Most scripts never need to know, so their reads are looked for only now.
static bool is_read(Checker *checker, const Variable *variable) {
    if (is_marked(checker, variable->name, MARK_STRING | MARK_REQUESTED)) return true;
    Script *script = &checker->script;
    for (ptrdiff_t i = 0; !script->knows_reads && i < arrlen(script->units); i++)
        if (script->units[i]->tree.root) syntax_walk(script->units[i]->tree.root, note_read, checker);
    script->knows_reads = true;
    return variable->is_read;
}

static bool is_written_by_engine(const char *name) {
    static const char *const names[] = {"Wave", "wavename",      "isactive",     "canmove",   "posx",
                                        "posy", "monstersprite", "bubblesprite", "textobject"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_named(name, names[i])) return true;
    return false;
}

// The event or variable of that name that the engine looks for in such a script, or NULL.
static const ApiMember *wanted_by_engine(const ApiClass *kind, const char *name, bool is_function) {
    const ApiMember *member = name ? api_find(kind, name) : NULL;
    bool fits = member && member->kind == (is_function ? API_KIND_EVENT : API_KIND_VARIABLE);
    return fits && !is_written_by_engine(name) ? member : NULL;
}

// Short words such as "hp" and "font" are near to too many others.
static bool is_distinctive(const char *name) {
    enum { FEWEST_LETTERS = 6 };
    return strlen(name) >= FEWEST_LETTERS;
}

// As `EncounterStart` is. NULL if there is none.
static const char *longer_name(const ApiClass *kind, const char *name) {
    enum { SHORTEST_START = 10 };
    for (ApiCursor at = {.class = kind}; strlen(name) >= SHORTEST_START && api_next(&at);)
        if (starts_with(at.member->name, name)) return at.member->name;
    return NULL;
}

// Authors number the spare copies of things, as in `comments2`.
static const ApiMember *misspelt_member(Checker *checker, const ApiClass *kind, const char *name,
                                        bool is_function) {
    const char *close = suggest_member(checker, kind, name);
    if (!close) close = longer_name(kind, name);
    return close && !differ_only_in_digits(close, name) ? wanted_by_engine(kind, close, is_function) : NULL;
}

static void report_misspelt(Checker *checker, Place place, const char *name, const ApiMember *meant) {
    if (meant->kind == API_KIND_EVENT)
        report(checker, place, "unknown-event", false, meant->name,
               "nothing calls \"%s\", and it is no event", name);
    else
        report(checker, place, "unknown-variable", false, meant->name,
               "nothing reads \"%s\", and it is none of the engine's variables", name);
}

static bool is_defined(Checker *checker, const char *global) {
    const Variable *variable = global_variable(checker, global);
    return variable && variable->assignments;
}

// A variable is often set rightly once and wrongly later. A second event is rather an old one, put aside.
static void check_spelling(Checker *checker, Place target, const Variable *variable, bool is_function) {
    const ApiMember *meant = misspelt_member(checker, checker->script.kind, variable->name, is_function);
    if (!meant) return;
    bool is_likely = !is_defined(checker, meant->name) ||
                     utf8_equal_ignoring_case(meant->name, variable->name) ||
                     (!is_function && is_distinctive(meant->name));
    if (is_likely && !is_read(checker, variable)) report_misspelt(checker, target, variable->name, meant);
}

static void check_owner(Checker *checker, Place target, const Variable *variable, bool is_function) {
    const char *name = variable->name, *own = checker->script.kind->name;
    ScriptKind kind = SCRIPT_ENCOUNTER;
    while (kind <= SCRIPT_WAVE && !wanted_by_engine(api_script_globals(kind), name, is_function)) kind++;
    if (kind > SCRIPT_WAVE || !is_distinctive(name) || is_read(checker, variable)) return;
    const char *owner = api_script_globals(kind)->name;
    if (is_function)
        report(checker, target, "unknown-event", false, NULL,
               "%s is an event of %s scripts; nothing calls it in this %s", name, owner, own);
    else
        report(checker, target, "unknown-variable", false, NULL,
               "%s is a variable of %s scripts; nothing reads it in this %s", name, owner, own);
}

static void check_local(Checker *checker, Place target, const Variable *variable, bool is_function) {
    if (wanted_by_engine(checker->script.kind, variable->name, is_function) && !is_read(checker, variable))
        report(checker, target, is_function ? "unknown-event" : "unknown-variable", false, NULL,
               "the engine cannot see \"%s\", because it is local", variable->name);
}

void unread_check_definition(Checker *checker, Place target, const Syntax *value) {
    const Script *script = &checker->script;
    const Variable *variable = variable_of(checker, target.node);
    if (!script->kind || script->is_framework || !value || !variable || !variable->assignments ||
        variable->assignments[0].target != target.node)
        return;
    bool is_function = value->kind == SYNTAX_FUNCTION, is_root = target.unit == script->root;
    if (target.node->kind == SYNTAX_LOCAL) {
        if (is_root) check_local(checker, target, variable, is_function);
    } else if (!has_own_environment(target.node) && !declared_global(checker, variable->name)) {
        check_spelling(checker, target, variable, is_function);
        if (is_root) check_owner(checker, target, variable, is_function);
    }
}

void unread_check_injection(Checker *checker, Place place, const ApiClass *kind, const char *name) {
    if (!kind || api_find(kind, name) || is_marked(checker, name, MARK_READ | MARK_REQUESTED)) return;
    const ApiMember *meant = misspelt_member(checker, kind, name, false);
    if (meant && (is_distinctive(meant->name) || utf8_equal_ignoring_case(meant->name, name)))
        report_misspelt(checker, place, name, meant);
}
