// Visits all of a file's code, and finds the members and globals that do not exist.
#include "check/checker.h"

typedef struct Inspector {
    Checker *checker;
    Unit *unit;
    bool is_in_function;
} Inspector;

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
    const char *close = suggest_member(checker, owner.class, name);
    bool is_error = is_sure(checker, access.node) && !owner.is_guess;
    if (owner.class == api_class(OBJECT_SCRIPT) && !close)
        report(checker, access, "unknown-member", is_error, NULL,
               "a script object has no member \"%s\"; its globals are reached with [\"%s\"] or Call", name,
               name);
    else
        report(checker, access, "unknown-member", is_error, close, "%s%s has no member \"%s\"",
               api_is_global_object(owner.class) ? "" : "this ", owner.class->name, name);
}

static void inspect_target(const Inspector *inspector, Place target, const Syntax *value) {
    Checker *checker = inspector->checker;
    const Syntax *node = target.node;
    if (node->kind == SYNTAX_GLOBAL && value)
        calls_check_variable(checker, beside(target, value), node, inspector->is_in_function);
    if (node->kind == SYNTAX_GLOBAL || node->kind == SYNTAX_LOCAL)
        unread_check_definition(checker, target, value);
    Type owner = member_name(node) ? owner_type(inspector, node) : (Type){0};
    if (owner.kind != TYPE_OBJECT) return;
    const ApiMember *member = node->kind == SYNTAX_FIELD ? find_member(owner.class, member_name(node)) : NULL;
    if (member)
        calls_check_property(checker, target, value, member, is_sure(checker, node) && !owner.is_guess);
    if (node->kind != SYNTAX_INDEX || owner.class != api_class(OBJECT_SCRIPT)) return;
    unread_check_injection(checker, beside(target, node->values), script_kind_of(node->object),
                           member_name(node));
    calls_check_injection(checker, beside(target, value), member_name(node));
}

static void inspect_assignment(const Inspector *inspector, Place statement) {
    const Syntax *value = statement.node->values;
    for (const Syntax *target = statement.node->targets; target; target = target->next) {
        inspect_target(inspector, beside(statement, target), value);
        if (value) value = value->next;
    }
}

static void inspect_index(const Inspector *inspector, Place index) {
    const Syntax *node = index.node;
    Type owner = member_name(node) ? owner_type(inspector, node) : (Type){0};
    if (owner.kind == TYPE_OBJECT && owner.class == api_class(OBJECT_SCRIPT))
        other_scripts_check_read(inspector->checker, beside(index, node->values),
                                 script_kind_of(node->object));
}

static void inspect_call(const Inspector *inspector, Place call) {
    Checker *checker = inspector->checker;
    const Syntax *node = call.node;
    if (node->kind == SYNTAX_METHOD_CALL) {
        inspect_member(inspector, call);
        globals_check_field_call(checker, call);
    } else if (node->object->kind == SYNTAX_FIELD) {
        globals_check_field_call(checker, beside(call, node->object));
    }
    names_check_load(checker, call);
    calls_check(checker, call);
}

static void inspect_node(const Inspector *inspector, Place place, const Syntax *parent) {
    Checker *checker = inspector->checker;
    const Syntax *node = place.node;
    switch (node->kind) {
    case SYNTAX_ASSIGN:
    case SYNTAX_DECLARE:
    case SYNTAX_LOCAL_FUNCTION: inspect_assignment(inspector, place); break;
    case SYNTAX_BINARY:
        if (is_equality(node)) comparisons_check(checker, place);
        break;
    case SYNTAX_STRING:
        if (!inspector->unit->is_inspected) pages_check_string(checker, place, false);
        break;
    case SYNTAX_GLOBAL:
        if (!is_target(node, parent)) globals_check_read(checker, place, parent, inspector->is_in_function);
        break;
    case SYNTAX_FIELD: inspect_member(inspector, place); break;
    case SYNTAX_INDEX:
        if (!is_target(node, parent)) inspect_index(inspector, place);
        break;
    case SYNTAX_CALL:
    case SYNTAX_METHOD_CALL: inspect_call(inspector, place); break;
    default: break;
    }
}

static bool inspect(void *user, const Syntax *node, const Syntax *parent) {
    const Inspector *inspector = user;
    Place place = {inspector->unit, node};
    if (node->kind == SYNTAX_FUNCTION && parent && !inspector->is_in_function) {
        syntax_walk(node, inspect, &(Inspector){inspector->checker, inspector->unit, true});
        return false;
    }
    if (inspector->checker->options.is_portable) portable_check_node(inspector->checker, place);
    inspect_node(inspector, place, parent);
    return true;
}

void inspect_unit(Checker *checker, Unit *unit) {
    if (unit->tree.root)
        syntax_walk(unit->tree.root, inspect, &(Inspector){checker, unit, false});
    else
        report_unparsed(checker, unit, is_sure(checker, unit));
    unit->is_inspected = true;
    unit->is_loaded |= checker->script.is_loaded;
}
