#include "dialect/parser.h"

#include <string.h>

typedef enum Precedence {
    PRECEDENCE_NONE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_CONCAT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_POWER,
} Precedence;

static const struct {
    Precedence precedence;
    Operator operation;
} infixes[TOKEN_FINISH + 1] = {
    [TOKEN_OR] = {PRECEDENCE_OR, OPERATOR_OR},
    [TOKEN_AND] = {PRECEDENCE_AND, OPERATOR_AND},
    [TOKEN_EQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_EQUAL},
    [TOKEN_UNEQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_UNEQUAL},
    ['<'] = {PRECEDENCE_COMPARISON, OPERATOR_LESS},
    [TOKEN_LESS_EQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_LESS_EQUAL},
    ['>'] = {PRECEDENCE_COMPARISON, OPERATOR_GREATER},
    [TOKEN_GREATER_EQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_GREATER_EQUAL},
    [TOKEN_CONCAT] = {.precedence = PRECEDENCE_CONCAT},
    ['+'] = {PRECEDENCE_SUM, OPERATOR_ADD},
    ['-'] = {PRECEDENCE_SUM, OPERATOR_SUBTRACT},
    ['*'] = {PRECEDENCE_PRODUCT, OPERATOR_MULTIPLY},
    ['/'] = {PRECEDENCE_PRODUCT, OPERATOR_DIVIDE},
    ['%'] = {PRECEDENCE_PRODUCT, OPERATOR_MODULO},
    ['^'] = {PRECEDENCE_POWER, OPERATOR_POWER},
};

// Makes a node for the current token, and moves past it.
static Syntax *take_node(Parser *parser, SyntaxKind kind) {
    Syntax *node = parser_node(parser, kind);
    lexer_advance(&parser->lexer);
    return node;
}

static Syntax *take_text(Parser *parser, SyntaxKind kind, const char *text, int length) {
    double number = parser->lexer.token.number;
    Syntax *node = take_node(parser, kind);
    node->text = text;
    node->length = length;
    node->number = number;
    return node;
}

Syntax *parse_variable(Parser *parser) {
    Syntax *node = parser_node(parser, SYNTAX_LOCAL);
    node->name = parser_expect_name(parser);
    node->local = node->name->local;
    if (!node->local) {
        node->kind = SYNTAX_GLOBAL;
        node->local = parser->environment->local;
    }
    return node;
}

// Reads up to and including `closer`. MoonSharp lets a comma trail.
static bool parse_parameters(Parser *parser, Syntax **tail, int closer) {
    while (!parser_accept(parser, closer)) {
        if (parser_at(parser, TOKEN_ELLIPSIS)) {
            *tail = take_node(parser, SYNTAX_VARARG);
            parser_accept(parser, ',');
            parser_expect(parser, closer);
            return true;
        }
        *tail = parser_new_local(parser, parser_expect_name(parser));
        tail = &(*tail)->next;
        if (!parser_at(parser, closer) && !parser_accept(parser, ',')) parser_expect(parser, closer);
    }
    return false;
}

Syntax *parse_function(Parser *parser, bool is_method, int line) {
    Syntax *node = parser_node(parser, SYNTAX_FUNCTION);
    const Local *outer = parser->locals;
    if (is_method)
        node->targets = parser_new_local(parser, lexer_intern(&parser->lexer, "self", strlen("self")));
    parser_expect(parser, '(');
    bool is_vararg = parse_parameters(parser, is_method ? &node->targets->next : &node->targets, ')');
    parser_accept(parser, ')'); // MoonSharp overlooks one surplus parenthesis
    parser_declare(parser, node->targets);
    node->body = parse_function_body(parser, is_vararg);
    parser_forget(parser, outer);
    parser_close(parser, TOKEN_END, TOKEN_FUNCTION, line);
    return parser_finish(parser, node);
}

