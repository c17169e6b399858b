// What one script's variables are ever given, in any order and on any path, and which modules it names.
#include "check/checker.h"

typedef struct Gatherer {
    Checker *checker;
    Unit *unit;
    const Syntax *function; // the innermost
} Gatherer;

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

bool is_set_by_mod(Checker *checker, const char *global) {
    const Variable *variable = global_variable(checker, global);
    unsigned marks = MARK_INJECTED | (checker->script.computes_globals ? MARK_FIELD : 0) |
                     (checker->script.is_framework ? MARK_GLOBAL | MARK_FIELD : 0);
    return (variable && variable->assignments) || is_marked(checker, global, marks);
}

static Variable *ensure_keyed(Script *script, const void *key, const char *name) {
    Variable *variable = hmget(script->variables, key);
    if (variable) return variable;
    variable = NEW(Variable);
    variable->name = name;
    hmput(script->variables, key, variable);
    return variable;
}

// NULL if the node is no variable.
static Variable *ensure_variable(Checker *checker, const Syntax *node) {
    const void *key = key_of(checker, node);
    if (!key) return NULL;
    return ensure_keyed(&checker->script, key, node->kind == SYNTAX_LOCAL ? node->name->text : key);
}

// Whether working the value out fails while the global is nil.
static bool needs_global(const Syntax *value, const char *name) {
    if (value->kind == SYNTAX_PARENTHESES) return needs_global(value->left, name);
    if (value->kind != SYNTAX_BINARY && value->kind != SYNTAX_UNARY && value->kind != SYNTAX_CONCAT)
        return false;
    for (int i = 0; i < SYNTAX_CHILD_LISTS; i++)
        for (const Syntax *operand = value->children[i]; operand; operand = operand->next)
            if (fails_on_nil(operand, value) &&
                (syntax_is_global(operand, name) || needs_global(operand, name)))
                return true;
    return false;
}

static void assign(Gatherer *gatherer, Variable *variable, const Syntax *target, const Syntax *value) {
    Assignment assignment = {
        {gatherer->unit, value}, target, gatherer->function != gatherer->unit->tree.root};
    arrput(variable->assignments, assignment);
    variable->is_given_value |=
        !value || target->kind != SYNTAX_GLOBAL || !needs_global(value, variable->name);
}

// A file's first local is the _ENV that it is given.
static void add_assignment(Gatherer *gatherer, const Syntax *target, const Syntax *value) {
    Script *script = &gatherer->checker->script;
    Variable *variable = ensure_variable(gatherer->checker, target);
    if (variable) assign(gatherer, variable, target, value);
    bool replaces_environment = target->kind == SYNTAX_LOCAL && !target->local->previous;
    script->is_framework |= replaces_environment && gatherer->unit == script->root;
}

// Whether the mod must spell the name somewhere, or at least one end of it.
static bool is_spelt_out(Checker *checker, const Syntax *name) {
    const Variable *variable = variable_of(checker, name);
    if (variable && variable->is_matched) return false;
    if (name->kind != SYNTAX_CONCAT) return !syntax_is_call(name);
    return is_string(name->values) || is_string(syntax_item(name->values, syntax_count(name->values) - 1));
}

// For `_G[key] = value`, and rawset.
static void add_computed_global(Gatherer *gatherer, const Syntax *key, const Syntax *value) {
    Checker *checker = gatherer->checker;
    Script *script = &checker->script;
    StringSources sources = string_sources(checker, (Place){gatherer->unit, key});
    if (sources.is_exact && sources.literals) {
        const char *name = checker_intern(checker, sources.literals[0].node->text);
        assign(gatherer, ensure_keyed(script, name, name), key, value);
    } else {
        script->is_open = script->computes_globals = true;
        script->hides_globals |= !is_spelt_out(checker, key);
    }
    arrfree(sources.literals);
}

static void hide_globals_if(Script *script, bool condition) {
    script->is_open |= condition;
    script->hides_globals |= condition;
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
            if (is_environment(target->object)) add_computed_global(gatherer, target->values, value);
        }
        hide_globals_if(script, can_define_globals(value));
        if (value && value != &nil) value = value->next;
    }
}

