#include "dialect/state.h"

#include "base/heap.h"
#include "dialect/ffi_layout.h"
#include "dialect/fields.h"
#include "dialect/units.h"

#include <assert.h>
#include <luajit.h>
#include <lualib.h>
#include <math.h>

static const struct {
    const char *name;
    size_t length;
    const char *bytecode;
} embedded[] = {
#include "engine_lua.inc"
};

static const char *const jit_options[] = {
    // The defaults suit a small program. A large mod fills them, and then every trace is thrown away.
    "maxtrace=16000",
    "maxmcode=65536",
    "sizemcode=256",
    // Each helper that is inlined adds to a trace's snapshots, constants and count of tail calls.
    "maxsnap=1000",
    "maxirconst=1000",
    "loopunroll=50",
    // A side trace out of a helper may run on through the rest of a frame and fail. Each try is slow,
    // and grows with the square of its length.
    "tryside=1",
    "maxrecord=1200",
    // Most of a mod runs once a frame, and would never repay the time taken to compile it.
    "hotloop=400",
    "hotexit=150",
    // A short trace between two calls of C costs more to enter than it saves.
    "minstitch=20",
#ifdef __aarch64__
    // Before 2023, LuaJIT's traces fuse a multiplication with an addition here, which rounds differently.
    "-fuse",
#endif
};

// foreign.lua repeats the layout.
typedef struct ForeignFunctions {
    int (*count)(const char *, int);
    int (*offset)(const char *, int, int);
    void (*index)(const char *, int, int *);
    int (*collate)(const char *, int, const char *, int);
    int (*number_text)(double, char *);
    double (*remainder)(double, double);
} ForeignFunctions;

static const ForeignFunctions foreign_functions = {units_count,   units_offset,        units_index,
                                                   units_collate, dialect_number_text, remainder};
static const FfiLayout foreign_layout[] = {
    FFI_FIELD(ForeignFunctions, count),
    FFI_FIELD(ForeignFunctions, offset),
    FFI_FIELD(ForeignFunctions, index),
    FFI_FIELD(ForeignFunctions, collate),
    FFI_FIELD(ForeignFunctions, number_text),
    FFI_FIELD(ForeignFunctions, remainder),
    FFI_SIZE(ForeignFunctions),
    {0},
};

Dialect *dialect_of(lua_State *lua) {
    void *dialect;
    lua_getallocf(lua, &dialect);
    return dialect;
}

static int find_embedded(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    for (size_t i = 0; i < COUNT_OF(embedded); i++) {
        if (strcmp(embedded[i].name, name) != 0) continue;
        if (luaL_loadbuffer(lua, embedded[i].bytecode, embedded[i].length, name)) return lua_error(lua);
        return 1;
    }
    return 0;
}

// Leaves `require` with LuaJIT's built-in modules and ours, and no way to the disk.
static void open_libraries(lua_State *lua) {
    luaL_openlibs(lua);
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "loaders");
    lua_pushcfunction(lua, find_embedded);
    lua_rawseti(lua, -2, 2);
    for (int loader = (int)lua_objlen(lua, -1); loader > 2; loader--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, loader);
    }
    lua_pop(lua, 2);
}

static void configure_jit(lua_State *lua) {
    dialect_require(lua, "jit.opt");
    lua_getfield(lua, -1, "start");
    for (size_t i = 0; i < COUNT_OF(jit_options); i++) lua_pushstring(lua, jit_options[i]);
    lua_call(lua, COUNT_OF(jit_options), 0);
    lua_pop(lua, 1);
}

// Returns the seconds that the program has run, and Unix time. Neither heeds the time scale.
static int read_clocks(lua_State *lua) {
    const Clock *clock = &dialect_of(lua)->context->clock;
    double seconds = (double)clock->frame / FRAMES_PER_SECOND;
    lua_pushnumber(lua, clock->uptime + seconds);
    lua_pushnumber(lua, clock->epoch + seconds);
    return 2;
}

