// Writes scripts that use the API at random, from its declarations. A script is a list of steps, and each
// event, handler and [func] runs the next few of them, so they also run inside one another.
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "base/scripts.h"

void api_script_begin(Buffer *out, ScriptKind kind);
void api_script_add_step(Buffer *out, ScriptKind kind, Random *random);
// Defines most of the events.
void api_script_end(Buffer *out, ScriptKind kind, Random *random);
