// The module "script.native": what the engine's Lua calls over the ordinary C API.
// script/state.lua annotates it.
#pragma once

#include "dialect/fields.h"
#include "script/internal.h"

// Its functions, each of which has the host as an upvalue.
extern const luaL_Reg native_calls[], native_declarations[], native_services[];

static inline ScriptHost *host_in(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}
