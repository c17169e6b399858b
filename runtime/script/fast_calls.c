// The entry points of fast_paths.lua. They are called through the FFI, often from compiled traces, so nothing
// below them may touch Lua. Each returns the member's result as one number, or NaN to have the native
// `finish` deliver what does not fit in one: an error, a warning, nil or a list that is no colour.
#include "script/internal.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "script/arguments.h"

#include <math.h>

#define ALWAYS_INLINE __attribute__((always_inline)) inline

static bool is_short_ascii(Value text) {
    return text.length <= (int)sizeof((HostState *)0)->text &&
           utf8_is_ascii(text.string, (size_t)text.length);
}

static double encode_color(HostState *state, Value list) {
    if (list.length < 3 || list.length > (int)COUNT_OF(state->channels)) return NAN;
    for (int i = 0; i < list.length; i++) {
        if (list.items[i].type != VALUE_NUMBER || isnan(list.items[i].number)) return NAN;
        state->channels[i] = list.items[i].number;
    }
    return list.length;
}

static double encode_other(const Binding *binding, const ApiChoice *choice, Value result) {
    switch (result.type) {
    case VALUE_BOOLEAN: return choice->base == API_BOOLEAN ? (double)result.boolean : NAN;
    case VALUE_STRING:
        if (choice->base != API_STRING || !is_short_ascii(result)) return NAN;
        memcpy(binding->host->state.text, result.string, (size_t)result.length);
        return result.length;
    case VALUE_OBJECT: {
        bool is_expected = choice->base == API_OBJECT && choice->kind == result.kind;
        return is_expected && object_item(binding->host, result) ? handle_pack(result.handle) : NAN;
    }
    case VALUE_LIST:
        return choice->depth == 1 && choice->base == API_FLOAT ? encode_color(&binding->host->state, result)
                                                               : NAN;
    default: return NAN;
    }
}

static inline double encode(const Binding *binding, Value result) {
    const ApiType *declared = &binding->signature.result;
    if (declared->count == 0) return 0;
    const ApiChoice *choice = &declared->choices[0];
    if (result.type != VALUE_NUMBER) return encode_other(binding, choice, result);
    return choice->base >= API_NUMBER && choice->base <= API_INTEGER ? result.number : NAN;
}

// As binding_call, for arguments that are converted already.
static ALWAYS_INLINE Value call_converted(const Binding *binding, ApiCall *call, void *tombstone) {
    binding_fill_call(binding, call);
    bool (*is_gone)(const void *) = binding->owner->is_gone;
    bool lacks_object = binding->pool && (!call->self || (is_gone && is_gone(call->self)));
    return lacks_object ? binding_call(binding, call, tombstone) : binding_run(binding, call);
}

static ALWAYS_INLINE double run(const Binding *binding, ApiCall *call, double handle, void *tombstone,
                                Region mark) {
    ScriptHost *host = binding->host;
    Context *context = host->context;
    call->handle = handle_unpack(handle);
    call->error = &host->error;
    context->log.postponing = true;
    Value result = call_converted(binding, call, tombstone);
    context->log.postponing = false;
    bool has_news = error_is_set(&host->error) || arrlen(context->log.postponed) > 0;
    double encoded = has_news ? NAN : encode(binding, result);
    if (isnan(encoded)) {
        host->result = result;
        host->result_mark = mark;
    } else if (context->scratch.used != mark.used || context->scratch.newest != mark.newest) {
        region_rewind(&context->scratch, mark);
    }
    return encoded;
}

static inline void add_defaults(const ApiSignature *signature, ApiCall *call, int count) {
    call->count = count;
    for (int i = count; i < signature->count; i++) {
        const ApiParameter *parameter = &signature->parameters[i];
        Value fallback = parameter->fallback;
        if (fallback.type == VALUE_NUMBER)
            fallback.number = argument_number(parameter->type.choices[0].base, fallback.number);
        call->args[i] = fallback;
    }
}

static double call_plain(const Binding *binding, double handle, void *tombstone) {
    ApiCall call;
    add_defaults(&binding->signature, &call, 0);
    return run(binding, &call, handle, tombstone, binding->host->context->scratch);
}

static Value text_argument(Region *scratch, const char *text) {
    size_t length = strlen(text);
    text = dialect_to_utf8(scratch, text, &length);
    return (Value){.type = VALUE_STRING, .length = (int)length, .string = text};
}

// Deals the strings and the numbers out to the first `count` parameters, by their types.
static ALWAYS_INLINE double call_with(const Binding *binding, double handle, void *tombstone, int count,
                                      const char *const *strings, const double *numbers) {
    Region *scratch = &binding->host->context->scratch, mark = *scratch;
    ApiCall call;
    add_defaults(&binding->signature, &call, count);
    for (int i = 0; i < count; i++) {
        ApiBase base = binding->signature.parameters[i].type.choices[0].base;
        if (base == API_STRING)
            call.args[i] = text_argument(scratch, *strings++);
        else
            call.args[i] = base == API_BOOLEAN ? value_boolean(*numbers++ != 0)
                                               : value_number(argument_number(base, *numbers++));
    }
    return run(binding, &call, handle, tombstone, mark);
}

static double call_numbers(const Binding *binding, double handle, void *tombstone, int count, double a,
                           double b, double c, double d) {
    return call_with(binding, handle, tombstone, count, (const char *[]){""}, (double[]){a, b, c, d});
}

static double call_strings(const Binding *binding, double handle, void *tombstone, int count,
                           const char *first, const char *second, double a, double b, double c) {
    return call_with(binding, handle, tombstone, count, (const char *[]){first, second}, (double[]){a, b, c});
}

static double call_color(const Binding *binding, double handle, void *tombstone, int length, double r,
                         double g, double b, double a) {
    Value channels[] = {value_number(r), value_number(g), value_number(b), value_number(a)};
    for (int i = 0; i < length; i++) channels[i].number = argument_number(API_FLOAT, channels[i].number);
    ApiCall call;
    call.count = 1;
    call.args[0] = (Value){.type = VALUE_LIST, .length = length, .items = channels};
    return run(binding, &call, handle, tombstone, binding->host->context->scratch);
}

// An address fits in a double on every system that LuaJIT runs on.
static double item_at(ScriptHost *host, int kind, double handle) {
    return (double)(uintptr_t)object_item(host, value_object((ObjectKind)kind, handle_unpack(handle)));
}

typedef struct FastCalls {
    typeof(call_plain) *plain;
    typeof(call_numbers) *numbers;
    typeof(call_strings) *strings;
    typeof(call_color) *color;
    typeof(item_at) *item_at;
} FastCalls;

const FfiLayout fast_calls_layout[] = {
    FFI_FIELD(FastCalls, plain),
    FFI_FIELD(FastCalls, numbers),
    FFI_FIELD(FastCalls, strings),
    FFI_FIELD(FastCalls, color),
    FFI_FIELD(FastCalls, item_at),
    FFI_SIZE(FastCalls),
    {0},
};

const void *fast_calls(void) {
    static const FastCalls calls = {call_plain, call_numbers, call_strings, call_color, item_at};
    return &calls;
}
