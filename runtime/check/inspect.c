// Visits all of a file's code, and finds the members and globals that do not exist.
#include "check/checker.h"

typedef struct Inspector {
    Checker *checker;
    Unit *unit;
    bool is_in_function;
} Inspector;

static void offer_members(const ApiClass *class, Nearest *nearest) {
    for (ApiCursor at = {.class = class}; api_next(&at);)
        if (at.member->kind != API_KIND_INDEXER) nearest_offer(nearest, at.member->name);
}

// Until the encounter's top level has run, `enemies` still holds names.
static Type owner_type(const Inspector *inspector, const Syntax *access) {
    const Syntax *object = access->object;
    bool is_name = !inspector->is_in_function && object->kind == SYNTAX_INDEX &&
                   syntax_is_global(object->object, "enemies");
    return is_name ? (Type){0} : type_of(inspector->checker, object);
}

static void inspect_member(const Inspector *inspector, Place access) {
    Checker *checker = inspector->checker;
    Type owner = owner_type(inspector, access.node);
    const char *name = access.node->name->text;
    if (owner.kind != TYPE_OBJECT || find_member(owner.class, name)) return;
    Nearest nearest = {.wanted = name};
    offer_members(owner.class, &nearest);
    bool is_error = is_sure(checker, access.node) && !owner.is_guess;
    if (owner.class == api_class(OBJECT_SCRIPT) && !plausible(&nearest))
        report(checker, access, "unknown-member", is_error, NULL,
               "a script object has no member \"%s\"; its globals are reached with [\"%s\"] or Call", name,
               name);
    else
        report(checker, access, "unknown-member", is_error, nearest.best, "%s%s has no member \"%s\"",
               api_is_global_object(owner.class) ? "" : "this ", owner.class->name, name);
}

static void report_undefined(Checker *checker, Place global) {
    const char *name = global.node->name->text;
    bool is_error = is_sure(checker, global.node) && !checker->script.is_open;
    for (ScriptKind kind = SCRIPT_ENCOUNTER; kind <= SCRIPT_WAVE; kind++) {
        const ApiMember *member = api_find(api_script_globals(kind), name);
        if (!member || member->kind != API_KIND_METHOD) continue;
        // A module that several kinds of script share has parts for each.
        if (!is_error && global.unit != checker->script.root) return;
        report(checker, global, "unknown-global", is_error, NULL, "%s belongs to %s scripts, not %s scripts",
               name, api_script_globals(kind)->name, checker->script.kind->name);
        return;
    }
    Nearest nearest = {.wanted = name};
    offer_members(api_common_globals(), &nearest);
    offer_members(checker->script.kind, &nearest);
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        if (api_is_global_object(api_class(kind))) nearest_offer(&nearest, api_class(kind)->name);
    library_offer(checker->library, NULL, &nearest);
    for (ptrdiff_t i = 0; i < shlen(checker->marks); i++)
        if (checker->marks[i].value & MARK_GLOBAL && is_mods_own(checker, checker->marks[i].key))
            nearest_offer(&nearest, checker->marks[i].key);
    report(checker, global, "unknown-global", is_error, plausible(&nearest),
           "this script never defines \"%s\"", name);
}

// Without a list of all that sets this script's globals, one that any file defines may be among them.
static bool may_be_defined(Checker *checker, const char *name) {
    const Script *script = &checker->script;
    unsigned marks = MARK_TESTED;
    if (script->is_open || !script->is_loaded) marks |= MARK_GLOBAL | MARK_FIELD | MARK_STRING;
    return !script->kind || script->is_framework || is_mods_own(checker, name) ||
           is_marked(checker, name, marks);
}

// For a global that is called or indexed, which fails if it is nil.
static void inspect_global(const Inspector *inspector, Place global) {
    Checker *checker = inspector->checker;
    const char *name = global.node->name->text;
    if (global_object(name) || may_be_defined(checker, name)) return;
    const ApiMember *member = declared_global(checker, name);
    if (!member && !library_has(checker->library, NULL, name)) report_undefined(checker, global);
    if (member && member->flags & API_AFTER_TOP_LEVEL && !inspector->is_in_function &&
        checker->script.kind == api_script_globals(SCRIPT_ENCOUNTER) &&
        inspector->unit == checker->script.root)
        report(checker, global, "unknown-global", is_sure(checker, global.node), NULL,
               "an encounter has no %s until its top level has run; call it from EncounterStarting", name);
}

