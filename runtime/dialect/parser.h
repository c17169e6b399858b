// What the parser's three files share: parser.c (tokens, nodes, scopes), parse_expression.c and
// parse_statement.c. Other code uses syntax.h.
#pragma once

#include "dialect/lexer.h"

// A goto that has yet to find its label, or a label in scope.
typedef struct Jump {
    const Syntax *node;
    struct Jump *previous;
} Jump;

typedef struct FunctionState {
    bool is_vararg;
    int loops; // around the statement being parsed
    Jump *gotos;
} FunctionState;

typedef struct Parser {
    Lexer lexer;
    const Limits *limits;
    int depth, goto_count;
    int64_t tree_bytes;
    FunctionState function;
    Local *locals; // the newest in scope
    int local_count, block_count, block;
    Name *environment; // _ENV
} Parser;

static inline bool parser_at(const Parser *parser, int kind) {
    return parser->lexer.token.kind == kind;
}

bool parser_accept(Parser *parser, int kind);
void parser_expect(Parser *parser, int kind);
// Like parser_expect, but a failure says which line the construct opened on.
void parser_close(Parser *parser, int kind, int opener, int line);
Name *parser_expect_name(Parser *parser);

// Each level of nesting is bracketed by these.
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

// A node placed at the current token.
Syntax *parser_node(Parser *parser, SyntaxKind kind);
// Sums up a node's children in its weight, height and has_call. Returns the node.
Syntax *parser_finish(Parser *parser, Syntax *node);

// A SYNTAX_LOCAL for a new variable, which is not in scope until parser_declare.
Syntax *parser_new_local(Parser *parser, Name *name);
void parser_declare(Parser *parser, Syntax *targets);
// Ends the scope of the locals declared since `parser->locals` was `outer`.
void parser_forget(Parser *parser, const Local *outer);
// Notes that a variable or field is given a value. NULL stands for one that nothing is known of.
void parser_note_value(Syntax *target, Syntax *value);

Syntax *parse_expression(Parser *parser);
Syntax *parse_expressions(Parser *parser);
Syntax *parse_variable(Parser *parser);
Syntax *parse_field(Parser *parser, Syntax *object);
// A name or a bracketed expression, with any fields, indices and calls after it.
Syntax *parse_suffixed(Parser *parser);
// From the opening parenthesis to `end`.
Syntax *parse_function(Parser *parser, bool is_method, int line);
// A function's statements, up to but not including the token that ends them.
Syntax *parse_function_body(Parser *parser, bool is_vararg);
