#include "testing/test_api.h"

#include "base/nearest.h"

#include <math.h>

static const TestMethod *const method_tables[] = {driving_methods, reading_methods, golden_methods};

static const TestParameter test_options_fields[] = {
    {"encounter", "string?"}, {"seed", "integer?"},     {"invincible", "boolean?"},
    {"frames", "integer?"},   {"saves", "test.Saves?"}, {0},
};

static const TestParameter saves_fields[] = {
    {"almighty", "table?"}, {"real", "table?"}, {"files", "table?"}, {0}};

// script/testing/expect.lua implements these.
static const TestMethod expectations[] = {
    {"equal",
     NULL,
     {{"got", "any"}, {"wanted", "any"}, {"note", "string?"}},
     NULL,
     "Tables are compared by their contents."},
    {"not_equal",
     NULL,
     {{"got", "any"}, {"unwanted", "any"}, {"note", "string?"}},
     NULL,
     "The opposite of equal."},
    {"near",
     NULL,
     {{"got", "any"}, {"wanted", "number"}, {"tolerance", "number?"}, {"note", "string?"}},
     NULL,
     "The tolerance is 0.001 by default."},
    {"at_least", NULL, {{"got", "any"}, {"least", "number"}, {"note", "string?"}}, NULL, "got >= least"},
    {"at_most", NULL, {{"got", "any"}, {"most", "number"}, {"note", "string?"}}, NULL, "got <= most"},
    {"contains",
     NULL,
     {{"got", "string|table"}, {"part", "any"}, {"note", "string?"}},
     NULL,
     "A string has this plain text in it, or a table has an equal value."},
    {"lacks",
     NULL,
     {{"got", "string|table"}, {"part", "any"}, {"note", "string?"}},
     NULL,
     "The opposite of contains."},
    {"fails",
     NULL,
     {{"action", "function"}, {"part", "string?"}, {"note", "string?"}},
     NULL,
     "It raises an error, which has this text in it."},
    {0},
};

static const TestMethod *find_method(const char *name, Nearest *nearest) {
    for (size_t i = 0; i < COUNT_OF(method_tables); i++) {
        for (const TestMethod *method = method_tables[i]; method->name; method++) {
            if (strcmp(method->name, name) == 0) return method;
            if (nearest) nearest_offer(nearest, method->name);
        }
    }
    return NULL;
}

bool test_api_has_method(const char *name, Error *suggestion) {
    Nearest nearest = {.wanted = name};
    return find_method(name, NULL) || find_method(name, &nearest) || nearest_suggest(&nearest, suggestion);
}

// Checking

bool test_api_is_count(const cJSON *value) {
    double number = cJSON_IsNumber(value) ? value->valuedouble : -1;
    return number >= 0 && number <= 0x1p53 && number == floor(number);
}

static const char *type_name(const cJSON *value) {
    if (cJSON_IsRaw(value)) return value->valuestring;
    if (cJSON_IsNumber(value)) return "number";
    if (cJSON_IsString(value)) return "string";
    if (cJSON_IsBool(value)) return "boolean";
    return cJSON_IsObject(value) ? "table" : "nil";
}

static bool fits(const cJSON *value, const char *type) {
    if (!value || cJSON_IsNull(value)) return strchr(type, '?') != NULL;
    if (test_api_is_count(value) && strstr(type, "integer")) return true;
    if (cJSON_IsObject(value) && strstr(type, "test.")) return true;
    return strstr(type, type_name(value)) != NULL;
}

static bool check_value(const char *owner, const TestParameter *parameter, const cJSON *value, Error *error) {
    if (fits(value, parameter->type)) return true;
    const char *type = strstr(parameter->type, "test.") ? "table" : parameter->type;
    error_set(error, "%s: `%s` must be %.*s%s, but is ", owner, parameter->name, (int)strcspn(type, "?"),
              type, strstr(type, "integer") ? " (not negative)" : "");
    return cJSON_IsNumber(value) ? error_append(error, "%g", value->valuedouble)
                                 : error_append(error, "%s", type_name(value));
}

static bool check_field(const char *owner, const TestParameter *known, const cJSON *value, Error *error) {
    Nearest nearest = {.wanted = value->string};
    for (; known->name; known++) {
        if (strcmp(known->name, value->string) == 0) return check_value(owner, known, value, error);
        nearest_offer(&nearest, known->name);
    }
    error_set(error, "%s: there is no `%s`", owner, value->string);
    return nearest_suggest(&nearest, error);
}

bool test_api_check_options(const cJSON *options, Error *error) {
    if (cJSON_IsRaw(options))
        return error_set(error, "the test's options must have names, as in { seed = 1 }");
    FOR_EACH_ITEM (option, options)
        if (!check_field("the test's options", test_options_fields, option, error)) return false;
    FOR_EACH_ITEM (part, field(options, "saves"))
        if (!check_field("the test's saves (almighty, real and files)", saves_fields, part, error))
            return false;
    return true;
}

void test_api_call(void *run, TestCall *call) {
    const TestMethod *method = find_method(call->method, NULL);
    for (int i = 0; i < MOST_TEST_PARAMETERS && method->parameters[i].name; i++)
        if (!check_value(method->name, &method->parameters[i], call_argument(call, i), &call->error)) return;
    if (test_run_check_mod(run, &call->error) && test_run_check_time(run, &call->error))
        method->run(run, call);
}

// Definitions

static void define_class(Buffer *out, const char *name, const TestParameter *fields) {
    buffer_format(out, "\n---@class %s\n", name);
    for (; fields->name; fields++) buffer_format(out, "---@field %s %s\n", fields->name, fields->type);
}

static void define_method(Buffer *out, const char *prefix, const TestMethod *method) {
    const TestParameter *first = method->parameters, *end = first;
    buffer_format(out, "\n--- %s\n", method->doc);
    for (; end < first + MOST_TEST_PARAMETERS && end->name; end++)
        buffer_format(out, "---@param %s %s\n", end->name, end->type);
    if (method->result) buffer_format(out, "---@return %s\n", method->result);
    buffer_format(out, "function %s%s(", prefix, method->name);
    for (const TestParameter *parameter = first; parameter < end; parameter++)
        buffer_format(out, "%s%s", parameter > first ? ", " : "", parameter->name);
    buffer_add(out, ") end\n");
}

void test_api_definitions(Buffer *out) {
    buffer_add(out, "---@meta\n-- What a mod's tests have. Generated by `understudy api --tests`.\n");
    define_class(out, "test.Saves", saves_fields);
    define_class(out, "test.Options", test_options_fields);
    buffer_add(out, "\n--- Declares a test, which gets a fresh battle.\n"
                    "---@param name string\n---@param body fun(battle: test.Battle)\n"
                    "---@param options test.Options?\n"
                    "---@overload fun(name: string, options: test.Options, body: fun(battle: test.Battle))\n"
                    "function test(name, body, options) end\n\n---@class test.Battle\nlocal Battle = {}\n");
    for (size_t i = 0; i < COUNT_OF(method_tables); i++)
        for (const TestMethod *method = method_tables[i]; method->name; method++)
            define_method(out, "Battle:", method);
    buffer_add(out, "\nexpect = {}\n");
    for (const TestMethod *method = expectations; method->name; method++)
        define_method(out, "expect.", method);
}
