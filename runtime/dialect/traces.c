// LuaJIT's traces, when its heap is copied and put back.
//
// Machine code lies outside the heap, so a copy's traces cannot be run again. Flushing them before each copy
// would be simplest, but compiling a large mod again takes ten times as long as copying it. So a copy keeps
// its traces, and they are flushed once it has been put back.
//
// A flush touches only the heap, except that it frees the machine code, which by then is gone. So the pointer
// to that is cleared first. LuaJIT's API does not say where it keeps the pointer, and the place differs
// between its versions, so it is found by watching a flush.
#include "dialect/state.h"

#include <luajit.h>
#include <lualib.h>

// LuaJIT's first allocation, which holds its main thread and its compiler.
typedef struct FirstBlock {
    uintptr_t *words;
    size_t size;
} FirstBlock;

static void *note_first_block(void *user, void *block, size_t old_size, size_t size) {
    (void)old_size;
    FirstBlock *first = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, size);
    if (!first->words) *first = (FirstBlock){block, size};
    return block;
}

static void flush(lua_State *lua) {
    luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_FLUSH);
}

// The other words that a flush clears are small counts, or point into the middle of a page.
static bool may_point_to_code(uintptr_t word) {
    enum { SMALLEST_PAGE = 4096, LARGEST_COUNT = 1 << 20 };
    return word > LARGEST_COUNT && word % SMALLEST_PAGE == 0;
}

// NULL unless exactly one such pointer is cleared.
static const uintptr_t *find_cleared_pointer(lua_State *lua, const FirstBlock *first) {
    uintptr_t *before = memcpy(mem_resize(NULL, first->size), first->words, first->size);
    flush(lua);
    const uintptr_t *found = NULL;
    int count = 0;
    for (size_t i = 0; i < first->size / sizeof *before; i++) {
        if (first->words[i] != 0 || !may_point_to_code(before[i])) continue;
        found = &first->words[i];
        count++;
    }
    mem_free(before);
    return count == 1 ? found : NULL;
}

ptrdiff_t traces_find_code_pointer(void) {
    FirstBlock first = {0};
    lua_State *lua = lua_newstate(note_first_block, &first);
    if (!lua) abort();
    lua_cpcall(lua, luaopen_jit, NULL);
    bool has_run = luaL_dostring(lua, "for _ = 1, 1000 do end") == LUA_OK;
    const uintptr_t *pointer = has_run ? find_cleared_pointer(lua, &first) : NULL;
    ptrdiff_t offset = pointer ? (const char *)pointer - (const char *)lua : 0;
    lua_close(lua);
    return offset;
}

// An error may have left a recording unfinished. Any call through Lua ends it.
static void end_recording(lua_State *lua) {
    dialect_require(lua, "jit");
    lua_pop(lua, 1);
}

void dialect_before_copy(Dialect *dialect) {
    if (dialect->options.no_jit) return;
    if (!dialect->code_pointer) dialect->code_pointer = traces_find_code_pointer();
    end_recording(dialect->main);
    if (!dialect->code_pointer) flush(dialect->main);
}

void dialect_before_restore(Dialect *dialect) {
    if (dialect->options.no_jit) return;
    end_recording(dialect->main);
    flush(dialect->main);
}

void dialect_after_restore(Dialect *dialect) {
    if (!dialect->code_pointer) return;
    memset((char *)dialect->main + dialect->code_pointer, 0, sizeof(void *));
    flush(dialect->main);
}
