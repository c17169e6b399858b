// The Lua that mods are written in, MoonSharp's dialect of 5.2, on LuaJIT. Every chunk is compiled to
// LuaJIT's own Lua (parser.h, emitter.h) and runs against a library that is kept apart from the engine's.
//
// A Dialect owns one Lua state. Engine-side Lua has LuaJIT's usual globals, and `require` finds each embedded
// file by its path: runtime/dialect/scripts.lua is "dialect.scripts". The modules meant for other code are
//
//     dialect.scripts   environments, loading, protected calls
//     dialect.tables    tables that keep their order
//     dialect.objects   engine objects
//     dialect.errors    raising errors at the mod's line
//     dialect.budget    charging for work
//     dialect.values    `type`, `tostring` and number text as a mod sees them
//     dialect.locals    locals and upvalues by name
//
// A mod's strings are CESU-8: UTF-8 in which each UTF-16 unit is encoded by itself. Only such strings may be
// handed to a mod. That is what makes a key holding the byte 0xFF private: no mod can spell it.
#pragma once

#include "base/context.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct Dialect Dialect;

// Compiled chunks by content, for any number of battles in turn or at once, on one thread.
typedef struct DialectCache DialectCache;

DialectCache *dialect_cache_create(void);
void dialect_cache_destroy(DialectCache *cache);

typedef struct DialectOptions {
    bool no_jit;
    bool coverage;       // count how often each line of each file runs
    DialectCache *cache; // optional; must outlive the Dialect
    // Optional, with `no_jit`: is called with each line of a file as it is reached, and must return nothing.
    lua_CFunction before_statement;
} DialectOptions;

// Takes its limits, clocks and seeds from the context, which must outlive it.
Dialect *dialect_create(Context *context, DialectOptions options);
void dialect_destroy(Dialect *dialect);

// The thread that is running: a mod's coroutine, or the main one. Asserts that C was not entered through the
// FFI, since it may not use Lua then.
lua_State *dialect_lua(Dialect *dialect);
// Pushes an engine module, loading it if need be.
void dialect_require(lua_State *lua, const char *module);
// Pops a table and makes it what `require(module)` gives.
void dialect_provide(lua_State *lua, const char *module);

// For a dialect in a heap that is copied and put back. A restore throws away all that LuaJIT has compiled.
// No Lua may be running, unless `no_jit` is set.
void dialect_before_copy(Dialect *dialect);
void dialect_before_restore(Dialect *dialect);
void dialect_after_restore(Dialect *dialect);
// Renews the budget of work.
void dialect_begin_frame(Dialect *dialect);

// Like lua_pcall, with a script (see dialect.scripts) below the function and its arguments. That script is
// the running one during the call.
// A failure leaves no results, and fills `error` and the optional `traceback`.
bool dialect_call(lua_State *lua, int arguments, int results, Error *error, Buffer *traceback);
// Likewise, but what the call does is not charged to the frame's work or time. It has a budget of its own.
bool dialect_call_apart(lua_State *lua, int arguments, int results, Error *error);
// Notes the stack frames of the Failure at `index` for dialect.locals, unless the battle has failed already.
// dialect_call does this when it is asked for a traceback.
void dialect_keep_failed_frames(lua_State *lua, int index);
// Raises an error from a lua_CFunction, at the mod's line unless it has a place of its own. If it is a limit,
// no pcall can catch it. Never returns.
int dialect_raise(lua_State *lua, const Error *error);

// Gives the file and line that mod code has reached, and adds its frames to `traceback` unless that is NULL.
// Leaves both alone if none is running. Like dialect_lua, it is not for C that was entered through the FFI.
void dialect_locate(Dialect *dialect, Error *place, Buffer *traceback);

// Pushes UTF-8 as a mod's string. Invalid bytes become U+FFFD.
void dialect_push_text(lua_State *lua, const char *text, size_t length);
// A mod's string as valid UTF-8: `text` itself if it already is, or else a NUL-terminated copy in the region,
// with `*length` updated. Safe under the FFI.
const char *dialect_to_utf8(Region *region, const char *text, size_t *length);

enum { NUMBER_TEXT_SIZE = 32 };

// Writes a number as a mod sees it (0.333333333333333, 1E+15, NaN), and returns the length. Safe under
// the FFI.
int dialect_number_text(double number, char text[NUMBER_TEXT_SIZE]);

// Makes the table on top of the stack fit for a mod. Its keys must be 1 to n, with no gap.
void dialect_adopt_list(lua_State *lua);

// Calls `visit` for each line that holds a statement, file by file in the order they were first loaded.
typedef void CoverageVisitor(void *user, const char *file, int line, int64_t hits);
void dialect_coverage(Dialect *dialect, CoverageVisitor *visit, void *user);
