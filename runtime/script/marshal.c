// Between Lua's values and the engine's. script/wrappers.lua describes an object's private fields.
#include "script/internal.h"

#include "script/api/registry.h"
#include "script/wrapper_keys.h"

// No declaration nests lists deeper, and a table may hold itself.
enum { DEEPEST_LIST = 3, MOST_VALUES = 1 << 24, MOST_NESTED_VALUES = 1 << 16 };
// A colour may come by a fast path, and must cost the same either way.
enum { LONGEST_FAST_LIST = 4 };

typedef struct Reader {
    ScriptHost *host;
    lua_State *lua;
    int nested_values_left;
} Reader;

static Value read_top(Reader *reader, int depth);

static void push_field(lua_State *lua, int index, const char *key) {
    lua_pushstring(lua, key);
    lua_rawget(lua, index < 0 ? index - 1 : index);
}

Handle marshal_receiver(lua_State *lua, int index, void **tombstone) {
    push_field(lua, index, WRAPPER_HANDLE);
    Handle handle = handle_unpack(lua_tonumber(lua, -1));
    lua_pop(lua, 1);
    if (!tombstone) return handle;
    push_field(lua, index, WRAPPER_TOMBSTONE);
    *tombstone = (void *)lua_topointer(lua, -1); // a bullet's is FFI data
    lua_pop(lua, 1);
    return handle;
}

static bool read_object(lua_State *lua, Value *object) {
    if (!lua_getmetatable(lua, -1)) return false;
    push_field(lua, -1, WRAPPER_KIND);
    bool is_object = lua_isnumber(lua, -1);
    ObjectKind kind = (ObjectKind)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    if (is_object) *object = value_object(kind, marshal_receiver(lua, -1, NULL));
    return is_object;
}

bool marshal_is_list(lua_State *lua) {
    return lua_istable(lua, -1) && !read_object(lua, &(Value){0});
}

static int count_elements(lua_State *lua, int most) {
    for (int count = 0; count < most; count++) {
        lua_rawgeti(lua, -1, count + 1);
        bool ends = lua_isnil(lua, -1);
        lua_pop(lua, 1);
        if (ends) return count;
    }
    return most;
}

static Value read_list(Reader *reader, int depth) {
    int most = depth > 0 ? reader->nested_values_left : MOST_VALUES;
    int length =
        depth < DEEPEST_LIST && lua_checkstack(reader->lua, 4) ? count_elements(reader->lua, most) : most;
    if (length == most) return (Value){.type = VALUE_OTHER};
    if (depth > 0) reader->nested_values_left -= length;
    if (length > LONGEST_FAST_LIST) work_spend(reader->host->context, length);
    Value list = value_list(&reader->host->context->scratch, length);
    for (int i = 0; i < length; i++) {
        lua_rawgeti(reader->lua, -1, i + 1);
        list.items[i] = read_top(reader, depth + 1);
        lua_pop(reader->lua, 1);
    }
    return list;
}

// A list may hold one long string any number of times, and each becomes a copy, which the engine may
// copy again.
static bool has_room_for(Context *context, size_t bytes) {
    Error error;
    enum { MOST_COPIES = 4 };
    int64_t total = MOST_COPIES * (int64_t)(region_size(&context->scratch) + bytes);
    if (limit_allows(&context->limits, LIMIT_MEMORY, total, "the text given to the engine", &error))
        return true;
    log_fail(&context->log, &error);
    return false;
}

// The copy outlasts whatever a script does to the original while the engine is still using it.
static Value read_string(Reader *reader) {
    Region *scratch = &reader->host->context->scratch;
    size_t length;
    const char *original = lua_tolstring(reader->lua, -1, &length);
    if (!has_room_for(reader->host->context, length)) return value_string("");
    const char *text = dialect_to_utf8(scratch, original, &length);
    if (text == original) text = region_substring(scratch, text, length);
    return (Value){.type = VALUE_STRING, .length = (int)length, .string = text};
}

static Value read_top(Reader *reader, int depth) {
    Value object;
    switch (lua_type(reader->lua, -1)) {
    case LUA_TNIL: return value_nil();
    case LUA_TBOOLEAN: return value_boolean(lua_toboolean(reader->lua, -1));
    case LUA_TNUMBER: return value_number(lua_tonumber(reader->lua, -1));
    case LUA_TSTRING: return read_string(reader);
    case LUA_TFUNCTION: return (Value){.type = VALUE_FUNCTION};
    case LUA_TTABLE: return read_object(reader->lua, &object) ? object : read_list(reader, depth);
    default: return (Value){.type = VALUE_OTHER};
    }
}

Value marshal_read(ScriptHost *host, lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    Value value = read_top(&(Reader){host, lua, MOST_NESTED_VALUES}, 0);
    lua_pop(lua, 1);
    return value;
}

static void push_object(ScriptHost *host, lua_State *lua, Value object, int maker) {
    const ApiClass *class = api_class(object.kind);
    push_reference(host, lua, REFERENCE_WRAP);
    lua_pushinteger(lua, object.kind);
    lua_pushnumber(lua, handle_pack(object.handle));
    lua_pushboolean(lua, class->size || (class->pool && !object_item(host, object)));
    if (maker) lua_pushvalue(lua, maker);
    lua_call(lua, maker ? 4 : 3, 1);
    if (class->size) lifetimes_add_finalizer(host, lua, object);
}

static void push_list(ScriptHost *host, lua_State *lua, Value list) {
    luaL_checkstack(lua, LUA_MINSTACK, "lists nested too deeply");
    lua_createtable(lua, list.length, 0);
    for (int i = 0; i < list.length; i++) {
        marshal_push(host, lua, list.items[i], 0);
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            break;
        }
        lua_rawseti(lua, -2, i + 1);
    }
    dialect_adopt_list(lua);
}

void marshal_push(ScriptHost *host, lua_State *lua, Value value, int maker) {
    switch (value.type) {
    case VALUE_BOOLEAN: lua_pushboolean(lua, value.boolean); break;
    case VALUE_NUMBER: lua_pushnumber(lua, value.number); break;
    case VALUE_STRING: dialect_push_text(lua, value.string, (size_t)value.length); break;
    case VALUE_LIST: push_list(host, lua, value); break;
    case VALUE_OBJECT: push_object(host, lua, value, maker); break;
    default: lua_pushnil(lua); break;
    }
}