// |a, b| a + b
static Syntax *parse_lambda(Parser *parser) {
    Syntax *node = take_node(parser, SYNTAX_FUNCTION);
    const Local *outer = parser->locals;
    bool outer_is_vararg = parser->function.is_vararg;
    parser->function.is_vararg = parse_parameters(parser, &node->targets, '|');
    parser_declare(parser, node->targets);
    node->body = parser_node(parser, SYNTAX_RETURN);
    node->body->values = parse_expression(parser);
    parser_finish(parser, node->body);
    parser_forget(parser, outer);
    parser->function.is_vararg = outer_is_vararg;
    return parser_finish(parser, node);
}

static Syntax *parse_table_item(Parser *parser) {
    bool is_named = parser_at(parser, TOKEN_NAME) && lexer_sees_assignment(&parser->lexer);
    if (!is_named && !parser_at(parser, '[')) return parse_expression(parser);

    Syntax *pair = parser_node(parser, SYNTAX_PAIR);
    Name *name = parser->lexer.token.name;
    if (parser_accept(parser, '[')) {
        pair->left = parse_expression(parser);
        parser_expect(parser, ']');
    } else {
        pair->left = take_text(parser, SYNTAX_STRING, name->text, name->length);
    }
    parser_expect(parser, '=');
    pair->right = parse_expression(parser);
    if (is_named) parser_note_value(&(Syntax){.kind = SYNTAX_FIELD, .name = name}, pair->right);
    return parser_finish(parser, pair);
}

static Syntax *parse_table(Parser *parser) {
    Syntax *node = take_node(parser, SYNTAX_TABLE);
    for (Syntax **tail = &node->values; !parser_at(parser, '}'); tail = &(*tail)->next) {
        *tail = parse_table_item(parser);
        if (!parser_accept(parser, ',') && !parser_accept(parser, ';')) break;
    }
    parser_close(parser, '}', '{', node->line);
    return parser_finish(parser, node);
}

static Syntax *parse_simple(Parser *parser) {
    const Token *token = &parser->lexer.token;
    int line = token->line;
    switch (token->kind) {
    case TOKEN_NIL: return take_node(parser, SYNTAX_NIL);
    case TOKEN_TRUE: return take_node(parser, SYNTAX_TRUE);
    case TOKEN_FALSE: return take_node(parser, SYNTAX_FALSE);
    case TOKEN_NUMBER:
        return take_text(parser, SYNTAX_NUMBER, token->start, (int)(parser->lexer.cursor - token->start));
    case TOKEN_STRING: return take_text(parser, SYNTAX_STRING, token->text, token->length);
    case TOKEN_ELLIPSIS:
        if (!parser->function.is_vararg)
            lexer_fail(&parser->lexer, "cannot use '...' outside a vararg function");
        return take_node(parser, SYNTAX_VARARG);
    case '{':
    case TOKEN_PRIME_TABLE: return parse_table(parser);
    case TOKEN_FUNCTION: lexer_advance(&parser->lexer); return parse_function(parser, false, line);
    case '|': return parse_lambda(parser);
    default: return parse_suffixed(parser);
    }
}

static bool at_arguments(const Parser *parser) {
    int kind = parser->lexer.token.kind;
    return kind == '(' || kind == '{' || kind == TOKEN_STRING || kind == TOKEN_PRIME_TABLE;
}

static Syntax *parse_call(Parser *parser, Syntax *call, Syntax *object) {
    int line = parser->lexer.token.line;
    call->object = object;
    if (parser_accept(parser, '(')) {
        if (!parser_at(parser, ')')) call->values = parse_expressions(parser);
        parser_close(parser, ')', '(', line);
    } else {
        if (!at_arguments(parser)) lexer_fail(&parser->lexer, "function arguments are expected");
        call->values = parse_simple(parser);
    }
    return parser_finish(parser, call);
}

Syntax *parse_field(Parser *parser, Syntax *object) {
    Syntax *node = parser_node(parser, SYNTAX_FIELD);
    node->object = object;
    node->name = parser_expect_name(parser);
    return parser_finish(parser, node);
}

