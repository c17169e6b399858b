// What a call to the API counts as, against the limits. It follows from the declaration and the values
// alone, so that it is the same whichever way the call came. Modules add what only they can know.
#include "script/internal.h"

enum { WORK_PER_CALL = 8, WORK_PER_REENTRY = 40, WORK_PER_STRING = 4 };

static bool may_be_long(const ApiType *type) {
    for (const ApiChoice *choice = type->choices; choice < type->choices + type->count; choice++) {
        bool is_color = choice->depth == 1 && strcmp(choice->name, "color") == 0;
        if (choice->base == API_STRING || choice->base == API_ANY || (choice->depth > 0 && !is_color))
            return true;
    }
    return false;
}

// Reading a number, or giving numbers to a sprite or bullet, costs no more than the script's own turn. Lua
// may also do these without coming here.
int cost_of_member(const Binding *binding) {
    const ApiSignature *signature = &binding->signature;
    if (binding->member->flags & API_REENTERS) return WORK_PER_REENTRY;
    bool is_quick =
        binding->owner->is_quick || (binding->member->kind == API_KIND_PROPERTY && signature->count == 0);
    for (int i = 0; i < signature->count; i++) is_quick &= !may_be_long(&signature->parameters[i].type);
    return is_quick && !may_be_long(&signature->result) ? 0 : WORK_PER_CALL;
}

// The engine may keep a name until the battle ends, so counting objects bounds memory only if names are
// short.
static void check_name(ApiCall *call, Value name) {
    if (name.type == VALUE_STRING)
        limit_allows(&call->context->limits, LIMIT_NAME_BYTES, name.length, "a name", call->error);
    for (int i = 0; name.type == VALUE_LIST && i < name.length; i++) check_name(call, name.items[i]);
}

static int64_t cost_of_value(Value value) {
    if (value.type == VALUE_STRING) return WORK_PER_STRING + value.length / BYTES_PER_UNIT_OF_WORK;
    int64_t work = 0;
    for (int i = 0; value.type == VALUE_LIST && i < value.length; i++)
        work += 1 + cost_of_value(value.items[i]);
    return work;
}

void cost_charge(const Binding *binding, ApiCall *call, Value result) {
    int64_t work = binding->work + cost_of_value(result);
    bool takes_ids = binding->member->kind != API_KIND_PROPERTY;
    for (int i = 0; i < binding->signature.count; i++) {
        work += cost_of_value(call->args[i]);
        if (takes_ids && binding->signature.parameters[i].type.choices[0].is_id)
            check_name(call, call->args[i]);
    }
    if (binding->owner->weigh) work += binding->owner->weigh(call->self);
    work_charge(call->context, work, call->error);
}
