// Gathers the module's functions, with the facts about the battle that Lua reads once.
#include "script/native/native.h"

#include "base/quirks.h"
#include "battle/battle.h"
#include "scene/scene.h"
#include "script/api/registry.h"
#include "script/profile.h"

_Static_assert(NODE_GONE == 0 && offsetof(Sprite, node.offset) == 0 &&
                   offsetof(Sprite, scale) == offsetof(Sprite, image_size) + sizeof(Vec2) &&
                   offsetof(Sprite, color) == offsetof(Sprite, scale) + sizeof(Vec2) + sizeof(float),
               "sprites.lua repeats this layout");

static void push_classes(const ScriptHost *host, lua_State *lua) {
    lua_createtable(lua, OBJECT_KIND_COUNT, 0);
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        const ApiClass *class = api_class(kind);
        lua_createtable(lua, 0, 3);
        field_set_string(lua, "name", class->name);
        field_set_string(lua, "class_name", class->class_name);
        field_set_flag(lua, "is_global",
                       api_is_global_object(class) &&
                           api_is_in_profile(class->flags, host->context->profile));
        lua_rawseti(lua, -2, (int)kind);
    }
}

static void push_quirks(const ScriptHost *host, lua_State *lua) {
    lua_createtable(lua, 0, QUIRK_COUNT);
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++)
        field_set_flag(lua, quirks[quirk].name, has_quirk(host->context, quirk));
}

static void add_functions(ScriptHost *host, lua_State *lua, const luaL_Reg *functions) {
    lua_pushlightuserdata(lua, host);
    luaL_setfuncs(lua, functions, 1);
}

void push_native_module(ScriptHost *host, lua_State *lua) {
    lua_newtable(lua);
    add_functions(host, lua, native_calls);
    add_functions(host, lua, native_declarations);
    add_functions(host, lua, native_services);
    field_set_pointer(lua, "host", host);
    field_set_pointer(lua, "state", &host->state);
    field_set_pointer(lua, "fast_calls", fast_calls());
    field_set_pointer(lua, "arena_centre", &host->battle->scene->arena_centre);
    field_set_integer(lua, "sprite_life_at", offsetof(Sprite, node.life));
    field_set_integer(lua, "sprite_size_at", offsetof(Sprite, image_size));
    field_set_integer(lua, "most_depth", most_call_depth(host));
    field_set_flag(lua, "is_fast", !host->options.no_jit);
    field_set_flag(lua, "notes_uses", host->options.on_use != NULL);
    field_set_flag(lua, "hides_arena",
                   has_quirk(host->context, QUIRK_ARENA_ONLY_IN_WAVES) &&
                       profile_tests_for_arena(host->battle->files));
    push_quirks(host, lua);
    lua_setfield(lua, -2, "quirks");
    push_classes(host, lua);
    lua_setfield(lua, -2, "classes");
}
