#include "dialect/inference.h"

#include <string.h>

static bool is_among(const Name *name, const char *names) {
    for (const char *at = names; (at = strstr(at, name->text)) != NULL; at++)
        if (at[-1] == ' ' && at[name->length] == ' ') return true;
    return false;
}

static const Name *callee_name(const Syntax *call) {
    if (call->kind == SYNTAX_METHOD_CALL) return call->name;
    return syntax_is_named(call->object) ? call->object->name : NULL;
}

// Each of the names stands between spaces.
static bool callee_is_among(const Syntax *call, const char *names) {
    const Name *name = callee_name(call);
    return name && is_among(name, names);
}

bool calls_global(const Syntax *node, const char *name) {
    return node->kind == SYNTAX_CALL && syntax_is_global(node->object, name);
}

static bool calls_library(const Syntax *call, const char *library) {
    return call->kind == SYNTAX_CALL && call->object->kind == SYNTAX_FIELD &&
           syntax_is_global(call->object->object, library);
}

static bool calls_arithmetic(const Syntax *call) {
    return calls_library(call, "math") &&
           callee_is_among(call, " floor random sin cos abs ceil min max sqrt rad deg atan2 atan pow tan ");
}

// A standard function that has one result, unless the chunk has defined another of that name.
static bool calls_single_valued(const Syntax *call) {
    if (call->kind != SYNTAX_CALL || !callee_name(call) || callee_name(call)->names_function) return false;
    if (call->object->kind == SYNTAX_GLOBAL)
        return callee_is_among(call, " tostring tonumber type setmetatable getmetatable rawget ");
    if (calls_library(call, "string")) return callee_is_among(call, " format sub len rep upper lower char ");
    return calls_arithmetic(call) || (calls_library(call, "table") && callee_is_among(call, " concat "));
}

bool may_call_engine_method(const Syntax *call) {
    if (call->kind == SYNTAX_CALL && call->object->kind != SYNTAX_FIELD) return false;
    char initial = callee_name(call)->text[0];
    return initial >= 'A' && initial <= 'Z';
}

static bool is_own_table(const Syntax *node) {
    return syntax_is_named(node) && (node->name->names_table || strcmp(node->name->text, "self") == 0);
}

// A member's name alone is not enough, since wrappers of engine objects repeat the names of their methods.
bool calls_own_function(const Syntax *call) {
    const Name *name = callee_name(call);
    if (!name || !name->names_function) return false;
    if (call->kind == SYNTAX_METHOD_CALL) return is_own_table(call->object);
    if (call->object->kind != SYNTAX_FIELD) return true;
    return is_own_table(call->object->object) && !calls_library(call, "math") &&
           !calls_library(call, "string") && !calls_library(call, "table");
}

static Known known(const Syntax *node, bool trusts_locals);

static Known known_binary(const Syntax *node, bool trusts_locals) {
    if (node->operation >= OPERATOR_ADD) return KNOWN_NUMBER;
    if (node->operation >= OPERATOR_EQUAL) return KNOWN_NOT_NIL;
    bool right_is_set = known(node->right, trusts_locals) != KNOWN_NOTHING;
    return node->operation == OPERATOR_OR && right_is_set ? KNOWN_NOT_NIL : KNOWN_NOTHING;
}

static Known known(const Syntax *node, bool trusts_locals) {
    switch (node->kind) {
    case SYNTAX_NUMBER: return KNOWN_NUMBER;
    case SYNTAX_TRUE:
    case SYNTAX_FALSE:
    case SYNTAX_STRING:
    case SYNTAX_FUNCTION:
    case SYNTAX_TABLE:
    case SYNTAX_CONCAT: return KNOWN_NOT_NIL;
    case SYNTAX_LOCAL: return trusts_locals ? node->local->holds : KNOWN_NOTHING;
    case SYNTAX_CALL: return calls_arithmetic(node) ? KNOWN_NUMBER : KNOWN_NOTHING;
    case SYNTAX_PARENTHESES: return known(node->left, trusts_locals);
    case SYNTAX_UNARY: return node->operation == OPERATOR_NOT ? KNOWN_NOT_NIL : KNOWN_NUMBER;
    case SYNTAX_BINARY: return known_binary(node, trusts_locals);
    default: return KNOWN_NOTHING;
    }
}

Known known_by_form(const Syntax *node) {
    return known(node, false);
}

Known known_value(const Syntax *node) {
    return known(node, true);
}

static bool is_logical(const Syntax *node) {
    return node->kind == SYNTAX_BINARY && node->operation <= OPERATOR_AND;
}

// In MoonSharp `a or f()` keeps all of f's results.
bool gives_many(const Syntax *node) {
    if (is_logical(node)) return gives_many(node->right);
    return node->kind == SYNTAX_VARARG || (syntax_is_call(node) && !calls_single_valued(node));
}

bool spells_nil(const Syntax *node) {
    if (node->kind == SYNTAX_PARENTHESES) return spells_nil(node->left);
    return is_logical(node) ? spells_nil(node->right) : node->kind == SYNTAX_NIL;
}

bool is_stable(const Syntax *node) {
    if (node->kind == SYNTAX_LOCAL) return !node->local->is_reassigned;
    return node->kind == SYNTAX_NUMBER || node->kind == SYNTAX_STRING;
}