static void inspect_library_call(Checker *checker, Place callee) {
    if (callee.node->kind != SYNTAX_FIELD || callee.node->object->kind != SYNTAX_GLOBAL) return;
    const char *table = callee.node->object->name->text, *name = callee.node->name->text;
    if (!library_is_table(checker->library, table) || library_has(checker->library, table, name)) return;
    if (is_mods_own(checker, table) || is_marked(checker, name, MARK_FIELD | MARK_TESTED)) return;
    Nearest nearest = {.wanted = name};
    library_offer(checker->library, table, &nearest);
    report(checker, callee, "unknown-global", is_sure(checker, callee.node) && !checker->script.is_open,
           plausible(&nearest), "there is no %s.%s", table, name);
}

static void inspect_target(const Inspector *inspector, Place target, const Syntax *value) {
    Checker *checker = inspector->checker;
    const Syntax *node = target.node;
    if (node->kind == SYNTAX_GLOBAL && value)
        calls_check_variable(checker, beside(target, value), node, inspector->is_in_function);
    Type owner = member_name(node) ? owner_type(inspector, node) : (Type){0};
    if (owner.kind != TYPE_OBJECT) return;
    const ApiMember *member = node->kind == SYNTAX_FIELD ? find_member(owner.class, member_name(node)) : NULL;
    if (member)
        calls_check_property(checker, target, value, member, is_sure(checker, node) && !owner.is_guess);
    if (node->kind == SYNTAX_INDEX && owner.class == api_class(OBJECT_SCRIPT))
        calls_check_injection(checker, beside(target, value), member_name(node));
}

static void inspect_assignment(const Inspector *inspector, Place statement) {
    const Syntax *value = statement.node->values;
    for (const Syntax *target = statement.node->targets; target; target = target->next) {
        inspect_target(inspector, beside(statement, target), value);
        if (value) value = value->next;
    }
}

static void inspect_use(const Inspector *inspector, Place place) {
    Checker *checker = inspector->checker;
    const Syntax *node = place.node;
    if (node->object->kind == SYNTAX_GLOBAL) inspect_global(inspector, beside(place, node->object));
    if (node->kind == SYNTAX_FIELD || node->kind == SYNTAX_METHOD_CALL) inspect_member(inspector, place);
    if (node->kind == SYNTAX_CALL) inspect_library_call(checker, beside(place, node->object));
    if (is_load(node)) names_check_load(checker, place);
    if (syntax_is_call(node)) calls_check(checker, place);
}

static bool inspect(void *user, const Syntax *node, const Syntax *parent) {
    const Inspector *inspector = user;
    Place place = {inspector->unit, node};
    if (node->kind == SYNTAX_FUNCTION && parent && !inspector->is_in_function) {
        syntax_walk(node, inspect, &(Inspector){inspector->checker, inspector->unit, true});
        return false;
    }
    if (inspector->checker->options.is_portable) portable_check_node(inspector->checker, place);
    if (node->kind == SYNTAX_ASSIGN) inspect_assignment(inspector, place);
    if (node->kind == SYNTAX_BINARY &&
        (node->operation == OPERATOR_EQUAL || node->operation == OPERATOR_UNEQUAL))
        names_check_comparison(inspector->checker, place);
    if (node->kind == SYNTAX_STRING && !inspector->unit->is_inspected)
        pages_check_string(inspector->checker, place, false);
    if (syntax_is_call(node) || node->kind == SYNTAX_FIELD || node->kind == SYNTAX_INDEX)
        inspect_use(inspector, place);
    return true;
}

void inspect_unit(Checker *checker, Unit *unit) {
    if (unit->tree.root)
        syntax_walk(unit->tree.root, inspect, &(Inspector){checker, unit, false});
    else
        report_unparsed(checker, unit, is_sure(checker, unit));
    unit->is_inspected = true;
}
