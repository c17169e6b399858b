// Marks the code that is sure to run: the unconditional paths of the top level, of the events, and of the
// modules and functions that those paths call. A function handed to pcall is never called by name, so nothing
// in it is sure.
#include "check/checker.h"

typedef struct SureWalk {
    Checker *checker;
    const Syntax **pending; // functions that are sure to be called; a list, so that long chains need no stack
} SureWalk;

bool is_sure(Checker *checker, const void *node_or_unit) {
    return hmgeti(checker->script.sure, node_or_unit) >= 0;
}

static void make_sure(Checker *checker, const void *node_or_unit) {
    hmputs(checker->script.sure, (typeof(*checker->script.sure)){node_or_unit});
}

static void enter_unit(SureWalk *walk, const Unit *unit) {
    if (is_sure(walk->checker, unit)) return;
    make_sure(walk->checker, unit);
    if (unit->tree.root) arrput(walk->pending, unit->tree.root);
}

// Only if the variable is never anything but one function.
static void enter_variable(SureWalk *walk, const Variable *variable) {
    if (!variable || arrlen(variable->assignments) != 1) return;
    const Syntax *function = variable->assignments[0].value.node;
    if (!function || function->kind != SYNTAX_FUNCTION || is_sure(walk->checker, function)) return;
    make_sure(walk->checker, function);
    arrput(walk->pending, function);
}

static void enter_call(SureWalk *walk, const Syntax *call) {
    Checker *checker = walk->checker;
    const File *file = is_load(call) ? loaded_file(checker, call) : NULL;
    if (!file)
        enter_variable(walk, variable_of(checker, call->object));
    else if (!syntax_is_global(call->object, "loadfile") && !is_set_by_mod(checker, called_name(call)))
        enter_unit(walk, checker_unit(checker, file));
}

static bool is_short_circuit(const Syntax *node) {
    return node->kind == SYNTAX_BINARY && (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR);
}

static bool mark_node(void *user, const Syntax *node, const Syntax *parent) {
    SureWalk *walk = user;
    if (node->kind == SYNTAX_FUNCTION || (parent && is_short_circuit(parent) && node == parent->right))
        return false;
    make_sure(walk->checker, node);
    if (node->kind == SYNTAX_CALL) enter_call(walk, node);
    return true;
}

static void mark_expressions(SureWalk *walk, const Syntax *list) {
    for (; list; list = list->next) syntax_walk(list, mark_node, walk);
}

static bool find_exit(void *found, const Syntax *node, const Syntax *parent) {
    (void)parent;
    *(bool *)found |= node->kind == SYNTAX_RETURN || node->kind == SYNTAX_GOTO ||
                      (node->kind == SYNTAX_CALL && syntax_is_global(node->object, "error"));
    return node->kind != SYNTAX_FUNCTION;
}

static bool find_break(void *found, const Syntax *node, const Syntax *parent) {
    (void)parent;
    *(bool *)found |= node->kind == SYNTAX_BREAK;
    return node->kind == SYNTAX_IF || node->kind == SYNTAX_BRANCH || node->kind == SYNTAX_DO;
}

static bool may_leave_block(const Syntax *statement) {
    bool found = false;
    syntax_walk(statement, find_exit, &found);
    syntax_walk(statement, find_break, &found);
    return found;
}

static bool runs_at_least_once(const Syntax *loop) {
    const Syntax *first = loop->values, *last = first->next;
    return first->kind == SYNTAX_NUMBER && last->kind == SYNTAX_NUMBER && !last->next &&
           first->number <= last->number;
}

static void mark_block(SureWalk *walk, const Syntax *statement) {
    for (; statement; statement = statement->next) {
        switch (statement->kind) {
        case SYNTAX_DO:
        case SYNTAX_REPEAT: mark_block(walk, statement->body); break;
        case SYNTAX_IF: mark_expressions(walk, statement->body->condition); break;
        case SYNTAX_WHILE: mark_expressions(walk, statement->condition); break;
        case SYNTAX_GENERIC_FOR: mark_expressions(walk, statement->values); break;
        case SYNTAX_NUMERIC_FOR:
            mark_expressions(walk, statement->values);
            if (runs_at_least_once(statement)) mark_block(walk, statement->body);
            break;
        default: syntax_walk(statement, mark_node, walk); break;
        }
        if (may_leave_block(statement)) return;
    }
}

static void mark_pending(SureWalk *walk) {
    while (arrlen(walk->pending) > 0) mark_block(walk, arrpop(walk->pending)->body);
}

// A monster is told of an event that the encounter also has only if the encounter does not handle it.
static bool is_fired(const Script *script, const ApiMember *event) {
    return event->kind == API_KIND_EVENT && (script->kind != api_script_globals(SCRIPT_MONSTER) ||
                                             !api_find(api_script_globals(SCRIPT_ENCOUNTER), event->name));
}

void mark_sure_code(Checker *checker) {
    SureWalk walk = {checker, NULL};
    enter_unit(&walk, checker->script.root);
    mark_pending(&walk);
    for (ApiCursor at = {.class = checker->script.kind}; api_next(&at);) {
        const Variable *handler = global_variable(checker, at.member->name);
        if (is_fired(&checker->script, at.member) && handler && handler->assignments &&
            is_sure(checker, handler->assignments[0].target))
            enter_variable(&walk, handler);
    }
    mark_pending(&walk);
    arrfree(walk.pending);
}

bool is_read_at_load(const char *variable) {
    return is_named(variable, "enemies") || is_named(variable, "sprite") || is_named(variable, "music");
}

static bool may_replace(Checker *checker, const Assignment *other, const Assignment *own) {
    if (other->is_in_function)
        return !is_read_at_load(own->target->name->text) || is_sure(checker, other->target);
    return !own->is_in_function && (other > own || other->value.unit != own->value.unit);
}

bool is_final(Checker *checker, const Syntax *target) {
    const char *name = target->name->text;
    const Variable *variable = variable_of(checker, target);
    bool sets_by_name = checker->traits.injects_anything || checker->script.computes_globals;
    bool may_go_unread =
        !is_read_at_load(name) &&
        (checker->traits.controls_states ||
         is_marked(checker, name, MARK_INJECTED | (sets_by_name ? MARK_FIELD | MARK_STRING : 0)));
    if (!is_sure(checker, target) || may_go_unread || variable->items) return false;
    const Assignment *own = variable->assignments;
    while (own->target != target) own++;
    FOR_EACH (other, variable->assignments)
        if (other != own && may_replace(checker, other, own)) return false;
    return true;
}
