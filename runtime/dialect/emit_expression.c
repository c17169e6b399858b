#include "dialect/emitter.h"
#include "dialect/inference.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_CONCAT = 32,     // LuaJIT needs a register and a level of its parser for each operand
    LONGEST_UNCHARGED = 256, // bytes of a literal that is joined without paying for its length
};

static const char *const operator_texts[] = {
    [OPERATOR_OR] = " or ",     [OPERATOR_AND] = " and ",        [OPERATOR_EQUAL] = "==",
    [OPERATOR_UNEQUAL] = "~=",  [OPERATOR_LESS] = "<",           [OPERATOR_LESS_EQUAL] = "<=",
    [OPERATOR_GREATER] = ">",   [OPERATOR_GREATER_EQUAL] = ">=", [OPERATOR_ADD] = "+",
    [OPERATOR_SUBTRACT] = "- ", [OPERATOR_MULTIPLY] = "*",       [OPERATOR_DIVIDE] = "/",
    [OPERATOR_MODULO] = "%",    [OPERATOR_POWER] = "^",          [OPERATOR_NEGATE] = "- ",
    [OPERATOR_NOT] = " not ",
};

static const char *const operator_helpers[] = {
    [OPERATOR_LESS] = OWN "less(",       [OPERATOR_LESS_EQUAL] = OWN "less_equal(",
    [OPERATOR_GREATER] = OWN "greater(", [OPERATOR_GREATER_EQUAL] = OWN "greater_equal(",
    [OPERATOR_MODULO] = OWN "modulo(",   [OPERATOR_POWER] = OWN "power(",
};

static void follow_line(Emitter *emitter, const Syntax *node) {
    if (node->line != emitter->line) emit_line(emitter, node);
}

// Adds the opening, the node and a closing parenthesis.
static void emit_wrapped(Emitter *emitter, const char *opening, const Syntax *node) {
    buffer_add(emitter->code, opening);
    emit_expression(emitter, node);
    emit(emitter, ")");
}

static void emit_with_two(Emitter *emitter, const char *opening, const Syntax *first, const Syntax *second) {
    buffer_add(emitter->code, opening);
    emit_expression(emitter, first);
    emit_wrapped(emitter, ",", second);
}

bool has_numeric_key(const Syntax *index) {
    return !index->values->next && known_value(index->values) == KNOWN_NUMBER;
}

static void emit_object(Emitter *emitter, const Syntax *node) {
    if (node->kind == SYNTAX_GLOBAL)
        emit_local(emitter, node->local);
    else
        emit_expression(emitter, node->object);
}

// LuaJIT reads a local only when it comes to use it, by when a call in `later` may have changed it. MoonSharp
// has read it already. `x or x` is a copy.
static void emit_before(Emitter *emitter, const Syntax *node, const Syntax *later) {
    const Syntax *inner = node;
    while (inner->kind == SYNTAX_PARENTHESES) inner = inner->left;
    if (inner->kind != SYNTAX_LOCAL || !inner->local->is_reassigned || !later->has_call) {
        emit_expression(emitter, node);
        return;
    }
    emit(emitter, "(");
    emit_expression(emitter, inner);
    emit_wrapped(emitter, " or ", inner);
}

void emit_access(Emitter *emitter, const Syntax *node) {
    if (node->kind == SYNTAX_INDEX)
        emit_before(emitter, node->object, node->values);
    else
        emit_object(emitter, node);
    follow_line(emitter, node);
    if (node->kind == SYNTAX_INDEX) {
        emit(emitter, "[");
        emit_expression(emitter, node->values);
        emit(emitter, "]");
    } else {
        emit(emitter, ".");
        emit_name(emitter, node->name);
    }
}

void emit_object_and_keys(Emitter *emitter, const Syntax *node) {
    emit_object(emitter, node);
    if (node->kind == SYNTAX_INDEX) {
        for (const Syntax *key = node->values; key; key = key->next) {
            emit(emitter, ",");
            emit_single(emitter, key);
        }
    } else {
        emit(emitter, ",");
        emit_quoted(emitter, node->name->text, node->name->length);
    }
}

static void emit_index(Emitter *emitter, const Syntax *node) {
    if (has_numeric_key(node)) {
        emit_access(emitter, node);
        return;
    }
    buffer_add(emitter->code, node->values->next ? OWN "get_pair(" : OWN "get(");
    emit_object_and_keys(emitter, node);
    emit(emitter, ")");
}

static bool is_built_here(const Syntax *node) {
    if (node->kind == SYNTAX_LOCAL) return node->local->starts_as_table && !node->local->is_reassigned;
    return node->kind == SYNTAX_TABLE;
}

