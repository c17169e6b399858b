#include "testing/lua/test_state.h"

#include "base/heap.h"
#include "base/nearest.h"
#include "files/files.h"
#include "script/api/registry.h"
#include "script/internal.h"

enum { WORK_PER_CALL = 200, MOST_ARGUMENTS = 32, FIRST_ARGUMENT = 2 };

struct TestState {
    TestStateOptions options;
    Context *context;
    Dialect *dialect;
    int runner;   // a reference to runner.lua
    Buffer bytes; // a file, or a variable as copy.lua packs it
};

static TestState *state_in(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static void push_runner_field(const TestState *state, lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, state->runner);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

// Pushes the script and a function, ready for dialect_call.
static lua_State *begin_call(const TestState *state, const char *function) {
    lua_State *lua = dialect_lua(state->dialect);
    push_runner_field(state, lua, "script");
    push_runner_field(state, lua, function);
    return lua;
}

// Pushes the file's bytes and its name, or nothing.
static bool push_source(TestState *state, lua_State *lua, const File *file, Error *error) {
    buffer_truncate(&state->bytes, 0);
    if (!files_read(state->options.files, file, &state->bytes, error)) return false;
    lua_pushlstring(lua, buffer_text(&state->bytes), state->bytes.length);
    dialect_push_text(lua, file->short_path, strlen(file->short_path));
    return true;
}

static const char *check_text_argument(lua_State *lua) {
    Region *scratch = &state_in(lua)->context->scratch;
    region_clear(scratch);
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    return dialect_to_utf8(scratch, text, &length);
}

static int return_source(lua_State *lua, const File *file, Error *error) {
    if (file && push_source(state_in(lua), lua, file, error)) return 2;
    if (error->is_limit) return dialect_raise(lua, error);
    lua_pushnil(lua);
    dialect_push_text(lua, error->message, strlen(error->message));
    return 2;
}

// (name) -> source, file | nil, message. Helpers beside the tests come before the mod's libraries.
static int find_module(lua_State *lua) {
    TestState *state = state_in(lua);
    const char *name = check_text_argument(lua);
    Error error = {0};
    const File *file =
        files_find(state->options.files, region_format(&state->context->scratch, "Tests/%s.lua", name));
    return return_source(lua, file ? file : files_find_module(state->options.files, name, &error), &error);
}

static int find_file(lua_State *lua) {
    Error error = {0};
    return return_source(
        lua, files_find_chunk(state_in(lua)->options.files, check_text_argument(lua), &error), &error);
}

// (name) -> whether the battle has that method, a suggestion
static int has_method(lua_State *lua) {
    const ApiClass *battle = state_in(lua)->options.battle;
    Nearest nearest = {.wanted = check_text_argument(lua)};
    Error suggestion = {0};
    for (ApiCursor at = {.class = battle}; api_next(&at);) nearest_offer(&nearest, at.member->name);
    nearest_suggest(&nearest, &suggestion);
    lua_pushboolean(lua, api_find(battle, nearest.wanted) != NULL);
    lua_pushstring(lua, suggestion.message);
    return 2;
}

// (text)
static int print(lua_State *lua) {
    const TestStateOptions *options = &state_in(lua)->options;
    options->print(options->user, check_text_argument(lua));
    return 0;
}

// (method, ...) -> result, or nil and a packed variable
static int call_method(lua_State *lua) {
    TestState *state = state_in(lua);
    if (lua_gettop(lua) > MOST_ARGUMENTS) lua_settop(lua, MOST_ARGUMENTS);
    const ApiMember *method = api_find(state->options.battle, check_text_argument(lua));
    Error error = {0};
    ApiCall call = {.context = state->context, .error = &error, .self = state->options.user};
    work_spend(state->context, WORK_PER_CALL);
    Value arguments = test_values_read(lua, FIRST_ARGUMENT, &state->context->scratch);
    Value result = state->options.call(method, arguments, &call);
    if (error_is_set(&error)) return dialect_raise(lua, &error);
    test_value_push(lua, result);
    if (result.type != VALUE_OTHER) return 1;
    lua_pushlstring(lua, state->bytes.data, state->bytes.length);
    return 2;
}

TestState *test_state_create(const TestStateOptions *options) {
    static const luaL_Reg functions[] = {{"find_module", find_module}, {"find_file", find_file},
                                         {"has_method", has_method},   {"print", print},
                                         {"call", call_method},        {0}};
    TestState *state = NEW(TestState);
    state->options = *options;
    state->context = context_create(options->seed);
    state->context->limits = options->limits;
    state->context->limits.most[LIMIT_TIME] = INT32_MAX; // a test's one frame lasts for all of its battles
    // A test spends its time in the battle, and would not repay compiling.
    state->dialect = dialect_create(
        state->context,
        (DialectOptions){.no_jit = true, .coverage = options->host.coverage, .cache = options->host.cache});
    lua_State *lua = dialect_lua(state->dialect);
    lua_newtable(lua);
    lua_pushlightuserdata(lua, state);
    luaL_setfuncs(lua, functions, 1);
    dialect_provide(lua, "testing.lua.native");
    dialect_require(lua, "testing.lua.runner");
    state->runner = luaL_ref(lua, LUA_REGISTRYINDEX);
    return state;
}

void test_state_destroy(TestState *state) {
    dialect_destroy(state->dialect);
    context_destroy(state->context);
    buffer_free(&state->bytes);
    mem_free(state);
}

static bool call_with_source(TestState *state, const char *function, const File *file, Error *error,
                             Buffer *traceback) {
    test_state_begin_frame(state);
    lua_State *lua = begin_call(state, function);
    if (push_source(state, lua, file, error)) return dialect_call(lua, 2, 0, error, traceback);
    lua_pop(lua, 2);
    return false;
}

bool test_state_load(TestState *state, const File *file, Error *error, Buffer *traceback) {
    return call_with_source(state, "load", file, error, traceback);
}

void test_state_compile(TestState *state, const File *file) {
    call_with_source(state, "compile", file, NULL, NULL);
}

int test_state_count(TestState *state) {
    lua_State *lua = dialect_lua(state->dialect);
    push_runner_field(state, lua, "tests");
    int count = (int)lua_objlen(lua, -1);
    lua_pop(lua, 1);
    return count;
}

DeclaredTest test_state_describe(TestState *state, int index) {
    lua_State *lua = dialect_lua(state->dialect);
    int top = lua_gettop(lua);
    push_runner_field(state, lua, "describe");
    lua_pushinteger(lua, index + 1);
    lua_call(lua, 1, LUA_MULTRET);
    region_clear(&state->context->scratch);
    const Value *facts = test_values_read(lua, top + 1, &state->context->scratch).items;
    lua_settop(lua, top);
    return (DeclaredTest){facts[0].string, (int)facts[1].number, facts[2]};
}

bool test_state_run(TestState *state, int index, Error *error, Buffer *traceback) {
    test_state_begin_frame(state);
    lua_State *lua = begin_call(state, "run");
    lua_pushinteger(lua, index + 1);
    return dialect_call(lua, 1, 0, error, traceback);
}

void test_state_begin_frame(TestState *state) {
    dialect_begin_frame(state->dialect);
}

void test_coverage(TestState *state, ScriptHost *battle, LineVisitor *visit, void *user) {
    if (state) dialect_coverage(state->dialect, visit, user);
    if (battle) dialect_coverage(battle->dialect, visit, user);
}

bool test_state_call_condition(TestState *state, Error *error) {
    lua_State *lua = dialect_lua(state->dialect);
    push_runner_field(state, lua, "script");
    lua_pushvalue(lua, FIRST_ARGUMENT);
    push_runner_field(state, lua, "battle");
    if (!dialect_call(lua, 1, 1, error, NULL)) {
        if (!error_is_set(error)) error_append(error, "the condition failed");
        return false;
    }
    bool holds = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return holds;
}

Value test_state_copy_variable(TestState *state, ScriptHost *host, ScriptId script, const char *name,
                               bool opens_objects, Error *error) {
    lua_State *lua = dialect_lua(host->dialect);
    int top = lua_gettop(lua);
    buffer_extend(&state->bytes, 0); // now, so that it is not made in the battle's heap
    Heap *heap = mem_use_heap(heap_of(host));
    host_begin_frame(host);
    dialect_require(lua, "testing.lua.copy");
    push_reference(host, lua, REFERENCE_SCRIPTS);
    lua_rawgeti(lua, -1, (int)script);
    lua_getfield(lua, top + 1, "pack_variable");
    lua_pushvalue(lua, -2);
    dialect_push_text(lua, name, strlen(name));
    lua_pushboolean(lua, opens_objects);
    host->inspecting = INSPECTING_READ_ONLY;
    bool is_packed = dialect_call(lua, 3, 1, error, NULL);
    host->inspecting = INSPECTING_NOT;
    if (is_packed) {
        buffer_truncate(&state->bytes, 0);
        buffer_append(&state->bytes, lua_tostring(lua, -1), lua_objlen(lua, -1));
    }
    lua_settop(lua, top);
    mem_use_heap(heap);
    return (Value){.type = VALUE_OTHER}; // which call_method takes for `bytes`
}
