#include "script/internal.h"

#include "base/containers.h"
#include "battle/battle.h"
#include "files/saves.h"
#include "scene/bullet.h"

#include <assert.h>

_Static_assert(BULLET_ALIVE == 1 && BULLET_DIRECT == 2, "bullets.lua repeats these flags");

// What state.lua and bullets.lua declare.
static const FfiLayout shared_layouts[] = {
    FFI_FIELD(HostState, running),
    FFI_FIELD(HostState, depth),
    FFI_FIELD(HostState, catching_depth),
    FFI_FIELD(HostState, text),
    FFI_FIELD(HostState, channels),
    FFI_SIZE(HostState),
    {"Bullet", "x", offsetof(Bullet, offset.x)},
    {"Bullet", "y", offsetof(Bullet, offset.y)},
    {"Bullet", "sprite_slot", offsetof(Bullet, sprite.slot)},
    FFI_FIELD(Bullet, flags),
    FFI_SIZE(Bullet),
    {"Point", "x", offsetof(Vec2, x)},
    {"Point", "y", offsetof(Vec2, y)},
    FFI_FIELD(Handle, slot),
    FFI_SIZE(Handle),
    {0},
};

static void locate(void *locator, Error *place, Buffer *traceback) {
    dialect_locate(((ScriptHost *)locator)->dialect, place, traceback);
}

static void boot(ScriptHost *host) {
    static const char *const names[REFERENCE_COUNT] = {
        [REFERENCE_SCRIPTS] = "scripts",   [REFERENCE_GLOBALS] = "globals",
        [REFERENCE_CACHES] = "caches",     [REFERENCE_WRAP] = "wrap",
        [REFERENCE_CREATE] = "create",     [REFERENCE_RUN] = "run",
        [REFERENCE_RELEASE] = "release",   [REFERENCE_SET] = "set",
        [REFERENCE_HANDLER] = "handler",   [REFERENCE_SET_GLOBAL] = "set_global",
        [REFERENCE_EVALUATE] = "evaluate", [REFERENCE_FORGET_BULLETS] = "forget_bullets",
    };
    lua_State *lua = host->main_thread = dialect_lua(host->dialect);
    push_native_module(host, lua);
    dialect_provide(lua, "script.native");
    dialect_require(lua, "script.boot");
    assert(ffi_layout_matches(lua, shared_layouts) && ffi_layout_matches(lua, fast_calls_layout));
    for (Reference reference = 0; reference < REFERENCE_COUNT; reference++) {
        lua_getfield(lua, -1, names[reference]);
        host->references[reference] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_pop(lua, 1);
}

ScriptHost *host_create(Battle *battle, const HostOptions *options) {
    ScriptHost *host = NEW(ScriptHost);
    host->scripts = scripts_interface();
    host->battle = battle;
    host->context = battle->context;
    host->options = *options;
    host->dialect = dialect_create(
        host->context,
        (DialectOptions){.no_jit = options->no_jit,
                         .coverage = options->coverage,
                         .cache = options->cache,
                         .before_statement = options->debugger ? stepping_before_statement : NULL});
    host->context->scripts = &host->scripts;
    host->context->log.locate = locate;
    host->context->log.locator = host;
    lifetimes_begin(host);
    boot(host);
    return host;
}

void host_destroy(ScriptHost *host) {
    if (!host) return;
    host->context->scripts = NULL;
    host->context->log.locate = NULL;
    dialect_destroy(host->dialect);
    lifetimes_end(host);
    region_free(&host->region);
    mem_free(host);
}

void host_begin_frame(ScriptHost *host) {
    host->state.catching_depth = 0; // a coroutine may have yielded inside a pcall
    dialect_begin_frame(host->dialect);
    if (host->options.debugger) stepping_begin_frame(host);
}

static void set_global(ScriptHost *host, const char *name, Value value) {
    lua_State *lua = dialect_lua(host->dialect);
    push_reference(host, lua, REFERENCE_SET_GLOBAL);
    marshal_push(host, lua, value_string(name), 0);
    marshal_push(host, lua, value, 0);
    lua_call(lua, 2, 0);
}

void host_copy_real_globals(ScriptHost *host) {
    char **names = saves_global_names(host->battle->saves, GLOBAL_REAL);
    FOR_EACH (name, names) set_global(host, *name, saves_global(host->battle->saves, GLOBAL_REAL, *name));
    strings_free(names);
}

bool host_evaluate(ScriptHost *host, ScriptId script, const char *source, Buffer *reply) {
    lua_State *lua = dialect_lua(host->dialect);
    push_reference(host, lua, REFERENCE_EVALUATE);
    lua_pushinteger(lua, script);
    lua_pushstring(lua, source);
    lua_call(lua, 2, 2);
    bool succeeded = lua_toboolean(lua, -2);
    if (reply) buffer_add(reply, lua_tostring(lua, -1));
    lua_pop(lua, 2);
    return succeeded;
}

Dialect *host_dialect(const ScriptHost *host) {
    return host->dialect;
}
