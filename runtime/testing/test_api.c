#include "testing/test_api.h"

#include "base/nearest.h"
#include "script/api/registry.h"
#include "script/api/signature.h"

#include <math.h>

#define RESULT_ARROW " -> "

const ApiClass test_battle_class = {
    .name = "Battle", .tables = {driving_methods, going_back_methods, reading_methods, golden_methods}};

static const ApiMember option_fields[] = {
    API_VARIABLE("encounter", "string?", "Needed if the mod has several."),
    API_VARIABLE("seed", "integer?", "Decides every random number."),
    API_VARIABLE("invincible", "boolean?", "The player cannot die."),
    API_VARIABLE("frames", "integer?", "The most that the test may run."),
    API_VARIABLE("saves", "table?", "What has been saved before the battle."),
    {0},
};

static const ApiMember saves_fields[] = {
    API_VARIABLE("almighty", "table?", "AlMightyGlobals, by name."),
    API_VARIABLE("real", "table?", "RealGlobals, by name."),
    API_VARIABLE("files", "table?", "The texts of files, by path."),
    {0},
};

// lua/expect.lua implements these.
static const ApiMember expectations[] = {
    API_METHOD("equal", "(got: any, wanted: any, note: string?)", NULL,
               "Tables are compared by their contents."),
    API_METHOD("not_equal", "(got: any, unwanted: any, note: string?)", NULL, "The opposite of equal."),
    API_METHOD("near", "(got: any, wanted: number, tolerance: number?, note: string?)", NULL,
               "The tolerance is 0.001 by default."),
    API_METHOD("at_least", "(got: any, least: number, note: string?)", NULL, "got >= least"),
    API_METHOD("at_most", "(got: any, most: number, note: string?)", NULL, "got <= most"),
    API_METHOD("contains", "(got: string|table, part: any, note: string?)", NULL,
               "A string has this plain text in it, or a table has an equal value."),
    API_METHOD("lacks", "(got: string|table, part: any, note: string?)", NULL, "The opposite of contains."),
    API_METHOD("fails", "(action: function, part: string?, note: string?)", NULL,
               "It raises an error, which has this text in it."),
    {0},
};

static ApiSignature parameters_of(const ApiMember *member, Region *region) {
    const char *arrow = strstr(member->type, RESULT_ARROW);
    ApiMember without_result = *member;
    if (arrow) without_result.type = region_substring(region, member->type, (size_t)(arrow - member->type));
    ApiSignature signature;
    api_parse_signature(&without_result, region, &signature, NULL);
    return signature;
}

static void add_choices(Buffer *out, const ApiType *type) {
    for (int i = 0; i < type->count; i++)
        buffer_format(out, "%s%s%s", i ? "|" : "", type->choices[i].name, type->choices[i].depth ? "[]" : "");
}

// Checking

bool test_api_is_count(Value value) {
    double number = value.type == VALUE_NUMBER ? value.number : -1;
    return number >= 0 && number <= 0x1p53 && number == floor(number);
}

static const char *type_name(Value value) {
    if (value.type == VALUE_OTHER) return "too large a table, or a coroutine";
    if (value.type == VALUE_NUMBER && isnan(value.number)) return "NaN";
    return value.type == VALUE_LIST ? "list" : value_type_name(value);
}

static bool fits(Value value, const ApiParameter *parameter) {
    const ApiType *type = &parameter->type;
    for (const ApiChoice *choice = type->choices; choice < type->choices + type->count; choice++)
        if (choice->depth > 0             ? value.type == VALUE_LIST
            : choice->base == API_INTEGER ? test_api_is_count(value)
                                          : strcmp(choice->name, type_name(value)) == 0)
            return true;
    return value.type == VALUE_NIL && (type->allows_nil || parameter->has_default);
}

static bool check_value(const char *owner, const ApiParameter *parameter, Value value, Error *error) {
    if (fits(value, parameter)) return true;
    Buffer type = {0};
    add_choices(&type, &parameter->type);
    error_set(error, "%s: `%s` must be %s%s, but is ", owner, parameter->name, type.data,
              strstr(type.data, "integer") ? " (not negative)" : "");
    buffer_free(&type);
    return value.type == VALUE_NUMBER && !isnan(value.number) ? error_append(error, "%g", value.number)
                                                              : error_append(error, "%s", type_name(value));
}

