// Sets fields of the table on top of Lua's stack. Strings go in as they are; see dialect_push_text.
#pragma once

#include <lua.h>
#include <stdbool.h>

static inline void field_set_string(lua_State *lua, const char *key, const char *value) {
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

static inline void field_set_flag(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static inline void field_set_integer(lua_State *lua, const char *key, int value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static inline void field_set_pointer(lua_State *lua, const char *key, const void *value) {
    lua_pushlightuserdata(lua, (void *)value);
    lua_setfield(lua, -2, key);
}
