// The mod's own stack frames, with the engine's left out, through every coroutine that is in progress.
#pragma once

#include "dialect/source_map.h"
#include "dialect/state.h"

typedef struct ModFrame {
    const char *chunk_name; // a source map
    SourcePlace place;
    int function_line; // emitted
    int emitted_line;
    int level; // in its thread, for lua_getstack
    lua_State *thread;
} ModFrame;

// A coroutine that an error has ended. Its frames still count as the innermost.
typedef struct FailedThread {
    lua_State *thread; // NULL for none
    int line;          // emitted, from the error's message, or 0; LuaJIT forgets where its last frame was
} FailedThread;

// Finds the frame at `level`, where 1 is the innermost. `first` may be NULL.
bool frames_find(lua_State *lua, const FailedThread *first, int level, ModFrame *frame);
// Likewise, but passes the blame from a bundled library to the mod's own code that called it, if any did.
bool frames_blame(lua_State *lua, const FailedThread *first, int level, ModFrame *frame);
// Adds a line for each frame, up to a few dozen.
void frames_describe(lua_State *lua, const FailedThread *first, Buffer *out);

// Returns whether to go on.
typedef bool FrameVisitor(void *user, const ModFrame *frame);
// From the innermost outwards. This is for tools, so it costs the mod no work.
void frames_visit(lua_State *lua, FrameVisitor *visit, void *user);

// variables.c: pushes a list of what locals.lua calls a Frame, for the innermost `most`.
void frames_push(lua_State *lua, int most);