static bool check_field(const char *owner, const ApiMember *known, Field field, Error *error) {
    Nearest nearest = {.wanted = field.name};
    for (; known->name && strcmp(known->name, field.name) != 0; known++) nearest_offer(&nearest, known->name);
    if (!known->name) {
        error_set(error, "%s: there is no `%s`", owner, field.name);
        return nearest_suggest(&nearest, error);
    }
    Region region = {0};
    ApiSignature signature = parameters_of(known, &region);
    bool is_right = check_value(owner, &signature.parameters[0], field.value, error);
    region_free(&region);
    return is_right;
}

static bool check_fields(const char *owner, const ApiMember *known, Value record, Error *error) {
    for (int i = 0; i < record_count(record); i++)
        if (!check_field(owner, known, record_field(record, i), error)) return false;
    return true;
}

bool test_api_check_options(Value options, Error *error) {
    if (options.type != VALUE_NIL && options.type != VALUE_RECORD)
        return error_set(error, "the test's options must have names, as in { seed = 1 }");
    return check_fields("the test's options", option_fields, options, error) &&
           check_fields("the test's saves (almighty, real and files)", saves_fields,
                        record_get(options, "saves"), error);
}

static bool take_arguments(const ApiMember *method, Value arguments, ApiCall *call) {
    ApiSignature signature = parameters_of(method, &call->context->scratch);
    for (int i = 0; i < signature.count; i++) {
        const ApiParameter *parameter = &signature.parameters[i];
        Value value = i < arguments.length ? arguments.items[i] : value_nil();
        if (!check_value(method->name, parameter, value, call->error)) return false;
        if (strcmp(parameter->name, "...") == 0)
            value = (Value){.type = VALUE_LIST, .length = arguments.length - i, .items = arguments.items + i};
        call->args[i] = value.type == VALUE_NIL ? parameter->fallback : value;
    }
    return true;
}

Value test_api_call(const ApiMember *method, Value arguments, ApiCall *call) {
    const TestRun *run = call->self;
    call->battle = run->session->battle;
    if (!take_arguments(method, arguments, call) || !test_run_check_mod(run, call->error) ||
        !test_run_check_time(run, call->error))
        return value_none();
    if (run->is_in_condition && method->flags & API_REENTERS)
        return api_fail(call, "%s cannot be called from a condition, which may only look", method->name);
    return method->get(call);
}

// Definitions

static void define_class(Buffer *out, const char *name, const ApiMember *field) {
    buffer_format(out, "\n---@class %s\n", name);
    for (; field->name; field++)
        buffer_format(out, "---@field %s %s # %s\n", field->name,
                      strcmp(field->name, "saves") == 0 ? "test.Saves?" : field->type, field->doc);
}

static void define_method(Buffer *out, const char *prefix, const ApiMember *method) {
    Region region = {0};
    ApiSignature signature = parameters_of(method, &region);
    buffer_format(out, "\n--- %s\n", method->doc);
    for (const ApiParameter *p = signature.parameters; p < signature.parameters + signature.count; p++) {
        buffer_format(out, "---@param %s ", p->name);
        add_choices(out, &p->type);
        bool is_optional = p->has_default || (p->type.allows_nil && p->type.choices[0].base != API_ANY);
        buffer_add(out, is_optional ? "?\n" : "\n");
    }
    const char *arrow = strstr(method->type, RESULT_ARROW);
    if (arrow) buffer_format(out, "---@return %s\n", arrow + strlen(RESULT_ARROW));
    buffer_format(out, "function %s%s(", prefix, method->name);
    for (int i = 0; i < signature.count; i++)
        buffer_format(out, "%s%s", i ? ", " : "", signature.parameters[i].name);
    buffer_add(out, ") end\n");
    region_free(&region);
}

void test_api_definitions(Buffer *out) {
    buffer_add(out, "---@meta\n-- What a mod's tests have. Generated by `understudy api --tests`.\n");
    define_class(out, "test.Saves", saves_fields);
    define_class(out, "test.Options", option_fields);
    buffer_add(out, "\n--- Declares a test, which gets a fresh battle.\n"
                    "---@param name string\n---@param body fun(battle: test.Battle)\n"
                    "---@param options test.Options?\n"
                    "---@overload fun(name: string, options: test.Options, body: fun(battle: test.Battle))\n"
                    "function test(name, body, options) end\n\n---@class test.Battle\nlocal Battle = {}\n");
    for (ApiCursor at = {.class = &test_battle_class}; api_next(&at);)
        define_method(out, "Battle:", at.member);
    buffer_add(out, "\nexpect = {}\n");
    for (const ApiMember *method = expectations; method->name; method++)
        define_method(out, "expect.", method);
}
