// What a test can do with its battle. Methods are declared as the mod API's are (script/api/api.h), and the
// checks of their arguments and the editor's definitions come from that. The differences:
//
//   - `self` is the TestRun, and `context` is the test's own, not the battle's;
//   - nothing is converted, and an integer must be whole and not negative;
//   - a last parameter named `...` gets a list of all the remaining arguments;
//   - only the editor reads a result's type, so it is written as for lua-language-server;
//   - API_REENTERS marks what moves the battle on, which a condition of wait_for may not do.
#pragma once

#include "testing/test_run.h"

extern const ApiMember driving_methods[], going_back_methods[], reading_methods[], golden_methods[];

// For TestStateOptions.
extern const ApiClass test_battle_class;
Value test_api_call(const ApiMember *method, Value arguments, ApiCall *call);

bool test_api_check_options(Value options, Error *error);
// Whether it is a whole number, not negative, that a double holds exactly.
bool test_api_is_count(Value value);

// For lua-language-server.
void test_api_definitions(Buffer *out);

// A checked integer; INT32_MAX if it is larger.
static inline int test_api_count(Value value) {
    return value.number < INT32_MAX ? (int)value.number : INT32_MAX;
}

static inline Session *session_of(const ApiCall *call) {
    return ((const TestRun *)call->self)->session;
}
