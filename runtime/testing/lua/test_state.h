// Runs a mod's test file. It has a Lua state of its own, with the dialect, sandbox and limits of a mod's
// script but none of the mod API.
// Instead it has `test`, `expect`, and a battle whose methods the caller supplies.
//
// Values cross as JSON, so neither side ever holds the other's.
#pragma once

#include "script/host.h"

typedef struct cJSON cJSON;
typedef struct File File;
typedef struct Files Files;
typedef struct TestState TestState;

typedef void LineVisitor(void *user, const char *file, int line, int64_t hits);

// One call of a method of the battle.
typedef struct TestCall {
    const char *method;
    const cJSON
        *arguments; // an array; a function, or a table too large to read, is raw JSON: its type's name
    cJSON *result;  // optional; it is deleted for you
    Error error;    // if set, it is raised in the test
    TestState *state;
} TestCall;

typedef struct TestStateOptions {
    Files *files; // for `require` and `dofile`
    Limits limits;
    uint64_t seed;
    HostOptions host;

    bool (*has_method)(const char *name, Error *suggestion);
    void (*call)(void *user, TestCall *call);
    void (*print)(void *user, const char *text);
    void *user;
} TestStateOptions;

NEVER_NULL TestState *test_state_create(const TestStateOptions *options);
void test_state_destroy(TestState *state);

// Runs the file's top level. False if it failed. `traceback` may be NULL, here and below.
bool test_state_load(TestState *state, const File *file, Error *error, Buffer *traceback);
int test_state_count(TestState *state);
// Gives [name, line, options] for a test, counting from 0. The caller deletes it.
NEVER_NULL cJSON *test_state_describe(TestState *state, int index);
bool test_state_run(TestState *state, int index, Error *error, Buffer *traceback);

// Renews the test's budget of work.
void test_state_begin_frame(TestState *state);
// Compiles a file without running it, so that its lines count for coverage.
void test_state_compile(TestState *state, const File *file);
// Visits each counted line of the test's own state, and of the battle's. Either may be NULL.
void test_coverage(TestState *state, ScriptHost *battle, LineVisitor *visit, void *user);

// Calls the function that is the first argument, with the battle. False if it gave false or nil, or failed.
bool test_call_ask(TestCall *call);
// Makes the result a deep copy of a global variable of one of a battle's scripts.
void test_call_return_variable(TestCall *call, ScriptHost *host, ScriptId script, const char *name);
