#include "dialect/parser.h"

#include "dialect/inference.h"
#include "dialect/units.h"

#include <string.h>

// A chain such as a + b + c + ... is not nested to a reader, but each link is a level to whatever walks it.
enum { MOST_HEIGHT = 2000 };

bool parser_accept(Parser *parser, int kind) {
    if (!parser_at(parser, kind)) return false;
    lexer_advance(&parser->lexer);
    return true;
}

void parser_expect(Parser *parser, int kind) {
    if (!parser_accept(parser, kind))
        lexer_fail(&parser->lexer, "'%s' expected", token_spelling(&parser->lexer, kind));
}

void parser_close(Parser *parser, int kind, int opener, int line) {
    Lexer *lexer = &parser->lexer;
    if (!parser_at(parser, kind) && line != lexer->token.line)
        lexer_fail(lexer, "'%s' expected (to close '%s' at line %d)", token_spelling(lexer, kind),
                   token_spelling(lexer, opener), line);
    parser_expect(parser, kind);
}

Name *parser_expect_name(Parser *parser) {
    Name *name = parser->lexer.token.name;
    if (!parser_accept(parser, TOKEN_NAME)) lexer_fail(&parser->lexer, "a name is expected");
    return name;
}

void parser_descend(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    if (!limit_allows(parser->limits, LIMIT_NESTING, ++parser->depth, "the source", lexer->error))
        lexer_fail_at(lexer, lexer->token.line, lexer->token.column);
    if (parser->depth > MOST_HEIGHT) lexer_fail(lexer, "nesting is too deep");
}

void parser_ascend(Parser *parser) {
    parser->depth--;
}

Syntax *parser_node(Parser *parser, SyntaxKind kind) {
    Lexer *lexer = &parser->lexer;
    parser->tree_bytes += sizeof(Syntax);
    if (!limit_allows(parser->limits, LIMIT_MEMORY, parser->tree_bytes, "the source", lexer->error))
        lexer_fail_at(lexer, lexer->token.line, lexer->token.column);
    Syntax *node = region_alloc(&lexer->tree->region, sizeof(Syntax));
    node->kind = kind;
    node->line = parser->lexer.token.line;
    node->column = parser->lexer.token.column;
    node->weight = 1;
    return node;
}

// A function's body runs only when it is called, and a loop's is charged for at each turn.
static bool is_charged_separately(const Syntax *node) {
    SyntaxKind kind = node->kind;
    return kind == SYNTAX_FUNCTION || kind == SYNTAX_WHILE || kind == SYNTAX_REPEAT ||
           kind == SYNTAX_NUMERIC_FOR || kind == SYNTAX_GENERIC_FOR;
}

Syntax *parser_finish(Parser *parser, Syntax *node) {
    node->has_call = syntax_is_call(node);
    for (int list = 0; list < SYNTAX_CHILD_LISTS; list++)
        for (const Syntax *child = node->children[list]; child; child = child->next) {
            node->weight += is_charged_separately(child) ? 1 : child->weight;
            node->has_call |= child->has_call && node->kind != SYNTAX_FUNCTION;
            if (child->height >= node->height) node->height = (short)(child->height + 1);
        }
    if (node->height > MOST_HEIGHT) lexer_fail(&parser->lexer, "the expression's nesting is too deep");
    return node;
}

Syntax *parser_new_local(Parser *parser, Name *name) {
    Syntax *node = parser_node(parser, SYNTAX_LOCAL);
    node->name = name;
    node->local = region_alloc(&parser->lexer.tree->region, sizeof(Local));
    *node->local = (Local){.name = name, .number = ++parser->local_count};
    return node;
}

void parser_declare(Parser *parser, Syntax *targets) {
    for (Syntax *target = targets; target && target->kind == SYNTAX_LOCAL; target = target->next) {
        Local *local = target->local;
        local->shadowed = local->name->local;
        local->previous = parser->locals;
        parser->locals = local->name->local = local;
    }
}

void parser_forget(Parser *parser, const Local *outer) {
    for (; parser->locals != outer; parser->locals = parser->locals->previous)
        parser->locals->name->local = parser->locals->shadowed;
}

void parser_note_value(Syntax *target, Syntax *value) {
    if (target->kind == SYNTAX_INDEX) return;
    if (value && value->kind == SYNTAX_FUNCTION) {
        value->name = target->name;
        target->name->names_function = true;
        if (target->object && syntax_is_named(target->object)) target->object->name->names_table = true;
    }
    if (value && value->kind == SYNTAX_TABLE) target->name->names_table = true;
    Known known = value ? known_by_form(value) : KNOWN_NOTHING;
    if (target->kind == SYNTAX_LOCAL && known < target->local->holds) target->local->holds = known;
}

static void parse_chunk(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    lexer_advance(lexer);
    parser->environment = lexer_intern(lexer, "_ENV", strlen("_ENV"));
    parser_declare(parser, parser_new_local(parser, parser->environment));

    Syntax *root = parser_node(parser, SYNTAX_FUNCTION);
    root->targets = parser_node(parser, SYNTAX_VARARG);
    root->body = parse_function_body(parser, true);
    if (!parser_at(parser, TOKEN_FINISH)) lexer_fail(lexer, "the end of the file is expected");
    lexer->tree->root = parser_finish(parser, root);
}

static bool try_parse(Parser *parser) {
    if (setjmp(parser->lexer.failure)) return false;
    parse_chunk(parser);
    return true;
}

static bool mentions_order(const char *source) {
    for (const char *at = source; (at = strstr(at, "__l")) != NULL; at++)
        if ((at[3] == 't' || at[3] == 'e') && !unit_is_letter((uint8_t)at[4])) return true;
    return false;
}

static bool parse(SyntaxTree *tree, const char *source, size_t length, const char *file, const Limits *limits,
                  Error *error) {
    Parser parser = {.lexer = {.tree = tree, .file = file, .error = error}, .limits = limits};
    tree->mentions_order = mentions_order(source);
    lexer_start(&parser.lexer, source, length);
    bool parsed = try_parse(&parser);
    buffer_free(&parser.lexer.string);
    return parsed;
}

bool syntax_parse(SyntaxTree *tree, const char *source, size_t length, const char *file, const Limits *limits,
                  Error *error) {
    *tree = (SyntaxTree){0};
    return parse(tree, source, length, file, limits, error);
}

bool syntax_parse_file(SyntaxTree *tree, const char *bytes, size_t length, const char *file,
                       const Limits *limits, Error *error) {
    *tree = (SyntaxTree){0};
    Buffer text = {0};
    units_add_file(&text, bytes, length);
    const char *source = region_substring(&tree->region, buffer_text(&text), text.length);
    length = text.length;
    buffer_free(&text);
    return parse(tree, source, length, file, limits, error);
}
