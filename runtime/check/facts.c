// What one script's variables are ever given, in any order and on any path, and which modules it names.
#include "check/checker.h"

typedef struct Gatherer {
    Checker *checker;
    Unit *unit;
    const Syntax *function; // the innermost
} Gatherer;

static bool is_environment(const Syntax *node) {
    return node && (node->kind == SYNTAX_GLOBAL || node->kind == SYNTAX_LOCAL) &&
           (is_named(node->name->text, "_G") || is_named(node->name->text, "_ENV"));
}

// Once these have another name, what is done with them cannot be seen.
static bool can_define_globals(const Syntax *node) {
    return node &&
           (is_environment(node) || syntax_is_global(node, "require") || syntax_is_global(node, "dofile"));
}

static const void *key_of(Checker *checker, const Syntax *node) {
    if (node->kind == SYNTAX_LOCAL) return node->local;
    if (node->kind == SYNTAX_GLOBAL) return checker_intern(checker, node->name->text);
    bool is_global = node->kind != SYNTAX_METHOD_CALL && member_name(node) && is_environment(node->object);
    return is_global ? checker_intern(checker, member_name(node)) : NULL;
}

Variable *variable_of(Checker *checker, const Syntax *node) {
    const void *key = key_of(checker, node);
    return hmget(checker->script.variables, key);
}

Variable *global_variable(Checker *checker, const char *name) {
    const void *key = checker_intern(checker, name);
    return hmget(checker->script.variables, key);
}

bool is_mods_own(Checker *checker, const char *global) {
    const Variable *variable = global_variable(checker, global);
    unsigned marks = MARK_INJECTED | (checker->script.is_framework ? MARK_GLOBAL | MARK_FIELD : 0);
    return (variable && variable->assignments) || is_marked(checker, global, marks);
}

// NULL if the node is no variable.
static Variable *ensure_variable(Checker *checker, const Syntax *node) {
    const void *key = key_of(checker, node);
    if (!key) return NULL;
    if (hmgeti(checker->script.variables, key) < 0) hmput(checker->script.variables, key, NEW(Variable));
    return hmget(checker->script.variables, key);
}

static void add_assignment(Gatherer *gatherer, const Syntax *target, const Syntax *value) {
    Variable *variable = ensure_variable(gatherer->checker, target);
    Assignment assignment = {
        {gatherer->unit, value}, target, gatherer->function != gatherer->unit->tree.root};
    if (variable) arrput(variable->assignments, assignment);
    gatherer->checker->script.is_framework |= is_environment(target);
}

static void add_item(Gatherer *gatherer, const Syntax *table, const Syntax *value) {
    Variable *variable = ensure_variable(gatherer->checker, table);
    if (variable) arrput(variable->items, ((Place){gatherer->unit, value}));
}

static void note_assignment(Gatherer *gatherer, const Syntax *statement) {
    static const Syntax nil = {.kind = SYNTAX_NIL};
    Script *script = &gatherer->checker->script;
    const Syntax *value = statement->values ? statement->values : &nil;
    for (const Syntax *target = statement->targets; target; target = target->next) {
        add_assignment(gatherer, target, value);
        if (target->kind == SYNTAX_INDEX && !member_name(target)) {
            add_item(gatherer, target->object, value);
            script->is_framework |= is_environment(target->object);
        }
        script->is_open |= can_define_globals(value);
        if (value && value != &nil) value = value->next;
    }
}

static void note_loop(Gatherer *gatherer, const Syntax *loop) {
    const Syntax *call = loop->values;
    bool walks_table = loop->kind == SYNTAX_GENERIC_FOR && call->kind == SYNTAX_CALL && call->values &&
                       (syntax_is_global(call->object, "ipairs") || syntax_is_global(call->object, "pairs"));
    for (const Syntax *target = loop->targets; target; target = target->next) {
        if (walks_table && target == loop->targets->next)
            ensure_variable(gatherer->checker, target)->iterated = (Place){gatherer->unit, call->values};
        else
            add_assignment(gatherer, target, NULL);
    }
}

