// Turns a syntax tree into LuaJIT's Lua. Wherever the two dialects differ, the output calls a function of
// helpers.lua. Those are its only globals: the mod's are fields of _ENV.
//
// The emitted chunk takes a table of line counters, which is nil without coverage. It returns a factory,
// `function(_ENV) return function(...) the mod's code end end`, whose first upvalue is the fuel of
// budget.lua, and with coverage a list of the lines that are counted.
#pragma once

#include "dialect/source_map.h"
#include "dialect/syntax.h"

typedef struct EmitOptions {
    bool coverage;
    bool steps;        // call the helper `before_statement` with each line as it is reached, for a debugger
    bool keeps_locals; // give those of the top level to the helper `keep_locals`
    bool spill;        // keep locals in tables, for a chunk that has more than LuaJIT allows
} EmitOptions;

// Adds the Lua to `code`, and its source map to `chunk_name`.
void emit_chunk(const SyntaxTree *tree, const char *file, EmitOptions options, Buffer *code,
                Buffer *chunk_name);

// The lines that `steps` makes a chunk report, as an stb_ds array, in no order.
int *emit_stepped_lines(const SyntaxTree *tree);

// The rest is shared among emitter.c and the emit_*.c files.

// Starts every name that the emitter makes up. LuaJIT accepts the byte in names, and a mod cannot write it.
#define OWN "\xFF"

typedef struct Emitter {
    Buffer *code;
    SourceMap map;
    EmitOptions options;
    bool mentions_order;
    int line;            // in the source, of the line being emitted
    int function_weight; // of the function being emitted
    int counted_line;    // the latest that was given a counter
    Buffer counted_lines;
    int stepped_line; // the latest that was given a step; 0 if the next statement must have one
    int *stepped_lines;
    const char *file;
    const Syntax *top_level;
} Emitter;

#define emit(emitter, literal) buffer_append((emitter)->code, "" literal, sizeof(literal) - 1)

// Starts an emitted line that stands for the node.
void emit_line(Emitter *emitter, const Syntax *node);
void emit_integer(Emitter *emitter, int integer);
void emit_name(Emitter *emitter, const Name *name);
void emit_local(Emitter *emitter, const Local *local);
// Adds text as the inside of a quoted string.
void emit_escaped(Emitter *emitter, const char *text, int length);
void emit_quoted(Emitter *emitter, const char *text, int length);
// Takes fuel for running code of that many nodes.
void emit_charge(Emitter *emitter, int weight);

// Emits a call that reports the line and gives nothing, if `steps` asks for it, and then `after`.
void emit_step(Emitter *emitter, int line, const char *after);

// Gives exactly one value unless it is last in a list.
void emit_expression(Emitter *emitter, const Syntax *node);
// For the last place in a list: gives all of the node's values, or for emit_single exactly one.
void emit_multiple(Emitter *emitter, const Syntax *node);
void emit_single(Emitter *emitter, const Syntax *node);
void emit_list(Emitter *emitter, const Syntax *list);
// `object.name` or `object[key]`, with no helper.
void emit_access(Emitter *emitter, const Syntax *node);
// `object,key` for the same, as a helper's arguments.
void emit_object_and_keys(Emitter *emitter, const Syntax *node);
// Whether an index needs no helper to tell an engine object's indexer from its members.
bool has_numeric_key(const Syntax *index);
void emit_table(Emitter *emitter, const Syntax *node);
// `declared` is the variable of a `local function`, or NULL.
void emit_function(Emitter *emitter, const Syntax *node, const Local *declared);
void emit_assignment(Emitter *emitter, const Syntax *node);
void emit_block(Emitter *emitter, const Syntax *statements);
