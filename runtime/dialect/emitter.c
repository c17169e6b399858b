#include "dialect/emitter.h"

#include "base/containers.h"

// So that a unit of work takes about as long in a large loop as in a small one.
enum { NODES_PER_UNIT_OF_WORK = 12 };

void emit_line(Emitter *emitter, const Syntax *node) {
    emit(emitter, "\n");
    emitter->line = node->line;
    source_map_add_line(&emitter->map, (SourcePlace){node->line, node->column, node->end_column});
}

void emit_integer(Emitter *emitter, int integer) {
    if (integer >= 10) emit_integer(emitter, integer / 10);
    buffer_add_char(emitter->code, (char)('0' + integer % 10));
}

void emit_name(Emitter *emitter, const Name *name) {
    buffer_append(emitter->code, name->text, (size_t)name->length);
}

void emit_local(Emitter *emitter, const Local *local) {
    if (emitter->options.spill && local->block)
        buffer_format(emitter->code, OWN "locals%d[%d]", local->block, local->number);
    else
        emit_name(emitter, local->name);
}

static bool needs_escape(char byte) {
    return byte == '"' || byte == '\\' || (uint8_t)byte < ' ';
}

void emit_escaped(Emitter *emitter, const char *text, int length) {
    for (const char *end = text + length; text < end; text++) {
        const char *plain = text;
        while (text < end && !needs_escape(*text)) text++;
        buffer_append(emitter->code, plain, (size_t)(text - plain));
        if (text == end) return;
        char escape[] = {'\\', '0', (char)('0' + *text / 10), (char)('0' + *text % 10)};
        buffer_append(emitter->code, escape, sizeof escape);
    }
}

void emit_quoted(Emitter *emitter, const char *text, int length) {
    emit(emitter, "\"");
    emit_escaped(emitter, text, length);
    emit(emitter, "\"");
}

void emit_charge(Emitter *emitter, int weight) {
    emit(emitter, " " OWN "=" OWN "-");
    emit_integer(emitter, 1 + weight / NODES_PER_UNIT_OF_WORK);
    emit(emitter, " if " OWN "<0 then " OWN "refuel()end ");
}

void emit_step(Emitter *emitter, int line, const char *after) {
    if (!emitter->options.steps) return;
    emitter->stepped_line = line;
    arrput(emitter->stepped_lines, line);
    buffer_format(emitter->code, " " OWN "before_statement(%d)%s", line, after);
}

void emit_function(Emitter *emitter, const Syntax *node, const Local *declared) {
    emit_line(emitter, node);
    if (node->name) source_map_name_function(&emitter->map, node->name->text);
    emit(emitter, "function ");
    if (declared) emit_name(emitter, declared->name);
    emit(emitter, "(");
    emit_list(emitter, node->targets);
    emit(emitter, ")");

    int outer_weight = emitter->function_weight, outer_line = emitter->stepped_line;
    emitter->stepped_line = 0;
    emitter->function_weight = node->weight;
    emit_charge(emitter, node->weight);
    emit_block(emitter, node->body);
    emitter->function_weight = outer_weight;
    emitter->stepped_line = outer_line;
    emit_line(emitter, node);
    emit(emitter, "end");
}

static int *emit_and_list_steps(const SyntaxTree *tree, const char *file, EmitOptions options, Buffer *code,
                                Buffer *chunk_name) {
    Emitter emitter = {.code = code,
                       .options = options,
                       .mentions_order = tree->mentions_order,
                       .file = file,
                       .top_level = tree->root->body};
    Syntax main = *tree->root;
    main.name = &(Name){.text = "main chunk"};
    source_map_add_line(&emitter.map, (SourcePlace){.line = 1});
    emit(&emitter, "local " OWN "," OWN "hits=0,... return function(_ENV)return");
    emit_function(&emitter, &main, NULL);
    buffer_format(code, " end,{%s}", buffer_text(&emitter.counted_lines));
    buffer_free(&emitter.counted_lines);
    source_map_finish(&emitter.map, file, chunk_name);
    return emitter.stepped_lines;
}

void emit_chunk(const SyntaxTree *tree, const char *file, EmitOptions options, Buffer *code,
                Buffer *chunk_name) {
    int *lines = emit_and_list_steps(tree, file, options, code, chunk_name);
    arrfree(lines);
}

int *emit_stepped_lines(const SyntaxTree *tree) {
    Buffer code = {0}, chunk_name = {0};
    int *lines = emit_and_list_steps(tree, "", (EmitOptions){.steps = true}, &code, &chunk_name);
    buffer_free(&code);
    buffer_free(&chunk_name);
    return lines;
}
