// The one way from the engine to a mod's scripts. script/ implements it over Lua.
//
// Nothing here unwinds. A script's error is recorded in the Log, the call returns, and from then on no
// script runs: the engine finishes its frame and the battle ends. Values returned last until the frame ends.
#pragma once

#include "base/buffer.h"
#include "base/value.h"

typedef uint32_t ScriptId; // counts from 1 and is never reused; 0 is no script

#define ENCOUNTER_SCRIPT ((ScriptId)1)

typedef enum ScriptKind { SCRIPT_ENCOUNTER, SCRIPT_MONSTER, SCRIPT_WAVE } ScriptKind;

typedef struct Scripts Scripts;

struct Scripts {
    // Makes an environment that holds the API, for the file `name` in the kind's folder. Nothing runs yet.
    // Returns 0 if there is no such file, having failed the battle with the nearest existing name.
    ScriptId (*create)(Scripts *, ScriptKind kind, const char *name);
    // Runs the file's top level. False if it failed.
    bool (*run)(Scripts *, ScriptId);
    // Runs more Lua in it, as if that were the top level of `file`.
    bool (*run_source)(Scripts *, ScriptId, const char *file, const Buffer *source);
    // The engine is done with the script. It stays callable while a bullet or text that it made exists.
    void (*release)(Scripts *, ScriptId);

    // For messages, relative to the mod: "Lua/Monsters/moth.lua". Empty once the script is gone.
    const char *(*file)(Scripts *, ScriptId);

    Value (*get)(Scripts *, ScriptId, const char *variable);
    void (*set)(Scripts *, ScriptId, const char *variable, Value value);
    // Sets element `index`, from 1, of the table in a variable. Does nothing if it holds no table.
    void (*set_item)(Scripts *, ScriptId, const char *variable, int index, Value value);

    bool (*defines)(Scripts *, ScriptId, const char *function);
    // Calls a global function if the script defines it, and says whether it does.
    bool (*call)(Scripts *, ScriptId, const char *function, const Value *arguments, int count);
    // Likewise for a function assigned to an object, such as a bullet's OnHit. It receives the object.
    bool (*call_handler)(Scripts *, Value object, const char *handler);
};

static inline Value value_script(ScriptId script) {
    return value_object(OBJECT_SCRIPT, (Handle){.slot = script, .generation = script != 0});
}

// 0 unless the value is a script object.
static inline ScriptId value_as_script(Value value) {
    return value.type == VALUE_OBJECT && value.kind == OBJECT_SCRIPT ? value.handle.slot : 0;
}
