// Where each line of emitted Lua came from, and what its functions are called.
//
// The map is stored as the chunk's name. LuaJIT keeps that string exactly as long as the chunk's functions,
// saves it in their bytecode, and hands it to whoever inspects a stack frame, so nothing else has to track
// chunks.
#pragma once

#include "base/buffer.h"

typedef struct SourcePlace {
    int line, column, end_column;
} SourcePlace;

// While emitting. Start from `SourceMap map = {0};`.
typedef struct SourceMap {
    int lines;
    Buffer places, names, locals;
} SourceMap;

// A local that Lua's own debugging information cannot tell of: one that is spilled into a table, or one at
// the top level of a file, which outlasts its function.
typedef struct MappedLocal {
    int block, number; // as in syntax.h
    int line;          // emitted; its scope starts after this
    const char *name;  // not NUL-terminated
    size_t length;
} MappedLocal;

// Describes the next emitted line.
void source_map_add_line(SourceMap *map, SourcePlace place);
// Names the function that starts on the latest line.
void source_map_name_function(SourceMap *map, const char *name);
// Notes a local whose scope starts after the latest line.
void source_map_add_local(SourceMap *map, int block, int number, const char *name);
// Makes the chunk's name, and frees the map.
void source_map_finish(SourceMap *map, const char *file, Buffer *chunk_name);

// Whether a chunk's name is a map, and so whether the chunk is a mod's.
bool is_source_map(const char *chunk_name);
const char *source_map_file(const char *chunk_name);
SourcePlace source_map_place(const char *chunk_name, int emitted_line);
// Adds the name of the function that starts on an emitted line, if it has one.
bool source_map_function(const char *chunk_name, int emitted_line, Buffer *out);
// Moves on to the next local, in order of declaration. Start from `MappedLocal local = {0};`.
bool source_map_next_local(const char *chunk_name, MappedLocal *local);

// If LuaJIT has put a place in a mod's chunk before a message, returns what follows and sets the emitted
// line. Otherwise NULL.
const char *source_map_skip_prefix(const char *message, int *emitted_line);
