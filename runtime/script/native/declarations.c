// Shows the API's declarations to Lua, which binds each when a script first uses it.
#include "script/native/native.h"

#include "base/nearest.h"
#include "script/api/registry.h"

static void push_declaration(lua_State *lua, const ApiClass *owner, const ApiMember *member) {
    static const char *const kinds[] = {[API_KIND_METHOD] = "method",
                                        [API_KIND_PROPERTY] = "property",
                                        [API_KIND_INDEXER] = "indexer",
                                        [API_KIND_HANDLER] = "handler",
                                        [API_KIND_CONSTANT] = "constant"};
    lua_createtable(lua, 0, 8);
    field_set_pointer(lua, "owner", owner);
    field_set_pointer(lua, "member", member);
    field_set_string(lua, "owner_name", owner->name);
    field_set_string(lua, "name", member->name);
    field_set_string(lua, "kind", kinds[member->kind]);
    field_set_flag(lua, "writable", member->set != NULL);
    field_set_flag(lua, "in_lua", member->flags & API_IN_LUA);
    field_set_flag(lua, "late", member->flags & API_AFTER_TOP_LEVEL);
    field_set_flag(lua, "yields", member->flags & API_YIELDS);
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

// (kind) -> the declarations of its properties
static int list_properties(lua_State *lua) {
    const ApiClass *class = api_class((ObjectKind)lua_tointeger(lua, 1));
    lua_newtable(lua);
    int count = 0;
    for (ApiCursor at = {.class = class}; api_next(&at);) {
        if (at.member->kind != API_KIND_PROPERTY) continue;
        push_declaration(lua, class, at.member);
        lua_rawseti(lua, -2, ++count);
    }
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

const luaL_Reg native_declarations[] = {
    {"find_member", find_member},
    {"suggest_member", suggest_member},
    {"list_properties", list_properties},
    {"list_globals", list_globals},
    {0},
};
