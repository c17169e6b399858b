// Runs a mod's test file. It has a Lua state of its own, with the dialect, sandbox and limits of a mod's
// script. In place of the mod API it has `test`, `expect`, and a battle whose methods the caller supplies.
// Values are copied between this state and the battle's, so neither ever holds the other's.
#pragma once

#include "script/host.h"
#include "testing/lua/test_values.h"

typedef struct File File;
typedef struct Files Files;
typedef struct TestState TestState;

typedef void LineVisitor(void *user, const char *file, int line, int64_t hits);

typedef struct TestStateOptions {
    Files *files; // for `require` and `dofile`
    Limits limits;
    uint64_t seed;
    HostOptions host;

    const ApiClass *battle;
    // Runs one of the battle's methods with a list of arguments. The call's `self` is `user`.
    Value (*call)(const ApiMember *method, Value arguments, ApiCall *call);
    void (*print)(void *user, const char *text);
    void *user;
} TestStateOptions;

// It lasts until the test next runs.
typedef struct DeclaredTest {
    const char *name;
    int line;
    Value options;
} DeclaredTest;

NEVER_NULL TestState *test_state_create(const TestStateOptions *options);
void test_state_destroy(TestState *state);

// Runs the file's top level. False if it failed. `traceback` may be NULL, here and below.
bool test_state_load(TestState *state, const File *file, Error *error, Buffer *traceback);
int test_state_count(TestState *state);
// Tests count from 0.
DeclaredTest test_state_describe(TestState *state, int index);
bool test_state_run(TestState *state, int index, Error *error, Buffer *traceback);

// Renews the test's budget of work.
void test_state_begin_frame(TestState *state);
// Compiles a file without running it, so that its lines count for coverage.
void test_state_compile(TestState *state, const File *file);
// Visits each counted line of the test's own state, and of the battle's. Either may be NULL.
void test_coverage(TestState *state, ScriptHost *battle, LineVisitor *visit, void *user);

// For a method: calls the function that is its first argument, with the battle. False if that gave false or
// nil, or failed.
bool test_state_call_condition(TestState *state, Error *error);
// For a method to return: a deep copy of a variable of one of a battle's scripts. An engine object becomes
// text, or with `opens_objects` a table of its properties.
Value test_state_copy_variable(TestState *state, ScriptHost *host, ScriptId script, const char *name,
                               bool opens_objects, Error *error);
