// Where a debugged battle's scripts have got to. These are for a HostDebugger, and are quick.
#pragma once

#include "script/host.h"

// How many steps the debugger has been told of since the battle began. A battle that is run again takes the
// same steps, so this names a moment in it.
int64_t host_step_count(const ScriptHost *host);
// The same for all the steps of one call from the engine, such as Update.
int64_t host_entry_step(const ScriptHost *host);
// The count at the running coroutine's first step, or 0 outside any.
int64_t host_coroutine(const ScriptHost *host);
// How many of the mod's functions are in progress in that coroutine, in any script; but at most `most`.
int host_call_depth(ScriptHost *host, int most);
// The file of the innermost, or "".
const char *host_running_file(ScriptHost *host);

typedef enum CoroutineStatus { COROUTINE_ACTIVE, COROUTINE_SUSPENDED, COROUTINE_ENDED } CoroutineStatus;

// Picks the running coroutine as the one to ask about later.
void host_follow_coroutine(ScriptHost *host);
CoroutineStatus host_followed_coroutine(ScriptHost *host);
