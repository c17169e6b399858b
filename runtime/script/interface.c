// Context.scripts, over Lua.
#include "script/internal.h"

#include "base/quirks.h"
#include "battle/battle.h"
#include "dialect/encoding.h"
#include "files/files.h"
#include "files/hidden.h"

#include <stdio.h>

// Whatever the limit says, the C stack must hold this many calls through the engine.
enum { DEEPEST_SAFE_CALL = 180 };
enum { WORK_PER_SCRIPT = 1000 };
enum { VARIABLE_SLOTS = 3 };

int most_call_depth(const ScriptHost *host) {
    int64_t most = host->context->limits.most[LIMIT_RECURSION];
    return most < DEEPEST_SAFE_CALL ? (int)most : DEEPEST_SAFE_CALL;
}

// The running thread, with room for what one call pushes.
static lua_State *lua_of(const ScriptHost *host) {
    lua_State *lua = host->state.depth == 0 ? host->main_thread : dialect_lua(host->dialect);
    lua_checkstack(lua, 2 * LUA_MINSTACK);
    return lua;
}

// Pushes nothing if the script no longer exists.
static bool push_script(const ScriptHost *host, lua_State *lua, ScriptId script) {
    push_reference(host, lua, REFERENCE_SCRIPTS);
    lua_rawgeti(lua, -1, (int)script);
    lua_remove(lua, -2);
    if (lua_istable(lua, -1)) return true;
    lua_pop(lua, 1);
    return false;
}

// Pushes the table of all scripts' globals, and then this one's, which are nil if it no longer exists.
static bool push_globals(const ScriptHost *host, lua_State *lua, ScriptId script) {
    push_reference(host, lua, REFERENCE_GLOBALS);
    lua_rawgeti(lua, -1, (int)script);
    return lua_istable(lua, -1);
}

// Pushes VARIABLE_SLOTS values. The last is the variable.
static void push_variable(const ScriptHost *host, lua_State *lua, ScriptId script, const char *variable) {
    if (!push_globals(host, lua, script)) {
        lua_pushnil(lua);
        return;
    }
    dialect_push_text(lua, variable, strlen(variable));
    lua_rawget(lua, -2);
}

// The script itself holds this, so that a wave leaves nothing behind. NULL if it no longer exists.
static const File *source_of(const ScriptHost *host, ScriptId script) {
    lua_State *lua = lua_of(host);
    if (!push_script(host, lua, script)) return NULL;
    lua_getfield(lua, -1, "source");
    const File *file = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return file;
}

static const char *script_file(Scripts *scripts, ScriptId script) {
    const File *file = source_of((ScriptHost *)scripts, script);
    return file ? file->short_path : "";
}

void fail_with_traceback(ScriptHost *host, const Error *error, const char *traceback) {
    Log *log = &host->context->log;
    if (log->failed) return;
    log_fail(log, error);
    if (traceback[0]) {
        mem_free(log->traceback);
        log->traceback = mem_string(traceback);
    }
    const HostDebugger *debugger = host->options.debugger;
    if (debugger && !host->inspecting) debugger->on_failure(debugger->self);
}

static bool refuse_deep_call(ScriptHost *host, lua_State *lua, int arguments) {
    Error error;
    lua_pop(lua, arguments + 2);
    limit_exceeded(&host->context->limits, LIMIT_RECURSION, "the scripts", &error);
    log_fail(&host->context->log, &error);
    return false;
}

static void switch_to(ScriptHost *host, ScriptId script, int depth) {
    host->state.running = script;
    host->state.depth = depth;
    if (host->options.on_switch)
        host->options.on_switch(host->options.observer,
                                depth > 0 ? script_file(&host->scripts, script) : NULL);
}

// Calls the function below `arguments` values, in the script below that, and fails the battle if it raises.
static bool call_in_script(ScriptHost *host, lua_State *lua, ScriptId script, int arguments) {
    if (host->state.depth >= most_call_depth(host)) return refuse_deep_call(host, lua, arguments);
    ScriptId caller = host->state.running;
    int depth = host->state.depth;
    if (depth == 0) host->entry_step = host->steps;
    switch_to(host, script, depth + 1);
    Error error;
    Buffer traceback = {0};
    bool succeeded = dialect_call(lua, arguments, 0, &error, &traceback);
    switch_to(host, caller, depth);
    if (succeeded) return true;
    if (!error.file[0] && depth == 0)
        snprintf(error.file, sizeof error.file, "%s", script_file(&host->scripts, script));
    fail_with_traceback(host, &error, buffer_text(&traceback));
    buffer_free(&traceback);
    return false;
}

static const File *find_script(ScriptHost *host, ScriptKind kind, const char *name) {
    Error error = {0};
    const File *file = files_find_script(host->battle->files, kind, name, &error);
    if (file) return file;
    // Outside any script, the name came from one of the encounter's variables.
    if (host->state.depth == 0 && !error.file[0])
        error_at(&error, script_file(&host->scripts, ENCOUNTER_SCRIPT), 0, "%s", error.message);
    log_fail(&host->context->log, &error);
    return NULL;
}

static ScriptId create(Scripts *scripts, ScriptKind kind, const char *name) {
    ScriptHost *host = (ScriptHost *)scripts;
    const File *file = host->context->log.failed ? NULL : find_script(host, kind, name);
    if (!file) return 0;
    work_spend(host->context, WORK_PER_SCRIPT);
    ScriptId script = ++host->newest_script;
    lua_State *lua = lua_of(host);
    push_reference(host, lua, REFERENCE_CREATE);
    lua_pushinteger(lua, script);
    lua_pushinteger(lua, kind);
    dialect_push_text(lua, name, strlen(name));
    lua_pushlightuserdata(lua, (void *)file);
    dialect_push_text(lua, file->short_path, strlen(file->short_path));
    lua_call(lua, 5, 0);
    return script;
}