// Returns two numbers from 1 to 2^30 that are scrambled from the argument, or new ones if there is none.
static int make_seeds(lua_State *lua) {
    Random given = {0}, *random = &dialect_of(lua)->seeds;
    if (lua_isnumber(lua, 1)) {
        double seed = lua_tonumber(lua, 1);
        given.state = fabs(seed) < 0x1p63 ? (uint64_t)(int64_t)seed : 0;
        random = &given;
    }
    for (int i = 0; i < 2; i++) lua_pushinteger(lua, 1 + random_below(random, 1 << 30));
    return 2;
}

static void provide_native(Dialect *dialect) {
    static const luaL_Reg own[] = {{"clocks", read_clocks}, {"seeds", make_seeds}, {0}};
    const luaL_Reg *lists[] = {own,
                               budget_functions,
                               chunk_functions,
                               failure_functions,
                               format_functions,
                               variable_functions,
                               search_functions,
                               string_functions};
    lua_State *lua = dialect->main;
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(lists); i++) luaL_setfuncs(lua, lists[i], 0);
    field_set_pointer(lua, "foreign_functions", &foreign_functions);
    field_set_flag(lua, "counts_lines", dialect->options.coverage);
    if (dialect->options.before_statement) {
        lua_pushcfunction(lua, dialect->options.before_statement);
        lua_setfield(lua, -2, "before_statement");
    }
    dialect_provide(lua, "dialect.native");
}

static int reference_export(lua_State *lua, const char *module, const char *name) {
    dialect_require(lua, module);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void *allocate_in_heap(void *heap, void *block, size_t old_size, size_t size) {
    (void)old_size;
    if (size > 0) return heap_resize(heap, block, size);
    heap_free(heap, block);
    return NULL;
}

Dialect *dialect_create(Context *context, DialectOptions options) {
    Dialect *dialect = NEW(Dialect);
    lua_State *lua = mem_heap() ? lua_newstate(allocate_in_heap, mem_heap()) : luaL_newstate();
    if (!lua) abort();
    *dialect =
        (Dialect){.context = context, .options = options, .main = lua, .seeds = {~context->random.state}};
    budget_limit_memory(dialect);
    lua_gc(lua, LUA_GCSTOP, 0); // nothing made here is garbage
    open_libraries(lua);
    configure_jit(lua);
    luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF); // and none of it is worth a trace
    provide_native(dialect);
    dialect->threads = reference_export(lua, "dialect.running", "threads");
    dialect->fuel = reference_export(lua, "dialect.budget", "fuel");
    dialect->call_from_c = reference_export(lua, "dialect.scripts", "call_from_c");
    dialect->plain = reference_export(lua, "dialect.order", "plain");
    assert(ffi_layout_matches(lua, foreign_layout));
    lua_pushboolean(lua, false);
    dialect->cursor_anchor = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_gc(lua, LUA_GCRESTART, -1);
    if (!options.no_jit) luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_ON);
    dialect_begin_frame(dialect);
    return dialect;
}

void dialect_destroy(Dialect *dialect) {
    if (!dialect) return;
    budget_release_memory(dialect);
    lua_close(dialect->main);
    buffer_free(&dialect->text);
    mem_free(dialect);
}

void dialect_require(lua_State *lua, const char *module) {
    lua_getglobal(lua, "require");
    lua_pushstring(lua, module);
    lua_call(lua, 1, 1);
}

void dialect_provide(lua_State *lua, const char *module) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
    lua_insert(lua, -2);
    lua_setfield(lua, -2, module);
    lua_pop(lua, 1);
}

void dialect_adopt_list(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, dialect_of(lua)->plain);
    lua_setmetatable(lua, -2);
}

void dialect_coverage(Dialect *dialect, CoverageVisitor *visit, void *user) {
    enum { ROW_SIZE = 3 };
    lua_State *lua = dialect->main;
    dialect_require(lua, "dialect.coverage");
    lua_getfield(lua, -1, "rows");
    lua_call(lua, 0, 1);
    for (int row = 0, count = (int)lua_objlen(lua, -1); row < count; row += ROW_SIZE) {
        for (int column = 1; column <= ROW_SIZE; column++) lua_rawgeti(lua, -column, row + column);
        visit(user, lua_tostring(lua, -3), (int)lua_tointeger(lua, -2), lua_tointeger(lua, -1));
        lua_pop(lua, ROW_SIZE);
    }
    lua_pop(lua, 2);
}
