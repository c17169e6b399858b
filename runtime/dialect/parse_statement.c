#include "dialect/inference.h"
#include "dialect/parser.h"

static Syntax *parse_statement(Parser *parser);

static bool at_block_end(const Parser *parser) {
    int kind = parser->lexer.token.kind;
    return kind == TOKEN_END || kind == TOKEN_ELSE || kind == TOKEN_ELSEIF || kind == TOKEN_UNTIL ||
           kind == TOKEN_FINISH;
}

static void skip_semicolons(Parser *parser) {
    while (parser_accept(parser, ';')) continue;
}

// Unlists the gotos, back as far as `older`, whose label is among the statements.
static void resolve_gotos(Parser *parser, const Syntax *statements, const Jump *older) {
    if (parser->function.gotos == older) return;
    for (const Syntax *label = statements; label; label = label->next) {
        if (label->kind != SYNTAX_LABEL) continue;
        for (Jump **link = &parser->function.gotos; *link != older;) {
            if ((*link)->node->name == label->name)
                *link = (*link)->previous;
            else
                link = &(*link)->previous;
        }
    }
}

// Leaves the block's locals in scope, since `until` sees them.
static Syntax *parse_statements(Parser *parser) {
    const Jump *older_gotos = parser->function.gotos;
    int outer_block = parser->block;
    Syntax *first = NULL;
    parser->block = ++parser->block_count;
    parser_descend(parser);
    skip_semicolons(parser);
    for (Syntax **tail = &first; !at_block_end(parser); tail = &(*tail)->next) {
        *tail = parse_statement(parser);
        skip_semicolons(parser);
        if ((*tail)->kind == SYNTAX_RETURN) break;
    }
    parser_ascend(parser);
    parser->block = outer_block;
    resolve_gotos(parser, first, older_gotos);
    return first;
}

static Syntax *parse_block(Parser *parser) {
    const Local *outer = parser->locals;
    Syntax *body = parse_statements(parser);
    parser_forget(parser, outer);
    return body;
}

Syntax *parse_function_body(Parser *parser, bool is_vararg) {
    FunctionState outer = parser->function;
    parser->function = (FunctionState){.is_vararg = is_vararg};
    Syntax *body = parse_block(parser);
    if (parser->function.gotos) {
        const Syntax *stray = parser->function.gotos->node;
        error_set(parser->lexer.error, "no visible label '%s' for goto", stray->name->text);
        lexer_fail_at(&parser->lexer, stray->line, stray->column);
    }
    parser->function = outer;
    return body;
}

static void parse_loop_body(Parser *parser, Syntax *loop, int opener) {
    const Local *outer = parser->locals;
    parser_expect(parser, TOKEN_DO);
    if (opener == TOKEN_FOR) parser_declare(parser, loop->targets);
    parser->function.loops++;
    loop->body = parse_statements(parser);
    parser->function.loops--;
    parser_forget(parser, outer);
    parser_close(parser, TOKEN_END, opener, loop->line);
}

static void parse_while(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_WHILE;
    node->condition = parse_expression(parser);
    parse_loop_body(parser, node, TOKEN_WHILE);
}

static void parse_repeat(Parser *parser, Syntax *node) {
    const Local *outer = parser->locals;
    node->kind = SYNTAX_REPEAT;
    parser->function.loops++;
    node->body = parse_statements(parser);
    parser->function.loops--;
    parser_close(parser, TOKEN_UNTIL, TOKEN_REPEAT, node->line);
    node->condition = parse_expression(parser);
    parser_forget(parser, outer);
}

static Syntax *parse_new_locals(Parser *parser) {
    Syntax *first = parser_new_local(parser, parser_expect_name(parser));
    for (Syntax *last = first; parser_accept(parser, ','); last = last->next)
        last->next = parser_new_local(parser, parser_expect_name(parser));
    return first;
}

static void parse_numeric_range(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_NUMERIC_FOR;
    node->targets->local->holds = KNOWN_NUMBER;
    node->values = parse_expression(parser);
    parser_expect(parser, ',');
    node->values->next = parse_expression(parser);
    if (parser_accept(parser, ',')) node->values->next->next = parse_expression(parser);
}

static void parse_iterator(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_GENERIC_FOR;
    parser_expect(parser, TOKEN_IN);
    node->values = parse_expressions(parser);
    node->targets->local->holds = calls_global(node->values, "ipairs") ? KNOWN_NUMBER : KNOWN_NOT_NIL;
}

static void parse_for(Parser *parser, Syntax *node) {
    node->targets = parse_new_locals(parser);
    if (!node->targets->next && parser_accept(parser, '='))
        parse_numeric_range(parser, node);
    else
        parse_iterator(parser, node);
    parse_loop_body(parser, node, TOKEN_FOR);
}

static Syntax *parse_branch(Parser *parser, bool has_condition) {
    Syntax *branch = parser_node(parser, SYNTAX_BRANCH);
    if (has_condition) {
        branch->condition = parse_expression(parser);
        parser_expect(parser, TOKEN_THEN);
    }
    branch->body = parse_block(parser);
    return parser_finish(parser, branch);
}

