#include "script/tools/completion.h"

#include "base/containers.h"
#include "base/words.h"
#include "script/api/registry.h"
#include "script/internal.h"
#include "script/wrapper_keys.h"

#include <ctype.h>

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static const char *skip_back(const char *line, const char *end, const char *bytes) {
    while (end > line && strchr(bytes, end[-1])) end--;
    return end;
}

// Where the chain of names and numbers that ends at `end` begins: the "a.b[1]." of "f(t[a.b[1].".
static const char *chain_start(const char *line, const char *end) {
    for (;;) {
        end = skip_back(line, end, NAME_BYTES);
        const char *digits = end > line && end[-1] == ']' ? skip_back(line, end - 1, "0123456789") : line;
        bool is_joined = end > line && strchr(".:", end[-1]) && (end - 1 == line || end[-2] != '.');
        if (digits > line && digits[-1] == '[')
            end = digits - 1;
        else if (is_joined)
            end--;
        else
            return end;
    }
}

// These replace the value on top of the stack, with nil where it has no such part.

static void enter(lua_State *lua) {
    if (lua_istable(lua, -2)) {
        lua_rawget(lua, -2);
    } else {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
    lua_remove(lua, -2);
}

static void enter_field(lua_State *lua, const char *name, size_t length) {
    lua_pushlstring(lua, name, length);
    enter(lua);
}

static void enter_chain(lua_State *lua, const char *at, const char *end) {
    while ((at += strspn(at, ".:[]")) < end) {
        size_t length = strspn(at, NAME_BYTES);
        if (isdigit((unsigned char)*at))
            lua_pushnumber(lua, strtod(at, NULL));
        else
            lua_pushlstring(lua, at, length);
        enter(lua);
        at += length;
    }
}

static void offer(char ***names, const char *prefix, const char *name) {
    bool is_name = name[0] && !isdigit((unsigned char)name[0]) && !name[strspn(name, NAME_BYTES)];
    if (is_name && starts_with(name, prefix)) arrput(*names, mem_string(name));
}

// The engine's private keys are not names, and so stay out.
static void offer_keys(lua_State *lua, const char *prefix, char ***names) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING) offer(names, prefix, lua_tostring(lua, -2));
}

static void offer_members(lua_State *lua, const char *prefix, char ***names) {
    if (!lua_getmetatable(lua, -1)) return;
    enter_field(lua, WRAPPER_KIND, strlen(WRAPPER_KIND));
    if (lua_isnumber(lua, -1))
        for (ApiCursor at = {.class = api_class((ObjectKind)lua_tointeger(lua, -1))}; api_next(&at);)
            offer(names, prefix, at.member->name);
    lua_pop(lua, 1);
}

// Replaces the script on top of the stack with a table of its globals and its file's locals.
static void enter_variables(lua_State *lua) {
    if (!lua_istable(lua, -1)) return;
    dialect_require(lua, "script.tools.console");
    enter_field(lua, "variables", strlen("variables"));
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
}

char **host_complete(ScriptHost *host, ScriptId script, const char *line, size_t *typed) {
    const char *prefix = skip_back(line, line + strlen(line), NAME_BYTES);
    lua_State *lua = dialect_lua(host->dialect);
    push_reference(host, lua, REFERENCE_SCRIPTS);
    lua_pushinteger(lua, script);
    enter(lua);
    enter_variables(lua);
    enter_chain(lua, chain_start(line, prefix), prefix);
    char **names = NULL;
    if (lua_istable(lua, -1)) {
        offer_keys(lua, prefix, &names);
        offer_members(lua, prefix, &names);
    }
    lua_pop(lua, 1);
    arrsort(names, strings_compare);
    *typed = strlen(prefix);
    return names;
}
