// What a test can do with its battle. Each method is declared once; the checks of its arguments and the
// editor's definitions both come from that.
#pragma once

#include "testing/test_run.h"

// Types are written as for lua-language-server. A final '?' makes one optional.
typedef struct TestParameter {
    const char *name, *type;
} TestParameter;

enum { MOST_TEST_PARAMETERS = 4 };

typedef struct TestMethod {
    const char *name; // NULL ends a table
    void (*run)(TestRun *run, TestCall *call);
    TestParameter parameters[MOST_TEST_PARAMETERS];
    const char *result; // NULL if it has none
    const char *doc;
} TestMethod;

extern const TestMethod driving_methods[], reading_methods[], golden_methods[];

// For TestStateOptions.
bool test_api_has_method(const char *name, Error *suggestion);
void test_api_call(void *run, TestCall *call);

bool test_api_check_options(const cJSON *options, Error *error);
// Whether it is a whole number, not negative, that a double holds exactly.
bool test_api_is_count(const cJSON *value);

// For lua-language-server.
void test_api_definitions(Buffer *out);

// Arguments count from 0, and have been checked.
static inline const cJSON *call_argument(const TestCall *call, int index) {
    return cJSON_GetArrayItem(call->arguments, index);
}

// NULL unless it is a string.
static inline const char *call_text(const TestCall *call, int index) {
    return cJSON_GetStringValue(call_argument(call, index));
}

static inline int call_count(const TestCall *call, int index, int usual) {
    return cJSON_IsNumber(call_argument(call, index)) ? call_argument(call, index)->valueint : usual;
}