static void parse_if(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_IF;
    Syntax *last = node->body = parse_branch(parser, true);
    for (; parser_accept(parser, TOKEN_ELSEIF); last = last->next) last->next = parse_branch(parser, true);
    if (parser_accept(parser, TOKEN_ELSE)) last->next = parse_branch(parser, false);
    parser_close(parser, TOKEN_END, TOKEN_IF, node->line);
}

static void parse_do(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_DO;
    node->body = parse_block(parser);
    parser_close(parser, TOKEN_END, TOKEN_DO, node->line);
}

static void note_values(Syntax *node) {
    Syntax *value = node->values;
    for (Syntax *target = node->targets; target; target = target->next) {
        if (target->kind == SYNTAX_LOCAL && node->kind == SYNTAX_ASSIGN) target->local->is_reassigned = true;
        parser_note_value(target, value);
        if (value) value = value->next;
    }
}

static void parse_function_statement(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_ASSIGN;
    node->targets = parse_variable(parser);
    while (parser_accept(parser, '.')) node->targets = parse_field(parser, node->targets);
    bool is_method = parser_accept(parser, ':');
    if (is_method) node->targets = parse_field(parser, node->targets);
    node->values = parse_function(parser, is_method, node->line);
    note_values(node);
}

static void parse_local(Parser *parser, Syntax *node) {
    bool is_function = parser_accept(parser, TOKEN_FUNCTION);
    node->kind = is_function ? SYNTAX_LOCAL_FUNCTION : SYNTAX_DECLARE;
    node->targets =
        is_function ? parser_new_local(parser, parser_expect_name(parser)) : parse_new_locals(parser);
    for (Syntax *target = node->targets; target; target = target->next) {
        target->local->block = parser->block;
        target->local->holds = KNOWN_NUMBER; // the most that can be known; each value given lowers it
    }
    if (!is_function && parser_accept(parser, '=')) node->values = parse_expressions(parser);
    if (node->targets && node->values)
        node->targets->local->starts_as_table = node->values->kind == SYNTAX_TABLE;
    parser_declare(parser, node->targets);
    if (is_function) node->values = parse_function(parser, false, node->line);
    note_values(node);
}

static void parse_return(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_RETURN;
    if (!at_block_end(parser) && !parser_at(parser, ';')) node->values = parse_expressions(parser);
}

static void parse_break(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_BREAK;
    if (parser->function.loops > 0) return;
    error_set(parser->lexer.error, "'break' is not inside a loop");
    lexer_fail_at(&parser->lexer, node->line, node->column);
}

static void parse_goto(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_GOTO;
    node->name = parser_expect_name(parser);
    enum { MOST_GOTOS = 10000 }; // matching them with their labels takes quadratic time, here and in LuaJIT
    if (++parser->goto_count > MOST_GOTOS) lexer_fail(&parser->lexer, "there are too many gotos");
    Jump *jump = region_alloc(&parser->lexer.tree->region, sizeof(Jump));
    *jump = (Jump){node, parser->function.gotos};
    parser->function.gotos = jump;
}

static void parse_label(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_LABEL;
    node->name = parser_expect_name(parser);
    parser_expect(parser, TOKEN_LABEL_MARK);
}

static Syntax *assignable(Parser *parser, Syntax *target) {
    if (syntax_is_call(target) || target->kind == SYNTAX_PARENTHESES)
        lexer_fail(&parser->lexer, "only a variable or a field can be assigned to");
    return target;
}

static Syntax *parse_call_or_assignment(Parser *parser) {
    int line = parser->lexer.token.line, column = parser->lexer.token.column;
    Syntax *first = parse_suffixed(parser);
    if (!parser_at(parser, '=') && !parser_at(parser, ',')) {
        if (!syntax_is_call(first)) lexer_fail(&parser->lexer, "'=' or a call is expected");
        return first;
    }
    Syntax *node = parser_node(parser, SYNTAX_ASSIGN);
    node->line = line;
    node->column = column;
    node->targets = assignable(parser, first);
    for (Syntax *last = first; parser_accept(parser, ','); last = last->next)
        last->next = assignable(parser, parse_suffixed(parser));
    parser_expect(parser, '=');
    node->values = parse_expressions(parser);
    note_values(node);
    return parser_finish(parser, node);
}

// Each is entered after its keyword, and sets the node's kind.
static void (*const keyword_parsers[TOKEN_FINISH + 1])(Parser *, Syntax *) = {
    [TOKEN_BREAK] = parse_break,      [TOKEN_DO] = parse_do,
    [TOKEN_FOR] = parse_for,          [TOKEN_FUNCTION] = parse_function_statement,
    [TOKEN_GOTO] = parse_goto,        [TOKEN_IF] = parse_if,
    [TOKEN_LOCAL] = parse_local,      [TOKEN_REPEAT] = parse_repeat,
    [TOKEN_RETURN] = parse_return,    [TOKEN_WHILE] = parse_while,
    [TOKEN_LABEL_MARK] = parse_label,
};

static Syntax *parse_statement(Parser *parser) {
    int kind = parser->lexer.token.kind;
    Syntax *node;
    if (keyword_parsers[kind]) {
        node = parser_node(parser, SYNTAX_DO);
        lexer_advance(&parser->lexer);
        keyword_parsers[kind](parser, node);
        parser_finish(parser, node);
    } else {
        node = parse_call_or_assignment(parser);
    }
    if (parser->lexer.last_line == node->line) node->end_column = parser->lexer.last_column;
    return node;
}