static Syntax *parse_method_call(Parser *parser, Syntax *object) {
    Syntax *call = parser_node(parser, SYNTAX_METHOD_CALL);
    call->name = parser_expect_name(parser);
    return parse_call(parser, call, object);
}

static Syntax *parse_index(Parser *parser, Syntax *object) {
    Syntax *node = take_node(parser, SYNTAX_INDEX);
    node->object = object;
    node->values = parse_expressions(parser);
    parser_close(parser, ']', '[', node->line);
    return parser_finish(parser, node);
}

static Syntax *parse_primary(Parser *parser) {
    if (parser_at(parser, TOKEN_NAME)) return parse_variable(parser);
    if (!parser_at(parser, '(')) lexer_fail(&parser->lexer, "unexpected symbol");
    Syntax *node = take_node(parser, SYNTAX_PARENTHESES);
    node->left = parse_expression(parser);
    parser_close(parser, ')', '(', node->line);
    return parser_finish(parser, node);
}

Syntax *parse_suffixed(Parser *parser) {
    for (Syntax *node = parse_primary(parser);;) {
        if (parser_accept(parser, '.'))
            node = parse_field(parser, node);
        else if (parser_accept(parser, ':'))
            node = parse_method_call(parser, node);
        else if (parser_at(parser, '['))
            node = parse_index(parser, node);
        else if (at_arguments(parser))
            node = parse_call(parser, parser_node(parser, SYNTAX_CALL), node);
        else
            return node;
    }
}

static Syntax *parse_operators(Parser *parser, Syntax *left, Precedence above);

// In MoonSharp only an expression's first unary operator yields to `^`: -3^2 is -9, but 2*-3^2 is 18.
static Syntax *parse_operand(Parser *parser, bool is_first) {
    int kind = parser->lexer.token.kind;
    if (kind != '-' && kind != '#' && kind != TOKEN_NOT) return parse_simple(parser);
    parser_descend(parser);
    Syntax *node = take_node(parser, SYNTAX_UNARY);
    node->operation = kind == '-' ? OPERATOR_NEGATE : kind == '#' ? OPERATOR_LENGTH : OPERATOR_NOT;
    node->left = parse_operand(parser, false);
    if (is_first) node->left = parse_operators(parser, node->left, PRECEDENCE_PRODUCT);
    parser_ascend(parser);
    return parser_finish(parser, node);
}

static Syntax *parse_tighter(Parser *parser, Precedence above, bool is_first) {
    parser_descend(parser);
    Syntax *node = parse_operators(parser, parse_operand(parser, is_first), above);
    parser_ascend(parser);
    return node;
}

static Syntax *parse_concat(Parser *parser, Syntax *first) {
    Syntax *node = parser_node(parser, SYNTAX_CONCAT);
    node->values = first;
    for (Syntax *last = first; parser_accept(parser, TOKEN_CONCAT); last = last->next)
        last->next = parse_tighter(parser, PRECEDENCE_CONCAT, false);
    return parser_finish(parser, node);
}

static Syntax *parse_binary(Parser *parser, Syntax *left) {
    int kind = parser->lexer.token.kind;
    Syntax *node = take_node(parser, SYNTAX_BINARY);
    node->operation = infixes[kind].operation;
    node->left = left;
    node->right = parse_tighter(parser, kind == '^' ? PRECEDENCE_PRODUCT : infixes[kind].precedence, false);
    return parser_finish(parser, node);
}

static Syntax *parse_operators(Parser *parser, Syntax *left, Precedence above) {
    while (infixes[parser->lexer.token.kind].precedence > above)
        left = parser_at(parser, TOKEN_CONCAT) ? parse_concat(parser, left) : parse_binary(parser, left);
    return left;
}

Syntax *parse_expression(Parser *parser) {
    return parse_tighter(parser, PRECEDENCE_NONE, true);
}

Syntax *parse_expressions(Parser *parser) {
    Syntax *first = parse_expression(parser);
    for (Syntax *last = first; parser_accept(parser, ','); last = last->next)
        last->next = parse_expression(parser);
    return first;
}
