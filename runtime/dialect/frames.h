// The mod's own stack frames, with the engine's left out, through every coroutine that is in progress.
#pragma once

#include "dialect/source_map.h"
#include "dialect/state.h"

typedef struct ModFrame {
    const char *chunk_name; // a source map
    SourcePlace place;
    int function_line; // emitted
} ModFrame;

// Finds the frame at `level`, where 1 is the innermost. `first` is a coroutine whose frames count as
// innermost although it has stopped, or NULL.
bool frames_find(lua_State *lua, lua_State *first, int level, ModFrame *frame);
// Adds a line for each frame, up to a few dozen.
void frames_describe(lua_State *lua, lua_State *first, Buffer *out);
