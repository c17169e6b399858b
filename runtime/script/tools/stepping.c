#include "script/tools/stepping.h"

#include "dialect/fields.h"
#include "dialect/frames.h"
#include "script/internal.h"

// Keys in the registry.
#define FIRST_STEPS "script.first_steps"
#define FOLLOWED_COROUTINE "script.followed_coroutine"

static void push_first_steps(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, FIRST_STEPS);
    if (!lua_isnil(lua, -1)) return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    field_set_string(lua, "__mode", "k");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, FIRST_STEPS);
}

// A coroutine's address would differ when the battle is run again, but its first step does not.
static int64_t first_step_of(lua_State *coroutine, int64_t step) {
    push_first_steps(coroutine);
    lua_pushthread(coroutine);
    lua_rawget(coroutine, -2);
    if (lua_isnumber(coroutine, -1)) return (int64_t)lua_tonumber(coroutine, -1);
    lua_pushthread(coroutine);
    lua_pushnumber(coroutine, (lua_Number)step);
    lua_rawset(coroutine, -4);
    return step;
}

static bool take_step(ScriptHost *host, lua_State *coroutine, int line) {
    if (host->inspecting) return host->inspecting == INSPECTING_FREELY;
    host->steps++;
    host->coroutine = coroutine ? first_step_of(coroutine, host->steps) : 0;
    return host->options.debugger->on_step(host->options.debugger->self, line);
}

void stepping_begin_frame(ScriptHost *host) {
    take_step(host, NULL, 0);
}

int stepping_before_statement(lua_State *lua) {
    const Dialect *dialect = dialect_of(lua);
    if (take_step(host_of(dialect->context), lua == dialect->main ? NULL : lua, (int)lua_tointeger(lua, 1)))
        return 0;
    return dialect_raise(lua, &(Error){.message = "the debugger ended the script", .is_limit = true});
}

int64_t host_step_count(const ScriptHost *host) {
    return host->steps;
}

int64_t host_entry_step(const ScriptHost *host) {
    return host->entry_step;
}

int64_t host_coroutine(const ScriptHost *host) {
    return host->coroutine;
}

typedef struct DepthCount {
    lua_State *thread;
    int depth, most;
} DepthCount;

static bool count_frame(void *user, const ModFrame *frame) {
    DepthCount *count = user;
    return frame->thread == count->thread && ++count->depth < count->most;
}

int host_call_depth(ScriptHost *host, int most) {
    DepthCount count = {dialect_lua(host->dialect), 0, most};
    frames_visit(count.thread, count_frame, &count);
    return count.depth;
}

static bool note_file(void *file, const ModFrame *frame) {
    *(const char **)file = source_map_file(frame->chunk_name);
    return false;
}

const char *host_running_file(ScriptHost *host) {
    const char *file = "";
    frames_visit(dialect_lua(host->dialect), note_file, &file);
    return file;
}

void host_follow_coroutine(ScriptHost *host) {
    lua_State *lua = dialect_lua(host->dialect);
    lua_pushthread(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, FOLLOWED_COROUTINE);
}

CoroutineStatus host_followed_coroutine(ScriptHost *host) {
    lua_State *lua = dialect_lua(host->dialect);
    lua_getfield(lua, LUA_REGISTRYINDEX, FOLLOWED_COROUTINE);
    lua_State *followed = lua_tothread(lua, -1);
    lua_pop(lua, 1);
    if (followed && lua_status(followed) == LUA_YIELD) return COROUTINE_SUSPENDED;
    bool is_active = followed && lua_status(followed) == LUA_OK && lua_getstack(followed, 0, &(lua_Debug){0});
    return is_active ? COROUTINE_ACTIVE : COROUTINE_ENDED;
}
