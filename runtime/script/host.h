// Runs one battle's scripts. It implements Context.scripts, and gives each script the API that api/ declares.
//
// A member is reached in one of three ways, which behave alike:
//   - native/, over Lua's C API, serves every member and every kind of argument;
//   - fast_paths.lua generates an FFI call, which traces can run through, for each with a simple signature;
//   - bullets.lua reads and writes a bullet's place directly.
#pragma once

#include "script/api/api.h"

typedef struct ScriptHost ScriptHost;
typedef struct DialectCache DialectCache;

// Both are called with the battle's heap in use, and may use tools/inspection.h.
typedef struct HostDebugger {
    // Before each line that a script runs, and with 0 as each frame begins. False ends the script, as a limit
    // does.
    bool (*on_step)(void *self, int line);
    // When a script's error has failed the battle, before anything else runs.
    void (*on_failure)(void *self);
    void *self;
} HostDebugger;

typedef struct HostOptions {
    bool no_jit; // which also leaves out the fast paths
    bool coverage;
    DialectCache *cache; // optional: compiled scripts, shared by battles

    // Optional, with `no_jit`: hears of every use of a member.
    void (*on_use)(const ApiClass *owner, const ApiMember *member);
    // Optional: hears which script's file the engine calls or returns to; NULL when none runs any more.
    void (*on_switch)(void *observer, const char *file);
    void *observer;
    const HostDebugger *debugger; // optional, with `no_jit`
} HostOptions;

// Sets the context's `scripts`, and its log's way of locating.
NEVER_NULL ScriptHost *host_create(Battle *battle, const HostOptions *options);
// Before the battle is destroyed. NULL is ignored.
void host_destroy(ScriptHost *host);

// Renews the scripts' budget of work.
void host_begin_frame(ScriptHost *host);
// Copies each RealGlobal over the battle's global of the same name.
void host_copy_real_globals(ScriptHost *host);

// Runs an expression or statements in a script, as if at the end of its file. Adds the results, or the error,
// to `reply` unless that is NULL. Only passing a limit ends the battle.
bool host_evaluate(ScriptHost *host, ScriptId script, const char *source, Buffer *reply);

struct Dialect *host_dialect(const ScriptHost *host);
