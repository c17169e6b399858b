#include "testing/lua/test_values.h"

#include "dialect/dialect.h"
#include "script/wrapper_keys.h"

enum { DEEPEST_TABLE = 4, MOST_VALUES = 1 << 16 };

Field record_field(Value record, int index) {
    const Value *pair = record.items + (ptrdiff_t)2 * index;
    return (Field){pair[0].string, pair[1]};
}

Value record_get(Value record, const char *name) {
    for (int i = 0; i < record_count(record); i++)
        if (strcmp(record_field(record, i).name, name) == 0) return record_field(record, i).value;
    return value_nil();
}

// The room doubles whenever the length reaches a power of two.
void list_add(Region *region, Value *list, Value item) {
    if ((list->length & (list->length - 1)) == 0) {
        Value *items = value_list(region, list->length ? 2 * list->length : 1).items;
        for (int i = 0; i < list->length; i++) items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->length++] = item;
}

void record_add(Region *region, Value *record, const char *name, Value value) {
    list_add(region, record, value_string(name));
    list_add(region, record, value);
}

typedef struct Reader {
    lua_State *lua;
    Region *region;
    int values_left;
} Reader;

static Value read_top(Reader *reader, int depth);

static const char *read_text(Reader *reader, int index) {
    size_t length;
    const char *text = lua_tolstring(reader->lua, index, &length);
    return dialect_to_utf8(reader->region, text, &length);
}

static Value read_list(Reader *reader, int depth) {
    Value list = {.type = VALUE_LIST};
    for (int i = 1; i <= (int)lua_objlen(reader->lua, -1); i++) {
        if (--reader->values_left < 0) return (Value){.type = VALUE_OTHER};
        lua_rawgeti(reader->lua, -1, i);
        list_add(reader->region, &list, read_top(reader, depth + 1));
        lua_pop(reader->lua, 1);
    }
    return list;
}

static Value read_table(Reader *reader, int depth) {
    lua_State *lua = reader->lua;
    Value record = value_record();
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? read_text(reader, -2) : NULL;
        if (key && key[0] == PRIVATE_KEY_MARK) continue;
        if (!key || --reader->values_left < 0) {
            lua_pop(lua, 2);
            return key ? (Value){.type = VALUE_OTHER} : read_list(reader, depth);
        }
        record_add(reader->region, &record, key, read_top(reader, depth + 1));
    }
    return record;
}

static Value read_top(Reader *reader, int depth) {
    lua_State *lua = reader->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNIL: return value_nil();
    case LUA_TBOOLEAN: return value_boolean(lua_toboolean(lua, -1));
    case LUA_TNUMBER: return value_number(lua_tonumber(lua, -1));
    case LUA_TSTRING: return value_string(read_text(reader, -1));
    case LUA_TFUNCTION: return (Value){.type = VALUE_FUNCTION};
    default: break;
    }
    return lua_istable(lua, -1) && depth < DEEPEST_TABLE ? read_table(reader, depth)
                                                         : (Value){.type = VALUE_OTHER};
}

Value test_values_read(lua_State *lua, int first, Region *region) {
    Reader reader = {lua, region, MOST_VALUES};
    Value list = value_list(region, lua_gettop(lua) - first + 1);
    for (int i = 0; i < list.length; i++) {
        lua_pushvalue(lua, first + i);
        list.items[i] = read_top(&reader, 0);
        lua_pop(lua, 1);
    }
    return list;
}

static void push_list(lua_State *lua, Value list) {
    lua_newtable(lua);
    for (int i = 0; i < list.length; i++) {
        test_value_push(lua, list.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    dialect_adopt_list(lua);
}

static void push_record(lua_State *lua, Value record) {
    push_list(lua, (Value){.type = VALUE_LIST});
    for (int i = 0; i < record.length; i++) {
        test_value_push(lua, record.items[i]);
        if (i % 2) lua_settable(lua, -3); // its metatable keeps the order
    }
}

void test_value_push(lua_State *lua, Value value) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    switch (value.type) {
    case VALUE_BOOLEAN: lua_pushboolean(lua, value.boolean); break;
    case VALUE_NUMBER: lua_pushnumber(lua, value.number); break;
    case VALUE_STRING: dialect_push_text(lua, value.string, (size_t)value.length); break;
    case VALUE_LIST: push_list(lua, value); break;
    case VALUE_RECORD: push_record(lua, value); break;
    default: lua_pushnil(lua);
    }
}
