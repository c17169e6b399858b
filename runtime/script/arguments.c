// Converts a script's arguments to what a declaration asks for, by MoonSharp's rules.
#include "script/internal.h"

#include "script/api/registry.h"
#include "script/arguments.h"

static const char *as_text(Value value, Region *scratch) {
    switch (value.type) {
    case VALUE_BOOLEAN: return value.boolean ? "True" : "False";
    case VALUE_OBJECT: return api_class(value.kind)->class_name;
    case VALUE_NUMBER: {
        char *text = region_alloc(scratch, NUMBER_TEXT_SIZE);
        dialect_number_text(value.number, text);
        return text;
    }
    default: return NULL;
    }
}

static bool becomes_text(Value value) {
    return value.type == VALUE_BOOLEAN || value.type == VALUE_NUMBER || value.type == VALUE_OBJECT;
}

static bool fits(const ApiChoice *choice, int depth, Value value, bool exactly) {
    if (depth > 0) {
        for (int i = 0; value.type == VALUE_LIST && i < value.length; i++)
            if (!fits(choice, depth - 1, value.items[i], exactly)) return false;
        return value.type == VALUE_LIST;
    }
    switch (choice->base) {
    case API_ANY: return true;
    case API_BOOLEAN: return value.type == VALUE_BOOLEAN;
    case API_STRING: return value.type == VALUE_STRING || (!exactly && becomes_text(value));
    case API_OBJECT: return value.type == VALUE_OBJECT && value.kind == choice->kind;
    case API_FUNCTION: return value.type == VALUE_FUNCTION;
    default: return value.type == VALUE_NUMBER;
    }
}

static void convert(const ApiChoice *choice, int depth, Value *value, Region *scratch) {
    if (depth > 0)
        for (int i = 0; i < value->length; i++) convert(choice, depth - 1, &value->items[i], scratch);
    else if (choice->base == API_FLOAT || choice->base == API_INTEGER)
        value->number = argument_number(choice->base, value->number);
    else if (choice->base == API_STRING && value->type != VALUE_STRING)
        *value = value_string(as_text(*value, scratch));
}

static const ApiChoice *choose(const ApiType *type, Value value) {
    for (int exactly = 1; exactly >= 0; exactly--)
        for (const ApiChoice *choice = type->choices; choice < type->choices + type->count; choice++)
            if (fits(choice, choice->depth, value, exactly)) return choice;
    return NULL;
}

static void describe_value(Value value, const ApiType *wanted, Buffer *out) {
    const ApiChoice *last = &wanted->choices[wanted->count - 1];
    for (int i = 0; value.type == VALUE_LIST && last->depth > 0 && i < value.length; i++) {
        if (fits(last, last->depth - 1, value.items[i], false)) continue;
        buffer_format(out, "a list whose element %d is a %s", i + 1, value_type_name(value.items[i]));
        return;
    }
    if (value.type == VALUE_OBJECT)
        buffer_format(out, "the userdata %s", api_class(value.kind)->class_name);
    else
        buffer_format(out, "%s%s", value.type == VALUE_NIL ? "" : "a ", value_type_name(value));
}

static bool refuse(const Binding *binding, int index, ApiCall *call) {
    const ApiParameter *parameter = &binding->signature.parameters[index];
    Buffer text = {0};
    if (!binding->is_global) buffer_format(&text, "%s.", binding->owner->name);
    buffer_add(&text, binding->member->name);
    if (binding->member->kind != API_KIND_PROPERTY)
        buffer_format(&text, ": argument %d (%s)", index + 1, parameter->name);
    buffer_add(&text, " must be ");
    api_describe_type(&parameter->type, &text);
    buffer_add(&text, ", but is ");
    describe_value(call->args[index], &parameter->type, &text);
    error_set(call->error, "%s", text.data);
    buffer_free(&text);
    return false;
}

static bool take_form(const Binding *binding, ApiCall *call, int count) {
    call->count = count;
    for (int i = count; i < binding->signature.count; i++)
        call->args[i] = binding->signature.parameters[i].fallback;
    return true;
}

static bool fall_back(const Binding *binding, int index, ApiCall *call) {
    int count = api_shorter_form(binding->member, index);
    return count < 0 ? refuse(binding, index, call) : take_form(binding, call, count);
}

bool arguments_convert(const Binding *binding, ApiCall *call) {
    for (int i = 0; i < binding->signature.count; i++) {
        const ApiParameter *parameter = &binding->signature.parameters[i];
        Value *value = &call->args[i];
        if (i >= call->count) *value = parameter->fallback;
        if (value->type == VALUE_NIL && !parameter->type.allows_nil) *value = parameter->fallback;
        if (value->type == VALUE_NIL && (parameter->type.allows_nil || parameter->has_default)) continue;
        const ApiChoice *choice = choose(&parameter->type, *value);
        if (!choice) return fall_back(binding, i, call);
        convert(choice, choice->depth, value, &call->context->scratch);
    }
    return true;
}
