// The entry points of fast_paths.lua. They are called through the FFI, often from compiled traces, so nothing
// below them may touch Lua. Each returns the member's result as one number, or NaN to have the native
// `finish` deliver what does not fit in one: an error, a warning, nil or a list that is no colour.
#include "script/internal.h"

#include "base/containers.h"
#include "base/utf8.h"

#include <math.h>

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

static double encode(const Binding *binding, Value result) {
    const ApiType *declared = &binding->signature.result;
    if (declared->count == 0) return 0;
    const ApiChoice *choice = &declared->choices[0];
    switch (result.type) {
    case VALUE_NUMBER: return choice->base >= API_NUMBER && choice->base <= API_INTEGER ? result.number : NAN;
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

static double run(const Binding *binding, ApiCall *call, double handle, void *tombstone, Region mark) {
    ScriptHost *host = binding->host;
    Context *context = host->context;
    call->handle = handle_unpack(handle);
    call->error = &host->error;
    context->log.postponing = true;
    Value result = binding_call(binding, call, tombstone);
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

static double call_plain(const Binding *binding, double handle, void *tombstone) {
    ApiCall call;
    call.count = 0;
    return run(binding, &call, handle, tombstone, binding->host->context->scratch);
}

static Value text_argument(Region *scratch, const char *text) {
    size_t length = strlen(text);
    text = dialect_to_utf8(scratch, text, &length);
    return (Value){.type = VALUE_STRING, .length = (int)length, .string = text};
}

// Deals the strings and the numbers out to the first `count` parameters, by their types.
static double call_with(const Binding *binding, double handle, void *tombstone, int count,
                        const char *const *strings, const double *numbers) {
    Region *scratch = &binding->host->context->scratch, mark = *scratch;
    ApiCall call;
    call.count = count;
    for (int i = 0; i < count; i++) {
        ApiBase base = binding->signature.parameters[i].type.choices[0].base;
        if (base == API_STRING)
            call.args[i] = text_argument(scratch, *strings++);
        else
            call.args[i] = base == API_BOOLEAN ? value_boolean(*numbers++ != 0) : value_number(*numbers++);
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
    ApiCall call;
    call.count = 1;
    call.args[0] = (Value){.type = VALUE_LIST, .length = length, .items = channels};
    return run(binding, &call, handle, tombstone, binding->host->context->scratch);
}

// An address fits in a double on every system that LuaJIT runs on.
static double bullet_at(ScriptHost *host, double handle) {
    return (double)(uintptr_t)object_item(host, value_object(OBJECT_BULLET, handle_unpack(handle)));
}

typedef struct FastCalls {
    typeof(call_plain) *plain;
    typeof(call_numbers) *numbers;
    typeof(call_strings) *strings;
    typeof(call_color) *color;
    typeof(bullet_at) *bullet_at;
} FastCalls;

const FfiLayout fast_calls_layout[] = {
    FFI_FIELD(FastCalls, plain),
    FFI_FIELD(FastCalls, numbers),
    FFI_FIELD(FastCalls, strings),
    FFI_FIELD(FastCalls, color),
    FFI_FIELD(FastCalls, bullet_at),
    FFI_SIZE(FastCalls),
    {0},
};

const void *fast_calls(void) {
    static const FastCalls calls = {call_plain, call_numbers, call_strings, call_color, bullet_at};
    return &calls;
}