static void add_unit(Script *script, Unit *unit) {
    FOR_EACH (known, script->units)
        if (*known == unit) return;
    arrput(script->units, unit);
}

static void note_load(Checker *checker, const Syntax *call) {
    const File *file = loaded_file(checker, call, NULL);
    if (file) add_unit(&checker->script, checker_unit(checker, file));
    checker->script.is_open |= !is_string(call->values);
}

static void note_call(Gatherer *gatherer, const Syntax *call) {
    Script *script = &gatherer->checker->script;
    const Syntax *callee = call->object;
    const char *name = called_name(call);
    int count = syntax_count(call->values);
    if (is_load(call)) note_load(gatherer->checker, call);
    if (callee->kind == SYNTAX_FIELD && syntax_is_global(callee->object, "table") &&
        is_named(name, "insert") && count > 1)
        add_item(gatherer, call->values, syntax_item(call->values, count - 1));
    for (const Syntax *argument = call->values; argument; argument = argument->next)
        script->is_open |= can_define_globals(argument);
    script->is_open |= is_named(name, "load") || is_named(name, "loadsafe") || is_named(name, "loadfilesafe");
    script->is_framework |=
        is_environment(call->values) && (is_named(name, "setmetatable") || is_named(name, "rawset"));
}

// An event's declaration says what its first parameter is.
static void note_parameters(Gatherer *gatherer, const Syntax *function, const Syntax *parent) {
    Checker *checker = gatherer->checker;
    const Syntax *parameter = function->targets;
    bool is_global = parent && parent->kind == SYNTAX_ASSIGN && parent->targets->kind == SYNTAX_GLOBAL;
    const ApiMember *event = is_global ? declared_global(checker, parent->targets->name->text) : NULL;
    if (event && event->kind == API_KIND_EVENT && parameter && parameter->kind == SYNTAX_LOCAL &&
        !parameter->local->is_reassigned) {
        Variable *variable = ensure_variable(checker, parameter);
        variable->type = declared_type(&signature_of(checker, event)->parameters[0].type);
        variable->has_type = true;
    }
    for (; parameter && parameter->kind == SYNTAX_LOCAL; parameter = parameter->next) {
        add_assignment(gatherer, parameter, NULL);
        variable_of(checker, parameter)->holds_state =
            event && is_named(event->name, "EnteringState") && !parameter->local->is_reassigned;
    }
}

static bool note(void *user, const Syntax *node, const Syntax *parent);

static void note_function(Gatherer gatherer, const Syntax *function, const Syntax *parent) {
    gatherer.function = function;
    note_parameters(&gatherer, function, parent);
    for (const Syntax *statement = function->body; statement; statement = statement->next)
        syntax_walk(statement, note, &gatherer);
}

static bool note(void *user, const Syntax *node, const Syntax *parent) {
    Gatherer *gatherer = user;
    switch (node->kind) {
    case SYNTAX_FUNCTION: note_function(*gatherer, node, parent); return false;
    case SYNTAX_DECLARE:
    case SYNTAX_LOCAL_FUNCTION:
    case SYNTAX_ASSIGN: note_assignment(gatherer, node); break;
    case SYNTAX_NUMERIC_FOR:
    case SYNTAX_GENERIC_FOR: note_loop(gatherer, node); break;
    case SYNTAX_CALL: note_call(gatherer, node); break;
    default: break;
    }
    return true;
}

void facts_gather(Checker *checker, Unit *unit) {
    if (unit->tree.root) syntax_walk(unit->tree.root, note, &(Gatherer){checker, unit, NULL});
}

void facts_free(Script *script) {
    for (ptrdiff_t i = 0; i < hmlen(script->variables); i++) {
        Variable *variable = script->variables[i].value;
        arrfree(variable->assignments);
        arrfree(variable->items);
        mem_free(variable);
    }
    hmfree(script->variables);
    hmfree(script->sure);
    arrfree(script->units);
}
