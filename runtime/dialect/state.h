// The inside of a Dialect, and the C functions that make up the Lua module "dialect.native".
#pragma once

#include "dialect/dialect.h"

// Where the last search of a long string was, so that searching on from there need not count from its start.
typedef struct TextCursor {
    const char *text; // kept alive by the registry
    int unit, byte;
} TextCursor;

struct Dialect {
    Context *context;
    DialectOptions options;
    lua_State *main;
    int call_from_c, threads, fuel, plain, cursor_anchor; // references in the registry

    lua_Alloc allocate; // LuaJIT's own
    void *allocator;
    int64_t memory, memory_to_check; // bytes in use, and the amount at which to look at the limit again
    bool refused_memory;
    int64_t largest_block;    // ever allocated in one piece, which bounds the length of a string
    lua_Number withheld_fuel; // the rest of a slice that is given in parts
    // LuaJIT may unwind without calling a handler when stack or memory runs out. Either will have grown by a
    // large step shortly before, and this is where.
    Error place_of_growth;
    int protected_calls; // outside of one the allocator refuses nothing, since nothing would catch the error

    ptrdiff_t code_pointer; // from traces_find_code_pointer, once the heap has been copied

    Random seeds;
    TextCursor cursor;
    int substitutions; // calls of gsub in progress, or ended by an error
    Buffer text;       // scratch space, which must not be held across a call into Lua
};

Dialect *dialect_of(lua_State *lua);

// The error screen needs only the frame that is blamed, but a debugger shows them all.
static inline int most_failed_frames(const Dialect *dialect) {
    return dialect->options.before_statement ? 200 : 4;
}

// budget.c
void budget_limit_memory(Dialect *dialect);
void budget_release_memory(Dialect *dialect);
// Charges for work, and raises if the frame has no more.
void budget_charge(lua_State *lua, int64_t work);
// Raises unless that many more bytes are within the memory limit.
void budget_check_memory(lua_State *lua, double wanted);
int budget_raise(lua_State *lua, Limit limit, const char *subject);

// traces.c: how far from a main thread LuaJIT keeps the pointer to its machine code, or 0 if that is unclear.
ptrdiff_t traces_find_code_pointer(void);

// failures.c: pushes what errors.lua calls a Failure.
void failure_push(lua_State *lua, const Error *error, int column);

// native_strings.c
// Like luaL_checklstring, but a number becomes the dialect's text for it.
const char *check_text(lua_State *lua, int argument, int *length);
// The scratch text: pushed as a string, and emptied for use.
int push_scratch(lua_State *lua);
NEVER_NULL Buffer *clear_scratch(lua_State *lua);

extern const luaL_Reg budget_functions[], chunk_functions[], failure_functions[], format_functions[],
    search_functions[], string_functions[], variable_functions[];
