#include "dialect/emitter.h"
#include "dialect/inference.h"

#include <string.h>

enum { LOCALS_PER_KEEPER = 50 }; // LuaJIT allows a function 60 upvalues

static void map_locals(Emitter *emitter, const Syntax *declaration) {
    for (const Syntax *target = declaration->targets; target; target = target->next) {
        const Local *local = target->local;
        if (emitter->options.spill || (emitter->options.keeps_locals && local->block == TOP_LEVEL_BLOCK))
            source_map_add_local(&emitter->map, local->block, local->number, local->name->text);
    }
}

// A file's locals can be reached after it has run only through functions that have them as upvalues. These
// functions are never called. One spilled local brings the table that holds them all.
static void emit_keepers(Emitter *emitter, const Syntax *last) {
    int count = 0;
    emit(emitter, OWN "keep_locals(");
    emit_quoted(emitter, emitter->file, (int)strlen(emitter->file));
    for (const Syntax *node = emitter->top_level; node != last->next; node = node->next) {
        if (!syntax_is_declaration(node)) continue;
        for (const Syntax *target = node->targets; target; target = target->next) {
            if (count > 0 && emitter->options.spill) break;
            if (count > 0 && count % LOCALS_PER_KEEPER == 0) emit(emitter, " end");
            buffer_add(emitter->code, count++ % LOCALS_PER_KEEPER == 0 ? ",function()return " : ",");
            emit_local(emitter, target->local);
        }
    }
    emit(emitter, " end);");
}

static bool find_return(void *is_found, const Syntax *node, const Syntax *parent) {
    (void)parent;
    *(bool *)is_found |= node->kind == SYNTAX_RETURN;
    return node->kind != SYNTAX_FUNCTION;
}

// Whether this top-level declaration may be the last that runs.
static bool needs_keepers(const Emitter *emitter, const Syntax *node) {
    if (!emitter->options.keeps_locals || !syntax_is_declaration(node) ||
        node->targets->local->block != TOP_LEVEL_BLOCK)
        return false;
    bool may_return = false;
    for (node = node->next; node && !syntax_is_declaration(node); node = node->next)
        syntax_walk(node, find_return, &may_return);
    return !node || may_return;
}

static void emit_declaration(Emitter *emitter, const Syntax *node) {
    bool spills = emitter->options.spill;
    if (!spills) emit(emitter, "local ");
    if (!spills && node->kind == SYNTAX_LOCAL_FUNCTION) {
        emit_function(emitter, node->values, node->targets->local);
        return;
    }
    emit_list(emitter, node->targets);
    emit(emitter, "=");
    if (!node->values)
        emit(emitter, "nil");
    else if (node->targets->next || node->values->next)
        emit_list(emitter, node->values);
    else
        emit_expression(emitter, node->values);
}

// A tail call erases its caller's frame, and with it the line that an error in the engine or the library must
// name. So only calls to the mod's own functions stay tail calls.
static bool may_erase_frame(const Syntax *value) {
    if (syntax_is_call(value)) return !calls_own_function(value);
    return !gives_many(value); // any such expression may be emitted as a call to a helper
}

static void emit_return(Emitter *emitter, const Syntax *node) {
    const Syntax *value = node->values;
    emit(emitter, "return ");
    if (!value || value->next || !may_erase_frame(value)) {
        emit_list(emitter, value);
        return;
    }
    buffer_add(emitter->code, gives_many(value) ? OWN "results(" : "(");
    emit_expression(emitter, value);
    emit(emitter, ")");
}

static void emit_loop_body(Emitter *emitter, const Syntax *loop) {
    emit_line(emitter, loop);
    buffer_add(emitter->code, loop->kind == SYNTAX_REPEAT ? "repeat" : "do");
    emit_charge(emitter, loop->weight);
    emitter->stepped_line = 0; // every turn needs a step, or an endless loop could not be paused
    if (!loop->body && loop->kind != SYNTAX_WHILE) emit_step(emitter, loop->line, ";");
    emit_block(emitter, loop->body);
    if (loop->kind != SYNTAX_REPEAT) emit(emitter, " end");
}

static void emit_while(Emitter *emitter, const Syntax *node) {
    emit(emitter, "while ");
    emit_step(emitter, node->line, "or ");
    emit_expression(emitter, node->condition);
    emit_loop_body(emitter, node);
}

static void emit_repeat(Emitter *emitter, const Syntax *node) {
    emit_loop_body(emitter, node);
    emit_line(emitter, node->condition);
    emit(emitter, "until ");
    if (node->condition->line != emitter->stepped_line) emit_step(emitter, node->condition->line, "or ");
    emit_expression(emitter, node->condition);
}

static bool is_nonzero_literal(const Syntax *node) {
    if (node->kind == SYNTAX_UNARY && node->operation == OPERATOR_NEGATE) node = node->left;
    return node->kind == SYNTAX_NUMBER && node->number != 0;
}

