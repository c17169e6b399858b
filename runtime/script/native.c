// The functions that the engine's Lua calls over the ordinary C API. script/state.lua annotates them.
#include "script/internal.h"

#include "base/nearest.h"
#include "battle/battle.h"
#include "files/files.h"
#include "scene/scene.h"
#include "script/api/registry.h"

#include <stdio.h>

static ScriptHost *host_in(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

// Pushes a member's result, or raises its error. The receiver is at index 1.
static int deliver(ScriptHost *host, lua_State *lua, Value result, const Error *error, Region mark) {
    bool failed = error_is_set(error), has_result = !failed && result.type != VALUE_NONE;
    if (has_result) marshal_push(host, lua, result, 1);
    lifetimes_drop_unclaimed(host);
    region_rewind(&host->context->scratch, mark);
    return failed ? dialect_raise(lua, error) : has_result;
}

// Trailing nils count as not given, unless the declaration tells nil from the default.
static int count_arguments(const ApiSignature *signature, lua_State *lua) {
    int count = clamp_int(lua_gettop(lua) - 1, 0, signature->count);
    while (count > 0 && lua_isnil(lua, count + 1) &&
           !api_tells_nil_from_default(&signature->parameters[count - 1]))
        count--;
    return count;
}

static int call_member(lua_State *lua) {
    const Binding *binding = lua_touserdata(lua, lua_upvalueindex(1));
    ScriptHost *host = binding->host;
    Region mark = host->context->scratch;
    Error error;
    error_clear(&error);
    void *remains = NULL;
    ApiCall call = {.error = &error, .count = count_arguments(&binding->signature, lua)};
    call.handle = marshal_receiver(lua, 1, binding->pool ? &remains : NULL);
    for (int i = 0; i < call.count; i++) call.args[i] = marshal_read(host, lua, i + 2);
    if (host->options.on_use) host->options.on_use(binding->owner, binding->member);
    Value result = binding_call(binding, &call, remains);
    return deliver(host, lua, result, &error, mark);
}

static int finish(lua_State *lua) {
    ScriptHost *host = host_in(lua);
    Error error = host->error;
    error_clear(&host->error);
    log_catch_up(&host->context->log);
    return deliver(host, lua, host->result, &error, host->result_mark);
}

static void set_string(lua_State *lua, const char *key, const char *value) {
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_flag(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_integer(lua_State *lua, const char *key, int value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_pointer(lua_State *lua, const char *key, const void *value) {
    lua_pushlightuserdata(lua, (void *)value);
    lua_setfield(lua, -2, key);
}

static const char *shape_of(const ApiType *type) {
    static const char *const shapes[] = {
        [API_ANY] = "other",      [API_NUMBER] = "number",   [API_FLOAT] = "number",
        [API_INTEGER] = "number", [API_BOOLEAN] = "boolean", [API_STRING] = "string",
        [API_OBJECT] = "object",  [API_FUNCTION] = "other"};
    const ApiChoice *first = &type->choices[0];
    if (type->count == 0) return "none";
    if (first->depth == 0) return shapes[first->base];
    return first->depth == 1 && first->base == API_FLOAT ? "color" : "other";
}

// Files and matrices are neither hot nor cached, and a sprite's origin can only be found over the C API.
static bool may_be_fast(const Binding *binding) {
    const ApiChoice *result = &binding->signature.result.choices[0];
    bool makes_object = result->base == API_OBJECT;
    if (makes_object && (!api_class(result->kind)->pool || binding->host->battle->scene->records_origins))
        return false;
    return !binding->host->options.no_jit && !(binding->member->flags & API_REENTERS) &&
           !binding->owner->size;
}

static void push_shape(lua_State *lua, const Binding *binding) {
    const ApiSignature *signature = &binding->signature;
    lua_createtable(lua, signature->count, 4);
    set_pointer(lua, "binding", binding);
    set_string(lua, "result", shape_of(&signature->result));
    set_integer(lua, "result_kind", (int)signature->result.choices[0].kind);
    for (int i = 0; i < signature->count; i++) {
        const ApiParameter *parameter = &signature->parameters[i];
        lua_createtable(lua, 0, 3);
        set_string(lua, "type", shape_of(&parameter->type));
        set_flag(lua, "optional", parameter->has_default || parameter->type.allows_nil);
        set_flag(lua, "tells_nil", api_tells_nil_from_default(parameter));
        lua_rawseti(lua, -2, i + 1);
    }
}

// (declaration, sets) -> function, shape?
static int bind(lua_State *lua) {
    lua_getfield(lua, 1, "owner");
    lua_getfield(lua, 1, "member");
    Error error;
    Binding *binding = binding_create(host_in(lua), lua_touserdata(lua, -2), lua_touserdata(lua, -1),
                                      lua_toboolean(lua, 2), &error);
    if (!binding) return dialect_raise(lua, &error);
    lua_pushlightuserdata(lua, binding);
    lua_pushcclosure(lua, call_member, 1);
    if (!may_be_fast(binding)) return 1;
    push_shape(lua, binding);
    return 2;
}

static void push_declaration(lua_State *lua, const ApiClass *owner, const ApiMember *member) {
    static const char *const kinds[] = {[API_KIND_METHOD] = "method",
                                        [API_KIND_PROPERTY] = "property",
                                        [API_KIND_INDEXER] = "indexer",
                                        [API_KIND_HANDLER] = "handler",
                                        [API_KIND_CONSTANT] = "constant"};
    lua_createtable(lua, 0, 8);
    set_pointer(lua, "owner", owner);
    set_pointer(lua, "member", member);
    set_string(lua, "owner_name", owner->name);
    set_string(lua, "name", member->name);
    set_string(lua, "kind", kinds[member->kind]);
    set_flag(lua, "writable", member->set != NULL);
    set_flag(lua, "in_lua", member->flags & API_IN_LUA);
    set_flag(lua, "late", member->flags & API_AFTER_TOP_LEVEL);
    set_flag(lua, "yields", member->flags & API_YIELDS);
}

// (kind, name) -> declaration?
static int find_member(lua_State *lua) {
    const ApiClass *class = api_class((ObjectKind)lua_tointeger(lua, 1));
    const ApiMember *member = api_find(class, lua_tostring(lua, 2));
    if (member) push_declaration(lua, class, member);
    return member != NULL;
}

// (kind, name) -> string
static int suggest_member(lua_State *lua) {
    Nearest nearest = {.wanted = lua_tostring(lua, 2)};
    for (ApiCursor at = {.class = api_class((ObjectKind)lua_tointeger(lua, 1))}; api_next(&at);)
        if (at.member->kind != API_KIND_INDEXER) nearest_offer(&nearest, at.member->name);
    Error suggestion = {0};
    nearest_suggest(&nearest, &suggestion);
    lua_pushstring(lua, suggestion.message);
    return 1;
}

// (script kind, or nil for all scripts) -> declarations
static int list_globals(lua_State *lua) {
    const ApiClass *owner =
        lua_isnumber(lua, 1) ? api_script_globals((ScriptKind)lua_tointeger(lua, 1)) : api_common_globals();
    lua_newtable(lua);
    int count = 0;
    for (ApiCursor at = {.class = owner}; api_next(&at);) {
        bool is_given = at.member->kind == API_KIND_METHOD || at.member->kind == API_KIND_CONSTANT;
        if (!is_given || !api_is_in_profile(at.member->flags, host_in(lua)->context->profile)) continue;
        push_declaration(lua, owner, at.member);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

// (declaration), for members that are written in Lua
static int note_use(lua_State *lua) {
    lua_getfield(lua, 1, "owner");
    lua_getfield(lua, 1, "member");
    host_in(lua)->options.on_use(lua_touserdata(lua, -2), lua_touserdata(lua, -1));
    return 0;
}

typedef const File *FileFinder(Files *files, const char *name, Error *error);

static int read_source(lua_State *lua, FileFinder *find) {
    ScriptHost *host = host_in(lua);
    Region mark = host->context->scratch;
    Error error = {0};
    Buffer source = {0};
    const File *file = find(host->battle->files, marshal_read(host, lua, 1).string, &error);
    bool read = file && files_read(host->battle->files, file, &source, &error);
    region_rewind(&host->context->scratch, mark);
    if (read) lua_pushlstring(lua, buffer_text(&source), source.length);
    buffer_free(&source);
    if (error.is_limit) return dialect_raise(lua, &error);
    if (!read) lua_pushnil(lua);
    const char *second = read ? file->short_path : error.message;
    dialect_push_text(lua, second, strlen(second));
    return 2;
}

// (name) -> source, file | nil, message
static int find_module(lua_State *lua) {
    return read_source(lua, files_find_module);
}

static int find_file(lua_State *lua) {
    return read_source(lua, files_find_chunk);
}

static const char *get_string(lua_State *lua, const char *key) {
    lua_getfield(lua, 1, key);
    return lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "";
}

// (failure): ends the battle after this frame
static int fail(lua_State *lua) {
    Error error;
    lua_getfield(lua, 1, "line");
    int line = (int)lua_tointeger(lua, -1);
    error_at(&error, get_string(lua, "file"), line, "%s", get_string(lua, "message"));
    lua_getfield(lua, 1, "level");
    error.is_notice = lua_isnumber(lua, -1) && lua_tonumber(lua, -1) == 0;
    fail_with_traceback(&host_in(lua)->context->log, &error, get_string(lua, "traceback"));
    return 0;
}

// (message): warns, or under --strict raises
static int lenient(lua_State *lua) {
    Error error;
    bool is_forgiven = log_lenient(&host_in(lua)->context->log, &error, "%s", lua_tostring(lua, 1));
    return is_forgiven ? 0 : dialect_raise(lua, &error);
}

// (subject): raises the error that no pcall can catch
static int exceed_recursion(lua_State *lua) {
    Error error;
    limit_exceeded(&host_in(lua)->context->limits, LIMIT_RECURSION, lua_tostring(lua, 1), &error);
    return dialect_raise(lua, &error);
}

static void push_classes(const ScriptHost *host, lua_State *lua) {
    lua_createtable(lua, OBJECT_KIND_COUNT, 0);
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        const ApiClass *class = api_class(kind);
        lua_createtable(lua, 0, 3);
        set_string(lua, "name", class->name);
        set_string(lua, "class_name", class->class_name);
        set_flag(lua, "is_global",
                 api_is_global_object(class) && api_is_in_profile(class->flags, host->context->profile));
        lua_rawseti(lua, -2, (int)kind);
    }
}

void push_native_module(ScriptHost *host, lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"bind", bind},
        {"finish", finish},
        {"find_member", find_member},
        {"list_globals", list_globals},
        {"suggest_member", suggest_member},
        {"note_use", note_use},
        {"find_module", find_module},
        {"find_file", find_file},
        {"fail", fail},
        {"lenient", lenient},
        {"exceed_recursion", exceed_recursion},
        {0},
    };
    lua_newtable(lua);
    lua_pushlightuserdata(lua, host);
    luaL_setfuncs(lua, functions, 1);
    set_pointer(lua, "host", host);
    set_pointer(lua, "state", &host->state);
    set_pointer(lua, "fast_calls", fast_calls());
    set_pointer(lua, "arena_centre", &host->battle->scene->arena_centre);
    set_integer(lua, "most_depth", most_call_depth(host));
    set_flag(lua, "is_fast", !host->options.no_jit);
    set_flag(lua, "notes_uses", host->options.on_use != NULL);
    set_flag(lua, "predates_066", predates_066(host->context));
    set_flag(lua, "is_retro", is_retro(host->context));
    push_classes(host, lua);
    lua_setfield(lua, -2, "classes");
}
