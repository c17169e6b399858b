// Runs a declared member, whichever way the call came.
#include "script/internal.h"

#include "script/api/registry.h"

static bool is_class_of_objects(const ApiClass *owner, ObjectKind *kind) {
    for (*kind = 0; *kind < OBJECT_KIND_COUNT; ++*kind)
        if (api_class(*kind) == owner) return true;
    return false;
}

static Pool *pool_of(ScriptHost *host, ObjectKind kind) {
    const ApiClass *class = api_class(kind);
    if (class->pool) return class->pool(host->battle);
    return class->size ? &host->owned[kind] : NULL;
}

// A getter takes all that its setter does but the new value.
static void fit_signature(ApiSignature *signature, const ApiMember *member, bool sets) {
    if (member->kind == API_KIND_METHOD) return;
    if (sets)
        signature->result = (ApiType){0};
    else
        signature->count--;
}

Binding *binding_create(ScriptHost *host, const ApiClass *owner, const ApiMember *member, bool sets,
                        Error *error) {
    Binding *binding = region_alloc(&host->region, sizeof *binding);
    if (!api_parse_signature(member, &host->region, &binding->signature, error)) return NULL;
    fit_signature(&binding->signature, member, sets);
    ObjectKind kind;
    bool is_member = is_class_of_objects(owner, &kind);
    binding->host = host;
    binding->owner = owner;
    binding->member = member;
    binding->function = sets ? member->set : member->get;
    binding->pool = is_member ? pool_of(host, kind) : NULL;
    binding->is_global = !is_member || kind == OBJECT_SCRIPT;
    binding->work = cost_of_member(binding);
    return binding;
}

static bool find_receiver(const Binding *binding, ApiCall *call, void *tombstone) {
    const ApiClass *class = binding->owner;
    if (!call->self)
        call->self = tombstone ? tombstone : region_alloc(&call->context->scratch, binding->pool->item_size);
    if (binding->member->flags & API_OUTLIVES || !class->is_gone || !class->is_gone(call->self)) return true;
    error_set(call->error, "%s.%s cannot be used: this %s has been removed", class->name,
              binding->member->name, class->name);
    return class->revive && binding->host->inspecting != INSPECTING_READ_ONLY && class->revive(call);
}

Value binding_call(const Binding *binding, ApiCall *call, void *tombstone) {
    binding_fill_call(binding, call);
    if (binding->pool && !find_receiver(binding, call, tombstone)) return value_none();
    return arguments_convert(binding, call) ? binding_run(binding, call) : value_none();
}

void *object_item(ScriptHost *host, Value object) {
    Pool *pool = object.type == VALUE_OBJECT ? pool_of(host, object.kind) : NULL;
    return pool ? pool_get(pool, object.handle) : NULL;
}

bool api_forgive(ApiCall *call) {
    const HostState *state = &host_of(call->context)->state;
    if (call->error->is_limit || state->catching_depth == state->depth) return false;
    Error refusal = *call->error;
    error_clear(call->error);
    return log_lenient(&call->context->log, call->error, "%s", refusal.message);
}

void *api_item(ApiCall *call, Value object) {
    void *item = object_item(host_of(call->context), object);
    return item && api_class(object.kind)->is_gone && api_class(object.kind)->is_gone(item) ? NULL : item;
}