static void emit_numeric_for(Emitter *emitter, const Syntax *node) {
    const Syntax *limit = node->values->next, *step = limit->next;
    emit(emitter, "for ");
    emit_list(emitter, node->targets);
    emit(emitter, "=");
    emit_expression(emitter, node->values);
    emit(emitter, ",");
    emit_expression(emitter, limit);
    if (step) {
        buffer_add(emitter->code, is_nonzero_literal(step) ? ",(" : "," OWN "step(");
        emit_expression(emitter, step);
        emit(emitter, ")");
    }
    emit_loop_body(emitter, node);
}

static void emit_generic_for(Emitter *emitter, const Syntax *node) {
    bool is_standard = calls_global(node->values, "ipairs") || calls_global(node->values, "pairs");
    emit(emitter, "for ");
    emit_list(emitter, node->targets);
    buffer_add(emitter->code, is_standard ? " in " : " in " OWN "iterator(");
    emit_list(emitter, node->values);
    if (!is_standard) emit(emitter, ")");
    emit_loop_body(emitter, node);
}

static void emit_if(Emitter *emitter, const Syntax *node) {
    for (const Syntax *branch = node->body; branch; branch = branch->next) {
        if (branch != node->body) emit_line(emitter, branch);
        if (branch->condition) {
            buffer_add(emitter->code, branch == node->body ? "if " : "elseif ");
            if (branch->line != emitter->stepped_line) emit_step(emitter, branch->line, "or ");
            emit_expression(emitter, branch->condition);
        }
        buffer_add(emitter->code, branch->condition ? " then" : "else");
        emit_block(emitter, branch->body);
    }
    emit(emitter, " end");
}

// A goto may close a loop of any size within its function.
static void emit_goto(Emitter *emitter, const Syntax *node) {
    emit_charge(emitter, emitter->function_weight);
    emit(emitter, "goto ");
    emit_name(emitter, node->name);
}

static void emit_counter(Emitter *emitter, const Syntax *node) {
    if (node->line == emitter->counted_line || node->kind == SYNTAX_LABEL) return;
    emitter->counted_line = node->line;
    buffer_format(&emitter->counted_lines, "%d,", node->line);
    buffer_format(emitter->code, OWN "hits[%d]=" OWN "hits[%d]+1;", node->line, node->line);
}

// A line has one step, however many statements it holds. A `while` has its own in its condition.
static void emit_statement_step(Emitter *emitter, const Syntax *node) {
    if (node->kind == SYNTAX_LABEL)
        emitter->stepped_line = 0;
    else if (node->line != emitter->stepped_line && node->kind != SYNTAX_WHILE)
        emit_step(emitter, node->line, ";");
}

static void emit_statement(Emitter *emitter, const Syntax *node) {
    emit_line(emitter, node);
    if (emitter->options.coverage) emit_counter(emitter, node);
    emit_statement_step(emitter, node);
    switch (node->kind) {
    case SYNTAX_DECLARE:
        emit_declaration(emitter, node);
        map_locals(emitter, node);
        break;
    case SYNTAX_LOCAL_FUNCTION:
        map_locals(emitter, node);
        emit_declaration(emitter, node);
        break;
    case SYNTAX_ASSIGN: emit_assignment(emitter, node); break;
    case SYNTAX_WHILE: emit_while(emitter, node); break;
    case SYNTAX_REPEAT: emit_repeat(emitter, node); break;
    case SYNTAX_IF: emit_if(emitter, node); break;
    case SYNTAX_NUMERIC_FOR: emit_numeric_for(emitter, node); break;
    case SYNTAX_GENERIC_FOR: emit_generic_for(emitter, node); break;
    case SYNTAX_RETURN: emit_return(emitter, node); break;
    case SYNTAX_BREAK: emit(emitter, "do break end"); break;
    case SYNTAX_GOTO: emit_goto(emitter, node); break;
    case SYNTAX_LABEL: buffer_format(emitter->code, "::%s::", node->name->text); return;
    case SYNTAX_DO:
        emit(emitter, "do");
        emit_block(emitter, node->body);
        emit(emitter, " end");
        break;
    default: emit_expression(emitter, node); break;
    }
    emit(emitter, ";");
    if (needs_keepers(emitter, node)) emit_keepers(emitter, node);
}

// Each run of a block gets a table of its own, as closures expect of the locals in it.
static void emit_spilled_locals(Emitter *emitter, const Syntax *statements) {
    for (const Syntax *node = statements; node; node = node->next) {
        if (!syntax_is_declaration(node)) continue;
        buffer_format(emitter->code, " local " OWN "locals%d={};", node->targets->local->block);
        return;
    }
}

void emit_block(Emitter *emitter, const Syntax *statements) {
    if (emitter->options.spill) emit_spilled_locals(emitter, statements);
    for (const Syntax *node = statements; node; node = node->next) emit_statement(emitter, node);
}
