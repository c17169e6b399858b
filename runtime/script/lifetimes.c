// Objects' lifetimes. A script may hold an object that the engine has freed, and the engine must free the
// objects that only scripts hold.
#include "script/internal.h"

#include "base/containers.h"
#include "base/heap.h"
#include "script/api/registry.h"
#include "script/wrapper_keys.h"

// What such an object holds is invisible to the collector, so each one past the first few counts as this much
// garbage. Counting them all would keep the collector from ever resting in a mod that reads a file each
// frame.
enum { OWNED_OBJECT_KILOBYTES = 16, UNCOUNTED_OWNED_OBJECTS = 64 };

static void set_field(lua_State *lua, const char *key) {
    lua_pushstring(lua, key);
    lua_insert(lua, -2);
    lua_rawset(lua, -3);
}

// Gives the wrapper on top of the stack its own copy of the item.
static void leave_tombstone(lua_State *lua, ObjectKind kind, const void *item, size_t size) {
    const void *copy = memcpy(lua_newuserdata(lua, size), item, size);
    set_field(lua, WRAPPER_TOMBSTONE);
    if (kind != OBJECT_SPRITE) return;
    lua_pushnumber(lua, (double)(uintptr_t)copy);
    set_field(lua, WRAPPER_ADDRESS);
}

// They go by the thousand, so a loop that LuaJIT can compile takes care of them.
static void forget_bullets(ScriptHost *host, const Pool *pool) {
    lua_State *lua = dialect_lua(host->dialect);
    push_reference(host, lua, REFERENCE_FORGET_BULLETS);
    lua_pushlightuserdata(lua, pool->retired);
    lua_pushinteger(lua, arrlen(pool->retired));
    lua_call(lua, 2, 0);
}

static void forget_retired(ScriptHost *host, ObjectKind kind, const Pool *pool) {
    lua_State *lua = dialect_lua(host->dialect);
    push_reference(host, lua, REFERENCE_CACHES);
    lua_rawgeti(lua, -1, (int)kind);
    FOR_EACH (handle, pool->retired) {
        const void *item = pool_get(pool, *handle);
        lua_rawgeti(lua, -1, (int)handle->slot);
        if (item && lua_istable(lua, -1)) {
            leave_tombstone(lua, kind, item, pool->item_size);
            lua_pushboolean(lua, false);
            lua_rawseti(lua, -3, (int)handle->slot);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
}

static void before_collect(void *listener, const Pool *pool) {
    ScriptHost *host = listener;
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        if (!api_class(kind)->pool || api_class(kind)->pool(host->battle) != pool) continue;
        if (kind == OBJECT_BULLET)
            forget_bullets(host, pool);
        else
            forget_retired(host, kind, pool);
    }
}

static void listen_to_pools(ScriptHost *host, bool listens) {
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        if (!api_class(kind)->pool) continue;
        Pool *pool = api_class(kind)->pool(host->battle);
        pool->before_collect = listens ? before_collect : NULL;
        pool->listener = host;
    }
}

void lifetimes_begin(ScriptHost *host) {
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        host->owned[kind].item_size = api_class(kind)->size;
    listen_to_pools(host, true);
}

void lifetimes_end(ScriptHost *host) {
    listen_to_pools(host, false);
    lifetimes_drop_unclaimed(host);
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) pool_free(&host->owned[kind]);
}

void *api_new_object(ApiCall *call, ObjectKind kind, Value *object) {
    ScriptHost *host = host_of(call->context);
    Pool *pool = &host->owned[kind];
    if (!limit_allows(&call->context->limits, LIMIT_OBJECTS, pool->count + 1, api_class(kind)->name,
                      call->error))
        return NULL;
    Handle handle;
    void *item = pool_add(pool, &handle);
    *object = host->unclaimed = value_object(kind, handle);
    return item;
}

static void destroy_owned(ScriptHost *host, Value object) {
    Pool *pool = &host->owned[object.kind];
    void *item = pool_get(pool, object.handle);
    if (item && api_class(object.kind)->destroy) api_class(object.kind)->destroy(item);
    pool_retire(pool, object.handle);
    pool_collect(pool);
}

void lifetimes_drop_unclaimed(ScriptHost *host) {
    if (host->unclaimed.type == VALUE_OBJECT) destroy_owned(host, host->unclaimed);
    host->unclaimed = value_nil();
}

typedef struct Finalizer {
    ScriptHost *host;
    Value object;
} Finalizer;

// The collector may run on any use of Lua, even between frames, when the battle's heap is not the one in use.
static int finalize(lua_State *lua) {
    Finalizer *finalizer = lua_touserdata(lua, 1);
    Heap *before = mem_use_heap(heap_of(finalizer->host));
    destroy_owned(finalizer->host, finalizer->object);
    mem_use_heap(before);
    return 0;
}

void lifetimes_add_finalizer(ScriptHost *host, lua_State *lua, Value object) {
    *(Finalizer *)lua_newuserdata(lua, sizeof(Finalizer)) = (Finalizer){host, object};
    if (luaL_newmetatable(lua, "script.finalizer")) {
        lua_pushcfunction(lua, finalize);
        lua_setfield(lua, -2, "__gc");
    }
    lua_setmetatable(lua, -2);
    host->unclaimed = value_nil();
    set_field(lua, WRAPPER_FINALIZER);
    if (host->owned[object.kind].count > UNCOUNTED_OWNED_OBJECTS)
        lua_gc(lua, LUA_GCSTEP, OWNED_OBJECT_KILOBYTES);
}
