// A Dialect with one script and no battle, under limits low enough to end any run quickly.
#pragma once

#include "dialect/dialect.h"

typedef struct BareScript {
    Context *context;
    Dialect *dialect;
    lua_State *lua;
} BareScript;

BareScript bare_script_open(bool no_jit);
void bare_script_close(BareScript *script);

// Runs a file's bytes with these strings as `...`, and adds its results or its error to `out`. Aborts if a
// result is or holds something that no mod may have. False if it ran out of stack or memory, at a point that
// may vary.
bool bare_script_run(BareScript *script, const char *source, size_t length, char *const *strings, int count,
                     Buffer *out);
