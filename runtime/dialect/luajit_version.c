#include "dialect/luajit_version.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

// Every LuaJIT from 2017 to 2023 calls itself 2.1.0-beta3, so its age shows only in what it has. The 2017
// release, which crashes in some mods, has no string.buffer.
bool luajit_check_version(Error *error) {
    lua_State *lua = luaL_newstate();
    if (!lua) abort();
    luaL_openlibs(lua);
    bool is_new = luaL_dostring(lua, "assert(package.preload['string.buffer'])") == 0;
    lua_close(lua);
    return is_new ||
           error_set(error, "this system's LuaJIT is too old, and would crash in some mods. Use "
                            "Understudy's .tar.gz download, which brings its own, or install LuaJIT 2.1 from "
                            "March 2022 or later, as Debian 12 and Ubuntu 24.04 have");
}