// Whether it has the form of script.Call(name, {...}), which saves the host finding out whose table that is.
static bool builds_argument_list(const Syntax *call, const Syntax *last) {
    const Syntax *member = call->kind == SYNTAX_METHOD_CALL ? call : call->object;
    return last == call->values->next && is_built_here(last) &&
           (member == call || member->kind == SYNTAX_FIELD) && strcmp(member->name->text, "Call") == 0;
}

static void emit_arguments(Emitter *emitter, const Syntax *call) {
    const Syntax *argument = call->values;
    if (!argument) return;
    for (; argument->next; argument = argument->next) {
        emit_expression(emitter, argument);
        emit(emitter, ",");
    }
    if (argument->kind == SYNTAX_VARARG) { // MoonSharp passes an empty one as a nil
        emit_wrapped(emitter, OWN "at_least_nil(", argument);
        return;
    }
    if (builds_argument_list(call, argument))
        emit_wrapped(emitter, OWN "argument_list(", argument);
    else
        emit_multiple(emitter, argument);
    // The bcpanim library's example leaves the quotes off this one state.
    if (argument == call->values && syntax_is_global(argument, "EnemyDialogue") &&
        calls_global(call, "State"))
        emit(emitter, " or \"ENEMYDIALOGUE\"");
}

// Passing the receiver to a helper lets an engine method run without being bound to it first.
static void emit_member_call(Emitter *emitter, const Syntax *call) {
    bool has_colon = call->kind == SYNTAX_METHOD_CALL;
    buffer_add(emitter->code, has_colon ? OWN "colon(" : OWN "dot(");
    emit_object_and_keys(emitter, has_colon ? call : call->object);
    if (call->values) emit(emitter, ",");
}

// loadsafe and loadfilesafe default to the caller's _ENV, which only the compiler knows.
static void emit_callers_environment(Emitter *emitter, const Syntax *call) {
    int position = calls_global(call, "loadsafe") ? 4 : calls_global(call, "loadfilesafe") ? 3 : 0;
    int given = syntax_count(call->values);
    if (given == 0 || given >= position) return;
    while (++given < position) emit(emitter, ",nil");
    emit(emitter, ",");
    emit_local(emitter, call->object->local);
}

static void emit_call(Emitter *emitter, const Syntax *call) {
    if (may_call_engine_method(call)) {
        emit_member_call(emitter, call);
    } else {
        emit_expression(emitter, call->object);
        if (call->kind == SYNTAX_METHOD_CALL) {
            follow_line(emitter, call);
            emit(emitter, ":");
            emit_name(emitter, call->name);
        }
        emit(emitter, "(");
    }
    emit_arguments(emitter, call);
    emit_callers_environment(emitter, call);
    emit(emitter, ")");
}

// Lua's own `%` is exact, as MoonSharp's is, for a whole positive divisor and a dividend below 2^53. Products
// are left to the helper, since home-made random generators go beyond that.
static bool has_plain_modulo(const Syntax *node) {
    const Syntax *dividend = node->left, *divisor = node->right;
    if (divisor->kind != SYNTAX_NUMBER || divisor->number < 1 || divisor->number > UINT16_MAX) return false;
    while (dividend->kind == SYNTAX_PARENTHESES) dividend = dividend->left;
    bool may_be_huge =
        dividend->kind == SYNTAX_BINARY && (dividend->height > 1 || dividend->operation >= OPERATOR_MULTIPLY);
    return divisor->number == (int)divisor->number && !may_be_huge;
}

// LuaJIT refuses an exponent of seven digits, so only a short numeral is copied as it was written.
static void emit_number(Emitter *emitter, const Syntax *node) {
    enum { LONGEST_COPIED = 8 };
    if (node->length <= LONGEST_COPIED)
        buffer_append(emitter->code, node->text, (size_t)node->length);
    else if (isinf(node->number))
        emit(emitter, "1e999");
    else
        buffer_format(emitter->code, "%.17g", node->number);
}

// Only strings, and mixed types with a metamethod, are ordered differently in LuaJIT.
static bool has_plain_order(const Emitter *emitter, const Syntax *node) {
    if (emitter->mentions_order) return false;
    return known_value(node->left) == KNOWN_NUMBER || known_value(node->right) == KNOWN_NUMBER;
}

static bool needs_helper(const Emitter *emitter, const Syntax *node) {
    if (node->operation == OPERATOR_MODULO) return !has_plain_modulo(node);
    if (node->operation == OPERATOR_POWER)
        return node->right->kind != SYNTAX_NUMBER || node->right->number == 2;
    bool is_order = node->operation >= OPERATOR_LESS && node->operation <= OPERATOR_GREATER_EQUAL;
    return is_order && !has_plain_order(emitter, node);
}