static bool run_source(Scripts *scripts, ScriptId script, const char *file, const Buffer *source) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    if (host->context->log.failed || !push_script(host, lua, script)) return false;
    push_reference(host, lua, REFERENCE_RUN);
    lua_pushlstring(lua, buffer_text(source), source->length);
    dialect_push_text(lua, file, strlen(file));
    return call_in_script(host, lua, script, 2) && !host->context->log.failed;
}

bool read_script(ScriptHost *host, const File *file, Buffer *source, Error *error) {
    Context *context = host->context;
    if (!files_read(host->battle->files, file, source, error)) return false;
    Error fault;
    if (!files_is_as_shipped(host->battle->files, file, &fault) ||
        !encoding_keeps_strings(source, file->short_path, &context->limits, &fault))
        log_warn(&context->log, "%s", error_text(&fault).text);
    return true;
}

static bool run(Scripts *scripts, ScriptId script) {
    ScriptHost *host = (ScriptHost *)scripts;
    const File *file = source_of(host, script);
    if (host->context->log.failed || !file) return false;
    Buffer source = {0};
    Error error;
    if (!read_script(host, file, &source, &error)) log_fail(&host->context->log, &error);
    bool has_run = run_source(scripts, script, file->short_path, &source);
    buffer_free(&source);
    return has_run;
}

static void release(Scripts *scripts, ScriptId script) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    push_reference(host, lua, REFERENCE_RELEASE);
    lua_pushinteger(lua, script);
    lua_call(lua, 1, 0);
}

static Value get(Scripts *scripts, ScriptId script, const char *variable) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    push_variable(host, lua, script, variable);
    Value value = marshal_read(host, lua, -1);
    lua_pop(lua, VARIABLE_SLOTS);
    return value;
}

// Stores into the table below the key on top of the stack, which the caller then tidies. Only a store that
// adds or clears a key needs the dialect's bookkeeping.
static void store(ScriptHost *host, lua_State *lua, Value value) {
    lua_pushvalue(lua, -1);
    lua_rawget(lua, -3);
    bool had_value = !lua_isnil(lua, -1);
    lua_pop(lua, 1);
    marshal_push(host, lua, value, 0);
    if (had_value && !lua_isnil(lua, -1)) {
        lua_rawset(lua, -3);
        return;
    }
    push_reference(host, lua, REFERENCE_SET);
    lua_insert(lua, -4);
    lua_call(lua, 3, 0);
}

static void set(Scripts *scripts, ScriptId script, const char *variable, Value value) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    int top = lua_gettop(lua);
    if (push_globals(host, lua, script)) {
        dialect_push_text(lua, variable, strlen(variable));
        store(host, lua, value);
    }
    lua_settop(lua, top);
}

static void set_item(Scripts *scripts, ScriptId script, const char *variable, int index, Value value) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    int top = lua_gettop(lua);
    push_variable(host, lua, script, variable);
    if (marshal_is_list(lua)) {
        lua_pushinteger(lua, index);
        store(host, lua, value);
    }
    lua_settop(lua, top);
}

static bool defines(Scripts *scripts, ScriptId script, const char *function) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    push_variable(host, lua, script, function);
    bool is_defined = !lua_isnil(lua, -1);
    lua_pop(lua, VARIABLE_SLOTS);
    return is_defined;
}

// A table may have __call. Anything else is an error, or under a quirk is ignored.
static bool check_callable(ScriptHost *host, lua_State *lua, ScriptId script, const char *function) {
    if (lua_isfunction(lua, -1) || lua_istable(lua, -1)) return true;
    if (has_quirk(host->context, QUIRK_NON_FUNCTIONS_IGNORED)) return false;
    Error error;
    error_at(&error, script_file(&host->scripts, script), 0, "%s should be a function, but is a %s", function,
             luaL_typename(lua, -1));
    log_fail(&host->context->log, &error);
    return false;
}

static bool call(Scripts *scripts, ScriptId script, const char *function, const Value *arguments, int count) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    push_variable(host, lua, script, function);
    bool is_defined = !lua_isnil(lua, -1);
    if (is_defined && !host->context->log.failed && check_callable(host, lua, script, function) &&
        push_script(host, lua, script)) {
        lua_pushvalue(lua, -2);
        int pushed = 0;
        for (; pushed < count && lua_checkstack(lua, LUA_MINSTACK); pushed++)
            marshal_push(host, lua, arguments[pushed], 0);
        call_in_script(host, lua, script, pushed);
    }
    lua_pop(lua, VARIABLE_SLOTS);
    return is_defined;
}

static bool call_handler(Scripts *scripts, Value object, const char *handler) {
    ScriptHost *host = (ScriptHost *)scripts;
    lua_State *lua = lua_of(host);
    if (object.type != VALUE_OBJECT) return false;
    push_reference(host, lua, REFERENCE_HANDLER);
    lua_pushinteger(lua, object.kind);
    lua_pushnumber(lua, handle_pack(object.handle));
    lua_pushstring(lua, handler);
    lua_call(lua, 3, 4); // the script, the function, the object and the script's id
    ScriptId script = (ScriptId)lua_tointeger(lua, -1);
    bool calls = script != 0 && !host->context->log.failed;
    lua_pop(lua, calls ? 1 : 4);
    if (calls) call_in_script(host, lua, script, 1);
    return script != 0;
}

Scripts scripts_interface(void) {
    return (Scripts){.create = create,
                     .run = run,
                     .run_source = run_source,
                     .release = release,
                     .file = script_file,
                     .get = get,
                     .set = set,
                     .set_item = set_item,
                     .defines = defines,
                     .call = call,
                     .call_handler = call_handler};
}
