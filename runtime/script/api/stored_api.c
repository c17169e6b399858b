// The globals that outlast a battle.
#include "script/api/declarations.h"

#include "battle/battle.h"
#include "files/saves.h"

static bool can_be_stored(Value value) {
    return value.type == VALUE_NIL || value.type == VALUE_BOOLEAN || value.type == VALUE_NUMBER ||
           value.type == VALUE_STRING;
}

// CYF only says so in its debugger when a value cannot be kept.
static Value set_stored(ApiCall *call, GlobalKind kind, const char *function) {
    const char *name = arg_string(call, 0);
    Value value = call->args[1];
    if (can_be_stored(value))
        saves_set_global(call->battle->saves, kind, name, value, &call->context->limits, call->error);
    else
        log_warn(&call->context->log, "%s: \"%s\" keeps its old value, because a %s cannot be stored",
                 function, name, value_type_name(value));
    return value_none();
}

static Value set_real(ApiCall *call) {
    return set_stored(call, GLOBAL_REAL, "SetRealGlobal");
}

static Value get_real(ApiCall *call) {
    return saves_global(call->battle->saves, GLOBAL_REAL, arg_string(call, 0));
}

static Value set_almighty(ApiCall *call) {
    return set_stored(call, GLOBAL_ALMIGHTY, "SetAlMightyGlobal");
}

static Value get_almighty(ApiCall *call) {
    return saves_global(call->battle->saves, GLOBAL_ALMIGHTY, arg_string(call, 0));
}

const ApiMember stored_globals[] = {
    API_METHOD("SetRealGlobal", "(name: id, value: any)", set_real,
               "Keeps a number, string or boolean, for every mod, until the program ends. Nil removes it."),
    API_METHOD("GetRealGlobal", "(name: id) -> any", get_real, "A value kept by SetRealGlobal, or nil."),
    API_METHOD("SetAlMightyGlobal", "(name: id, value: any)", set_almighty,
               "Saves a number, string or boolean on disk, for every mod. Nil removes it."),
    API_METHOD("GetAlMightyGlobal", "(name: id) -> any", get_almighty,
               "A value saved by SetAlMightyGlobal, or nil."),
    {0},
};
