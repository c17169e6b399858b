// Follows a value back to the strings that it may be: through variables, `and` and `or`, and lists, as in
// nextwaves = { attacks[math.random(#attacks)] }.
#include "check/checker.h"

enum { MOST_STEPS_BACK = 32, MOST_LISTS_DEEP = 2 };

typedef struct Search {
    Checker *checker;
    StringSources sources;
    int visit;
} Search;

// `depth` is how many lists lie between the expression and the strings.
static void trace(Search *search, Place place, int depth, int steps);

static void trace_variable(Search *search, const Syntax *node, int depth, int steps) {
    Variable *variable = variable_of(search->checker, node);
    if (!variable || variable->visit == search->visit) return;
    variable->visit = search->visit;
    bool is_constant = node->kind == SYNTAX_LOCAL && !node->local->is_reassigned && depth == 0;
    search->sources.is_exact &= is_constant;
    FOR_EACH (assignment, variable->assignments) trace(search, assignment->value, depth, steps);
    FOR_EACH (item, variable->items) trace(search, *item, depth - 1, steps);
    if (variable->iterated.node) search->sources.is_exact = false;
    trace(search, variable->iterated, depth + 1, steps);
}

static void trace_choice(Search *search, Place place, int depth, int steps) {
    const Syntax *node = place.node;
    search->sources.is_exact = false;
    if (node->operation == OPERATOR_OR) trace(search, beside(place, node->left), depth, steps);
    if (node->operation == OPERATOR_OR || node->operation == OPERATOR_AND)
        trace(search, beside(place, node->right), depth, steps);
}

// Which item is taken decides what it means, unless they are all alike, so only a computed key is followed.
static void trace_item(Search *search, Place place, int depth, int steps) {
    const Syntax *key = place.node->values;
    search->sources.is_exact = false;
    if (key->kind != SYNTAX_STRING && key->kind != SYNTAX_NUMBER)
        trace(search, beside(place, place.node->object), depth + 1, steps);
}

static void trace(Search *search, Place place, int depth, int steps) {
    const Syntax *node = place.node;
    if (!node || depth < 0 || depth > MOST_LISTS_DEEP || ++steps > MOST_STEPS_BACK) return;
    switch (node->kind) {
    case SYNTAX_STRING:
        if (depth == 0) arrput(search->sources.literals, place);
        break;
    case SYNTAX_TABLE:
        for (const Syntax *item = node->values; item; item = item->next)
            trace(search, beside(place, item), depth - 1, steps);
        break;
    case SYNTAX_PARENTHESES: trace(search, beside(place, node->left), depth, steps); break;
    case SYNTAX_BINARY: trace_choice(search, place, depth, steps); break;
    case SYNTAX_INDEX: trace_item(search, place, depth, steps); break;
    case SYNTAX_LOCAL:
    case SYNTAX_GLOBAL: trace_variable(search, node, depth, steps); break;
    default: break;
    }
}

static StringSources search_from(Checker *checker, Place place, int depth) {
    Search search = {checker, {.is_exact = true}, ++checker->visits};
    trace(&search, place, depth, 0);
    return search.sources;
}

StringSources string_sources(Checker *checker, Place expression) {
    return search_from(checker, expression, 0);
}

StringSources string_sources_of_items(Checker *checker, Place list) {
    return search_from(checker, list, 1);
}
