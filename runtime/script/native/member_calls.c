// Binds a member to a Lua function, and carries its calls.
#include "script/native/native.h"

#include "battle/battle.h"
#include "scene/scene.h"
#include "script/api/registry.h"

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
    void *tombstone = NULL;
    ApiCall call = {.error = &error, .count = count_arguments(&binding->signature, lua)};
    call.handle = marshal_receiver(lua, 1, binding->pool ? &tombstone : NULL);
    for (int i = 0; i < call.count; i++) call.args[i] = marshal_read(host, lua, i + 2);
    if (host->options.on_use) host->options.on_use(binding->owner, binding->member);
    Value result = binding_call(binding, &call, tombstone);
    return deliver(host, lua, result, &error, mark);
}

static int finish(lua_State *lua) {
    ScriptHost *host = host_in(lua);
    Error error = host->error;
    error_clear(&host->error);
    log_catch_up(&host->context->log);
    return deliver(host, lua, host->result, &error, host->result_mark);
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

// Files and matrices are neither hot nor cached, and a sprite's call site can only be found over the C API.
static bool may_be_fast(const Binding *binding) {
    const ApiChoice *result = &binding->signature.result.choices[0];
    bool makes_object = result->base == API_OBJECT;
    if (makes_object && (!api_class(result->kind)->pool || binding->host->battle->scene->records_call_sites))
        return false;
    return !binding->host->options.no_jit && !(binding->member->flags & API_REENTERS) &&
           !binding->owner->size;
}

static void push_shape(lua_State *lua, const Binding *binding) {
    const ApiSignature *signature = &binding->signature;
    lua_createtable(lua, signature->count, 4);
    field_set_pointer(lua, "binding", binding);
    field_set_string(lua, "result", shape_of(&signature->result));
    field_set_integer(lua, "result_kind", (int)signature->result.choices[0].kind);
    for (int i = 0; i < signature->count; i++) {
        const ApiParameter *parameter = &signature->parameters[i];
        lua_createtable(lua, 0, 3);
        field_set_string(lua, "type", shape_of(&parameter->type));
        field_set_flag(lua, "optional", parameter->has_default || parameter->type.allows_nil);
        field_set_flag(lua, "tells_nil", api_tells_nil_from_default(parameter));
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

// (declaration), for members that are written in Lua
static int note_use(lua_State *lua) {
    lua_getfield(lua, 1, "owner");
    lua_getfield(lua, 1, "member");
    host_in(lua)->options.on_use(lua_touserdata(lua, -2), lua_touserdata(lua, -1));
    return 0;
}

const luaL_Reg native_calls[] = {
    {"bind", bind},
    {"finish", finish},
    {"note_use", note_use},
    {0},
};
