// What the files of script/ share.
#pragma once

#include "dialect/dialect.h"
#include "dialect/ffi_layout.h"
#include "files/files.h"
#include "script/api/signature.h"
#include "script/host.h"

// A declared member, made ready for one battle when a script first uses it.
typedef struct Binding {
    ScriptHost *host;
    const ApiClass *owner;
    const ApiMember *member;
    ApiFunction *function; // the getter, the setter or the method
    ApiSignature signature;
    Pool *pool;     // of the objects that it is called on, if they have one
    int work;       // that each call costs at least; 0 if it is too quick to count
    bool is_global; // its receiver is the script whose function it is
} Binding;

// Lua reads and writes this through the FFI; script/state.lua repeats the layout.
typedef struct HostState {
    ScriptId running;
    int depth;          // of calls through the engine
    int catching_depth; // that at which a mod's pcall is in progress; 0 for none
    char text[256];     // a short string that a fast call returned
    double channels[4]; // or a colour
} HostState;

// The Lua values that C keeps, as indices into ScriptHost.references. script/boot.lua supplies them.
typedef enum Reference {
    REFERENCE_SCRIPTS, // by id
    REFERENCE_GLOBALS, // of the scripts, by id
    REFERENCE_CACHES,  // of wrappers, by kind and slot
    REFERENCE_WRAP,
    REFERENCE_CREATE,
    REFERENCE_RUN,
    REFERENCE_RELEASE,
    REFERENCE_SET,
    REFERENCE_HANDLER,
    REFERENCE_SET_GLOBAL,
    REFERENCE_EVALUATE,
    REFERENCE_FORGET_BULLETS,
    REFERENCE_COUNT,
} Reference;

typedef enum Inspecting {
    INSPECTING_NOT,
    INSPECTING_FREELY,
    INSPECTING_READ_ONLY, // none of the mod's code may run, and no removed object may come back
} Inspecting;

struct ScriptHost {
    Scripts scripts; // first, so that a Scripts is its host
    HostState state;
    Battle *battle;
    Context *context;
    HostOptions options;
    Dialect *dialect;
    lua_State *main_thread;
    int references[REFERENCE_COUNT];
    Region region; // for bindings and names, which last as long as the host

    ScriptId newest_script;
    Pool owned[OBJECT_KIND_COUNT]; // for the classes that have a `size`
    Value unclaimed;               // the newest of those, until Lua holds it

    // For a debugger. Being in the battle's heap, these go back with a snapshot.
    int64_t steps;      // that it has been told of
    int64_t entry_step; // `steps` when the engine last called a script with none running
    int64_t coroutine;  // of the latest step; see host_coroutine
    Inspecting inspecting;

    // A fast call leaves these for native/ when it has more to say than one number.
    Error error;
    Value result;
    Region result_mark;
};

static inline ScriptHost *host_of(const Context *context) {
    return (ScriptHost *)context->scripts;
}

static inline void push_reference(const ScriptHost *host, lua_State *lua, Reference reference) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host->references[reference]);
}

// Lua holds a handle as one number.
enum { HANDLE_SLOTS = 1 << 24 };

static inline double handle_pack(Handle handle) {
    return (double)((int64_t)handle.generation * HANDLE_SLOTS + handle.slot);
}

static inline Handle handle_unpack(double packed) {
    uint64_t bits = (uint64_t)(int64_t)packed;
    return (Handle){(uint32_t)(bits % HANDLE_SLOTS), (uint32_t)(bits / HANDLE_SLOTS)};
}

// binding.c

// NULL, with the error set, if the declaration is malformed.
Binding *binding_create(ScriptHost *host, const ApiClass *owner, const ApiMember *member, bool sets,
                        Error *error);
// Converts call->args in place and runs the member on the object of call->handle. `tombstone` stands in for
// an object that has been collected.
Value binding_call(const Binding *binding, ApiCall *call, void *tombstone);
// NULL if the value is not an object with an item, or that has been collected.
void *object_item(ScriptHost *host, Value object);

// costs.c

// The work that each call costs at least.
int cost_of_member(const Binding *binding);
// Charges for a call that has been made. Past a limit it sets the call's error.
void cost_charge(const Binding *binding, ApiCall *call, Value result);

// The first and last steps of binding_call, which fast_calls.c takes millions of times.

static inline void binding_fill_call(const Binding *binding, ApiCall *call) {
    const ScriptHost *host = binding->host;
    call->battle = host->battle;
    call->context = host->context;
    call->script = binding->is_global ? call->handle.slot : host->state.running;
    call->self = binding->pool ? pool_get(binding->pool, call->handle) : NULL;
}

static inline Value binding_run(const Binding *binding, ApiCall *call) {
    Value result = binding->function(call);
    if (binding->work > 0) cost_charge(binding, call, result);
    return result;
}

// arguments.c

bool arguments_convert(const Binding *binding, ApiCall *call);

// marshal.c

// Strings and lists are copied into the context's scratch region.
Value marshal_read(ScriptHost *host, lua_State *lua, int index);
// Whether the value on top of the stack is a mod's table.
bool marshal_is_list(lua_State *lua);
// `maker` is the index of the script object that a new object keeps alive, or 0.
void marshal_push(ScriptHost *host, lua_State *lua, Value value, int maker);
// Of the object at `index`. `tombstone` is NULL until it has been collected.
Handle marshal_receiver(lua_State *lua, int index, void **tombstone);

// lifetimes.c

// Has the engine's pools report what they drop.
void lifetimes_begin(ScriptHost *host);
// Frees the objects that scripts owned. Call it once the Lua state is closed.
void lifetimes_end(ScriptHost *host);
// Has an object that api_new_object made freed along with the wrapper on top of the stack.
void lifetimes_add_finalizer(ScriptHost *host, lua_State *lua, Value object);
// Frees an object that a failed call made.
void lifetimes_drop_unclaimed(ScriptHost *host);

// interface.c

Scripts scripts_interface(void);
// Also warns if what will run is not what the author sees in the file.
bool read_script(ScriptHost *host, const File *file, Buffer *source, Error *error);
int most_call_depth(const ScriptHost *host);
// Ends the battle with an error that Lua has already placed.
void fail_with_traceback(ScriptHost *host, const Error *error, const char *traceback);

// tools/stepping.c

// For DialectOptions.
int stepping_before_statement(lua_State *lua);
void stepping_begin_frame(ScriptHost *host);

// native/ and fast_calls.c

// Pushes the table that is the module "script.native".
void push_native_module(ScriptHost *host, lua_State *lua);
// Of function pointers; script/state.lua repeats the layout.
const void *fast_calls(void);
extern const FfiLayout fast_calls_layout[];