static void note_loop(Gatherer *gatherer, const Syntax *loop) {
    const Syntax *call = loop->values;
    bool walks_table = loop->kind == SYNTAX_GENERIC_FOR && call->kind == SYNTAX_CALL && call->values &&
                       (syntax_is_global(call->object, "ipairs") || syntax_is_global(call->object, "pairs"));
    bool matches = syntax_is_call(call) && is_named(called_name(call), "gmatch");
    for (const Syntax *target = loop->targets; target; target = target->next) {
        if (matches) ensure_variable(gatherer->checker, target)->is_matched = true;
        if (walks_table && target == loop->targets->next)
            ensure_variable(gatherer->checker, target)->iterated = (Place){gatherer->unit, call->values};
        else
            add_assignment(gatherer, target, NULL);
    }
}

void facts_add_unit(Checker *checker, Unit *unit) {
    if (unit->script != checker->script.number) arrput(checker->script.units, unit);
    unit->script = checker->script.number;
}

static void note_load(Checker *checker, const Syntax *call) {
    const File *file = loaded_file(checker, call);
    if (file) facts_add_unit(checker, checker_unit(checker, file));
    if (is_load(call))
        hide_globals_if(&checker->script, !is_string(call->values));
    else
        facts_add_cutscene_calls(checker);
}

// These only look at the table.
static bool only_reads(const char *function) {
    return is_named(function, "rawget") || is_named(function, "pairs") || is_named(function, "next") ||
           is_named(function, "type");
}

static void note_environment_use(Gatherer *gatherer, const Syntax *call) {
    Script *script = &gatherer->checker->script;
    const char *name = called_name(call);
    const Syntax *first = call->values;
    if (is_named(name, "rawset") && is_environment(first) && first->next) {
        add_computed_global(gatherer, first->next, first->next->next);
    } else if (!only_reads(name)) {
        for (const Syntax *argument = first; argument; argument = argument->next) {
            hide_globals_if(script, can_define_globals(argument));
            script->computes_globals |= is_environment(argument);
        }
    }
    hide_globals_if(script,
                    is_named(name, "load") || is_named(name, "loadsafe") || is_named(name, "loadfilesafe"));
}

static void note_call(Gatherer *gatherer, const Syntax *call) {
    const Syntax *callee = call->object;
    const char *name = called_name(call);
    int count = syntax_count(call->values);
    if (loaded_type(gatherer->checker, call)) note_load(gatherer->checker, call);
    if (callee->kind == SYNTAX_FIELD && syntax_is_global(callee->object, "table") &&
        is_named(name, "insert") && count > 1)
        add_item(gatherer, call->values, syntax_item(call->values, count - 1));
    note_environment_use(gatherer, call);
}

// An event's declaration says what its first parameter is.
static void note_parameters(Gatherer *gatherer, const Syntax *function, const Syntax *parent) {
    Checker *checker = gatherer->checker;
    const Syntax *parameter = function->targets;
    bool is_global = parent && parent->kind == SYNTAX_ASSIGN && parent->targets->kind == SYNTAX_GLOBAL &&
                     !has_own_environment(parent->targets);
    const ApiMember *event = is_global ? declared_global(checker, parent->targets->name->text) : NULL;
    if (event && event->kind == API_KIND_EVENT && parameter && parameter->kind == SYNTAX_LOCAL &&
        !parameter->local->is_reassigned) {
        Variable *variable = ensure_variable(checker, parameter);
        variable->type = declared_type(&signature_of(checker, event)->parameters[0].type);
        variable->has_type = true;
    }
    for (; parameter && parameter->kind == SYNTAX_LOCAL; parameter = parameter->next) {
        add_assignment(gatherer, parameter, NULL);
        if (event && !parameter->local->is_reassigned) variable_of(checker, parameter)->event = event->name;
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

static void gather_unit(Checker *checker, Unit *unit) {
    if (unit->tree.root) syntax_walk(unit->tree.root, note, &(Gatherer){checker, unit, NULL});
    hide_globals_if(&checker->script, !unit->tree.root);
}

// Our own libraries leave a script's globals as they are, but for the theater's calls.
void facts_gather(Checker *checker, ptrdiff_t first) {
    for (ptrdiff_t i = first; i < arrlen(checker->script.units); i++)
        if (!is_bundled(checker, checker->script.units[i]->file))
            gather_unit(checker, checker->script.units[i]);
}

void facts_add_cutscene_calls(Checker *checker) {
    const File *file = files_find_module(checker->files, "understudy.theater.globals", NULL);
    Unit *unit = file ? checker_unit(checker, file) : NULL;
    if (!unit || unit->script == checker->script.number) return;
    facts_add_unit(checker, unit);
    if (is_bundled(checker, file)) gather_unit(checker, unit);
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
    dictionary_free(&script->names);
    dictionary_free(&script->commands);
}
