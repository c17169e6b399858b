// The string functions that work a unit at a time, and conversions between a mod's strings and the engine's.
#include "base/geometry.h"
#include "base/utf8.h"
#include "dialect/numbers.h"
#include "dialect/state.h"
#include "dialect/units.h"

// Looking a unit up in Unicode's tables is slower than copying it.
enum { BYTES_MAPPED_PER_UNIT_OF_WORK = 4 };

Buffer *clear_scratch(lua_State *lua) {
    Buffer *text = &dialect_of(lua)->text;
    buffer_truncate(text, 0);
    return text;
}

int push_scratch(lua_State *lua) {
    const Buffer *text = &dialect_of(lua)->text;
    lua_pushlstring(lua, buffer_text(text), text->length);
    return 1;
}

void dialect_push_text(lua_State *lua, const char *text, size_t length) {
    if (utf8_is_ascii(text, length)) {
        lua_pushlstring(lua, text, length);
        return;
    }
    units_add_utf8(clear_scratch(lua), text, length);
    push_scratch(lua);
}

const char *check_text(lua_State *lua, int argument, int *length) {
    if (lua_type(lua, argument) == LUA_TNUMBER) {
        char text[NUMBER_TEXT_SIZE];
        lua_pushlstring(lua, text, (size_t)dialect_number_text(lua_tonumber(lua, argument), text));
        lua_replace(lua, argument);
    }
    size_t size;
    const char *text = luaL_checklstring(lua, argument, &size);
    *length = (int)size;
    return text;
}

// The first argument, charged for as if all of it will be read.
static const char *check_subject(lua_State *lua, int *length) {
    const char *text = check_text(lua, 1, length);
    budget_charge(lua, 1 + *length / BYTES_MAPPED_PER_UNIT_OF_WORK);
    return text;
}

static int map_units(lua_State *lua, uint32_t (*map)(uint32_t)) {
    int length;
    const char *text = check_subject(lua, &length);
    Buffer *out = clear_scratch(lua);
    for (const char *end = text + length; text < end;) units_add(out, map(unit_next(&text)));
    return push_scratch(lua);
}

static int upper(lua_State *lua) {
    return map_units(lua, unit_upper);
}

static int lower(lua_State *lua) {
    return map_units(lua, unit_lower);
}

static int reverse(lua_State *lua) {
    int length;
    const char *text = check_subject(lua, &length);
    Buffer *out = clear_scratch(lua);
    for (const char *end = text + length, *unit; end > text; end = unit) {
        unit = unit_before(end);
        buffer_append(out, unit, (size_t)(end - unit));
    }
    return push_scratch(lua);
}

// Takes units as numbers.
static int from_units(lua_State *lua) {
    Buffer *out = clear_scratch(lua);
    budget_charge(lua, lua_gettop(lua));
    for (int i = 1; i <= lua_gettop(lua); i++)
        units_add(out, (uint16_t)truncate_to_int(luaL_checknumber(lua, i)));
    return push_scratch(lua);
}

// Returns each unit of a string as a number; those from the second argument up become a question mark.
static int to_units(lua_State *lua) {
    int length, count = 0;
    const char *text = check_subject(lua, &length);
    uint32_t first_lost = (uint32_t)lua_tointeger(lua, 2);
    luaL_checkstack(lua, units_count(text, length), "string slice too long");
    for (const char *end = text + length; text < end; count++) {
        uint32_t unit = unit_next(&text);
        lua_pushinteger(lua, unit < first_lost ? unit : '?');
    }
    return count;
}

static int to_utf8(lua_State *lua) {
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    Region *region = &dialect_of(lua)->context->scratch, mark = *region;
    text = dialect_to_utf8(region, text, &length);
    lua_pushlstring(lua, text, length);
    region_rewind(region, mark);
    return 1;
}

static int from_utf8(lua_State *lua) {
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    dialect_push_text(lua, text, length);
    return 1;
}

static int parse_number(lua_State *lua) {
    int length;
    const char *text = check_subject(lua, &length);
    double number;
    if (!number_parse(text, (size_t)length, &number)) return 0;
    lua_pushnumber(lua, number);
    return 1;
}

const luaL_Reg string_functions[] = {
    {"upper", upper},
    {"lower", lower},
    {"reverse", reverse},
    {"from_units", from_units},
    {"to_units", to_units},
    {"to_utf8", to_utf8},
    {"from_utf8", from_utf8},
    {"parse_number", parse_number},
    {0},
};
