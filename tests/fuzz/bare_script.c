#include "fuzz/bare_script.h"

#include "fuzz/fuzz.h"

enum { SCRIPT_INDEX = 1, RUNNER_INDEX, MOST_WORK = 100000, MOST_MEMORY = 16 << 20 };

static const char setup[] =
    "local scripts, values = require 'dialect.scripts', require 'dialect.values'\n"
    "local next = require('dialect.tables').next\n"
    "local function no_file() return nil, 'no file' end\n"
    "scripts.host.find_file, scripts.host.find_module = no_file, no_file\n"
    "local function describe(value, depth)\n"
    "    if type(value) == 'cdata' or type(value) == 'userdata' or value == _G then return '\\255' end\n"
    "    if type(value) == 'string' then return value end\n"
    "    if type(value) == 'number' or type(value) == 'boolean' then return values.tostring(value) end\n"
    "    local parts = {type(value)}\n"
    "    if type(value) ~= 'table' or depth == 0 then return parts[1] end\n"
    "    for key, item in next, value do\n"
    "        parts[#parts + 1] = describe(key, 0) .. '=' .. describe(item, depth - 1)\n"
    "        if #parts > 100 then break end\n"
    "    end\n"
    "    return table.concat(parts, ' ')\n"
    "end\n"
    "local script = scripts.create()\n"
    "return script, function(source, ...)\n"
    "    local results = {scripts.load(script, source, 'main.lua')(...)}\n"
    "    for i = 1, table.maxn(results) do results[i] = describe(results[i], 2) end\n"
    "    return table.concat(results, '\\n')\n"
    "end\n";

BareScript bare_script_open(bool no_jit) {
    BareScript script = {.context = context_create(1)};
    script.context->limits.most[LIMIT_WORK] = MOST_WORK;
    script.context->limits.most[LIMIT_MEMORY] = MOST_MEMORY;
    script.dialect = dialect_create(script.context, (DialectOptions){.no_jit = no_jit});
    script.lua = dialect_lua(script.dialect);
    bool is_ready = luaL_loadbuffer(script.lua, setup, sizeof setup - 1, "=[engine] fuzz") == LUA_OK &&
                    lua_pcall(script.lua, 0, 2, 0) == LUA_OK;
    fuzz_require(is_ready, "%s", lua_tostring(script.lua, -1));
    return script;
}

void bare_script_close(BareScript *script) {
    dialect_destroy(script->dialect);
    context_destroy(script->context);
}

bool bare_script_run(BareScript *script, const char *source, size_t length, char *const *strings, int count,
                     Buffer *out) {
    lua_State *lua = script->lua;
    dialect_begin_frame(script->dialect);
    lua_pushvalue(lua, SCRIPT_INDEX);
    lua_pushvalue(lua, RUNNER_INDEX);
    lua_pushlstring(lua, source, length);
    for (int i = 0; i < count; i++) dialect_push_text(lua, strings[i], strlen(strings[i]));
    Error error = {0};
    if (!dialect_call(lua, 1 + count, 1, &error, NULL)) {
        buffer_add(out, error_text(&error).text);
        return !error.is_limit || !(strstr(error.message, "recursion") || strstr(error.message, "memory"));
    }
    const char *results = lua_tolstring(lua, -1, &length);
    fuzz_require(is_mod_string(results, length), "a script holds what it must not: %s", results);
    buffer_append(out, results, length);
    lua_pop(lua, 1);
    return true;
}
