// A Dialect with one script, for running snippets. Its files are those that test_write has made.
#pragma once

#include "dialect/dialect.h"
#include "support/test.h"

typedef struct Sandbox {
    Context *context;
    Dialect *dialect;
    lua_State *lua;
    Error error;
    Buffer traceback, result;
} Sandbox;

// Takes a limit such as "work=100K", or NULL.
Sandbox *sandbox_open(DialectOptions options, const char *limit);
void sandbox_close(Sandbox *sandbox);

// Runs Lua of the engine's kind, which receives the script. The test fails if it does.
void sandbox_host(Sandbox *sandbox, const char *code);
// Runs bytes as the file "main.lua". Gives `tostring` of the first result, or "file:line: message".
const char *sandbox_run_bytes(Sandbox *sandbox, const char *bytes, size_t length);
const char *sandbox_run(Sandbox *sandbox, const char *source);

// A whole file of tests/dialect. The caller frees it.
char *read_fixture(const char *name);
