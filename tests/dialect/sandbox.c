#include "sandbox.h"

#include "support/fixtures.h"

#include <stdio.h>

enum { SCRIPT_INDEX = 1, RUNNER_INDEX };

static const char setup[] =
    "local scripts, values = require 'dialect.scripts', require 'dialect.values'\n"
    "local folder = ...\n"
    "jit.opt.start('hotloop=10', 'hotexit=4') -- so that short tests are compiled\n"
    "function scripts.host.find_file(name)\n"
    "    local file = io.open(folder .. '/' .. name, 'rb')\n"
    "    if not file then return nil, 'no file ' .. name end\n"
    "    return file:read('*a'), name, file:close()\n"
    "end\n"
    "function scripts.host.find_module(name) return scripts.host.find_file(name .. '.lua') end\n"
    "return scripts.create(), function(source)\n"
    "    return values.to_utf8(values.tostring((scripts.run(source, 'main.lua'))))\n"
    "end\n";

static void run_host(lua_State *lua, const char *code, int results) {
    if (luaL_loadbuffer(lua, code, strlen(code), "=[engine] test") == LUA_OK) {
        lua_insert(lua, -2);
        if (lua_pcall(lua, 1, results, 0) == LUA_OK) return;
    }
    fail_msg("%s", lua_tostring(lua, -1));
}

Sandbox *sandbox_open(DialectOptions options, const char *limit) {
    Sandbox *sandbox = NEW(Sandbox);
    sandbox->context = context_create(1);
    sandbox->context->clock.epoch = 1700000000.25;
    assert_true(!limit || limits_parse(&sandbox->context->limits, limit, NULL));
    sandbox->dialect = dialect_create(sandbox->context, options);
    sandbox->lua = dialect_lua(sandbox->dialect);
    Heap *heap = mem_use_heap(NULL); // the path lasts until the test ends
    const char *folder = test_path(".");
    mem_use_heap(heap);
    lua_pushstring(sandbox->lua, folder);
    run_host(sandbox->lua, setup, 2);
    return sandbox;
}

void sandbox_close(Sandbox *sandbox) {
    dialect_destroy(sandbox->dialect);
    context_destroy(sandbox->context);
    buffer_free(&sandbox->traceback);
    buffer_free(&sandbox->result);
    mem_free(sandbox);
}

void sandbox_host(Sandbox *sandbox, const char *code) {
    lua_pushvalue(sandbox->lua, SCRIPT_INDEX);
    run_host(sandbox->lua, code, 0);
}

const char *sandbox_run_bytes(Sandbox *sandbox, const char *bytes, size_t length) {
    lua_State *lua = sandbox->lua;
    error_clear(&sandbox->error);
    buffer_truncate(&sandbox->result, 0);
    buffer_truncate(&sandbox->traceback, 0);
    dialect_begin_frame(sandbox->dialect);
    lua_pushvalue(lua, SCRIPT_INDEX);
    lua_pushvalue(lua, RUNNER_INDEX);
    lua_pushlstring(lua, bytes, length);
    if (dialect_call(lua, 1, 1, &sandbox->error, &sandbox->traceback)) {
        buffer_add(&sandbox->result, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    } else {
        buffer_add(&sandbox->result, error_text(&sandbox->error).text);
    }
    assert_int_equal(lua_gettop(lua), RUNNER_INDEX);
    return buffer_text(&sandbox->result);
}

const char *sandbox_run(Sandbox *sandbox, const char *source) {
    return sandbox_run_bytes(sandbox, source, strlen(source));
}

char *read_fixture(const char *name) {
    Buffer text = read_project_file("tests/dialect/%s", name);
    return buffer_take(&text);
}