static void emit_binary(Emitter *emitter, const Syntax *node) {
    if (needs_helper(emitter, node)) {
        emit_with_two(emitter, operator_helpers[node->operation], node->left, node->right);
        return;
    }
    if (node->operation == OPERATOR_POWER && node->left->kind == SYNTAX_UNARY)
        emit_wrapped(emitter, "(", node->left);
    else if (node->operation == OPERATOR_OR || node->operation == OPERATOR_AND)
        emit_expression(emitter, node->left);
    else
        emit_before(emitter, node->left, node->right);
    buffer_add(emitter->code, operator_texts[node->operation]);
    emit_expression(emitter, node->right);
}

static void emit_unary(Emitter *emitter, const Syntax *node) {
    if (node->operation == OPERATOR_LENGTH) {
        emit_wrapped(emitter, OWN "length(", node->left);
    } else {
        buffer_add(emitter->code, operator_texts[node->operation]);
        emit_expression(emitter, node->left);
    }
}

static void emit_concat(Emitter *emitter, const Syntax *node) {
    const Syntax *first = node->values, *second = first->next;
    if (!second->next && first->kind != SYNTAX_STRING && second->kind != SYNTAX_STRING) {
        emit_with_two(emitter, OWN "concat(", first, second); // a __concat must see a number unconverted
        return;
    }
    bool is_grouped = syntax_count(node->values) > LONGEST_CONCAT;
    int count = 0;
    if (is_grouped) emit(emitter, "(");
    for (const Syntax *operand = node->values; operand; operand = operand->next) {
        if (operand->kind == SYNTAX_STRING && operand->length <= LONGEST_UNCHARGED)
            emit_expression(emitter, operand);
        else
            emit_wrapped(emitter, OWN "text(", operand);
        if (operand->next) buffer_add(emitter->code, ++count % LONGEST_CONCAT ? ".." : ")..(");
    }
    if (is_grouped) emit(emitter, ")");
}

void emit_expression(Emitter *emitter, const Syntax *node) {
    if (node->kind != SYNTAX_FUNCTION) follow_line(emitter, node);
    switch (node->kind) {
    case SYNTAX_NIL: emit(emitter, "nil"); break;
    case SYNTAX_TRUE: emit(emitter, "true"); break;
    case SYNTAX_FALSE: emit(emitter, "false"); break;
    case SYNTAX_NUMBER: emit_number(emitter, node); break;
    case SYNTAX_STRING: emit_quoted(emitter, node->text, node->length); break;
    case SYNTAX_VARARG: emit(emitter, "..."); break;
    case SYNTAX_FUNCTION: emit_function(emitter, node, NULL); break;
    case SYNTAX_TABLE: emit_table(emitter, node); break;
    case SYNTAX_LOCAL: emit_local(emitter, node->local); break;
    case SYNTAX_GLOBAL:
    case SYNTAX_FIELD: emit_access(emitter, node); break;
    case SYNTAX_INDEX: emit_index(emitter, node); break;
    case SYNTAX_PARENTHESES: emit_wrapped(emitter, "(", node->left); break;
    case SYNTAX_UNARY: emit_unary(emitter, node); break;
    case SYNTAX_BINARY: emit_binary(emitter, node); break;
    case SYNTAX_CONCAT: emit_concat(emitter, node); break;
    default: emit_call(emitter, node); break;
    }
}

// `a or f()` gives one value in LuaJIT, so f's results pass through it in a box.
static void emit_boxing(Emitter *emitter, const Syntax *node) {
    for (; node->kind == SYNTAX_BINARY; node = node->right) {
        emit_expression(emitter, node->left);
        buffer_add(emitter->code, operator_texts[node->operation]);
    }
    emit_wrapped(emitter, OWN "box(", node);
}

void emit_multiple(Emitter *emitter, const Syntax *node) {
    if (node->kind == SYNTAX_BINARY && gives_many(node)) {
        emit(emitter, OWN "unbox(");
        emit_boxing(emitter, node);
        emit(emitter, ")");
    } else {
        emit_expression(emitter, node);
    }
}

void emit_single(Emitter *emitter, const Syntax *node) {
    if (syntax_is_call(node) || node->kind == SYNTAX_VARARG)
        emit_wrapped(emitter, "(", node);
    else
        emit_expression(emitter, node);
}

void emit_list(Emitter *emitter, const Syntax *list) {
    for (; list && list->next; list = list->next) {
        emit_expression(emitter, list);
        emit(emitter, ",");
    }
    if (list) emit_multiple(emitter, list);
}
