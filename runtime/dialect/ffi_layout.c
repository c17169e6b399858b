#include "dialect/ffi_layout.h"

#include "dialect/dialect.h"

bool ffi_layout_matches(lua_State *lua, const FfiLayout *layout) {
    for (; layout->type; layout++) {
        dialect_require(lua, "ffi");
        lua_getfield(lua, -1, layout->field ? "offsetof" : "sizeof");
        lua_pushstring(lua, layout->type);
        lua_pushstring(lua, layout->field);
        bool matches = lua_pcall(lua, 2, 1, 0) == 0 && lua_isnumber(lua, -1) &&
                       (size_t)lua_tointeger(lua, -1) == layout->bytes;
        lua_pop(lua, 2);
        if (matches) continue;
        fprintf(stderr, "Lua's %s differs from C's in %s\n", layout->type,
                layout->field ? layout->field : "size");
        return false;
    }
    return true;
}
