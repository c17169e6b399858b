#include "testing/lua/json_values.h"

#include "script/wrapper_keys.h"

#include <math.h>

enum { DEEPEST_TABLE = 4, MOST_VALUES = 1 << 16 };

typedef struct Reader {
    lua_State *lua;
    Region texts;
    int values_left;
} Reader;

static cJSON *read_top(Reader *reader, int depth);

static const char *read_text(Reader *reader, int index) {
    size_t length;
    const char *text = lua_tolstring(reader->lua, index, &length);
    return dialect_to_utf8(&reader->texts, text, &length);
}

static cJSON *read_number(double number) {
    return isnan(number) ? cJSON_CreateRaw("NaN") : cJSON_CreateNumber(number);
}

// Only string keys are read, which is all that options have.
static cJSON *read_table(Reader *reader, int depth) {
    lua_State *lua = reader->lua;
    cJSON *object = cJSON_CreateObject();
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? read_text(reader, -2) : NULL;
        if (key && key[0] == PRIVATE_KEY_MARK) continue;
        if (!key || --reader->values_left < 0) {
            lua_pop(lua, 2);
            cJSON_Delete(object);
            return cJSON_CreateRaw(key ? "table that is too large" : "list");
        }
        cJSON_AddItemToObject(object, key, read_top(reader, depth + 1));
    }
    return object;
}

static cJSON *read_top(Reader *reader, int depth) {
    lua_State *lua = reader->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNIL: return cJSON_CreateNull();
    case LUA_TBOOLEAN: return cJSON_CreateBool(lua_toboolean(lua, -1));
    case LUA_TNUMBER: return read_number(lua_tonumber(lua, -1));
    case LUA_TSTRING: return cJSON_CreateString(read_text(reader, -1));
    case LUA_TTABLE: return depth < DEEPEST_TABLE ? read_table(reader, depth) : cJSON_CreateRaw("table");
    default: return cJSON_CreateRaw(luaL_typename(lua, -1));
    }
}

cJSON *json_from_stack(lua_State *lua, int first) {
    Reader reader = {.lua = lua, .values_left = MOST_VALUES};
    cJSON *list = cJSON_CreateArray();
    for (int index = first, last = lua_gettop(lua); index <= last; index++) {
        lua_pushvalue(lua, index);
        cJSON_AddItemToArray(list, read_top(&reader, 0));
        lua_pop(lua, 1);
    }
    region_free(&reader.texts);
    return list;
}

static void push_list(lua_State *lua, const cJSON *list) {
    lua_newtable(lua);
    int length = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        json_push(lua, item);
        lua_rawseti(lua, -2, ++length);
    }
    dialect_adopt_list(lua);
}

static void push_object(lua_State *lua, const cJSON *object) {
    lua_newtable(lua);
    dialect_adopt_list(lua);
    for (const cJSON *item = object->child; item; item = item->next) {
        dialect_push_text(lua, item->string, strlen(item->string));
        json_push(lua, item);
        lua_settable(lua, -3); // its metatable keeps the order
    }
}

void json_push(lua_State *lua, const cJSON *json) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (cJSON_IsBool(json))
        lua_pushboolean(lua, cJSON_IsTrue(json));
    else if (cJSON_IsNumber(json))
        lua_pushnumber(lua, json->valuedouble);
    else if (cJSON_IsString(json))
        dialect_push_text(lua, json->valuestring, strlen(json->valuestring));
    else if (cJSON_IsArray(json))
        push_list(lua, json);
    else if (cJSON_IsObject(json))
        push_object(lua, json);
    else
        lua_pushnil(lua);
}
