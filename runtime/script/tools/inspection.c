#include "script/tools/inspection.h"

#include "base/containers.h"
#include "base/heap.h"
#include "script/internal.h"

static const char *const question_names[] = {
    [QUESTION_STACK] = "stack", [QUESTION_PARTS] = "parts",
    [QUESTION_VALUE] = "value", [QUESTION_TEXT] = "text",
    [QUESTION_TRUTH] = "truth", [QUESTION_RUN] = "run",
    [QUESTION_SET] = "set",     [QUESTION_FAILED_LOCALS] = "failed_locals",
};

// Pushes the script to run in, and the function. False if not even the encounter could be made.
static bool push_answerer(lua_State *lua) {
    dialect_require(lua, "script.tools.inspection");
    lua_getfield(lua, -1, "running_script");
    lua_call(lua, 0, 1);
    lua_getfield(lua, -2, "answer");
    return lua_istable(lua, -2);
}

// Asking for room raises an error if the stack is nearly full, so it is tried under protection first.
static int make_room(lua_State *lua) {
    enum { SLOTS = 200 };
    luaL_checkstack(lua, SLOTS, "inspection");
    return 0;
}

static bool ask(ScriptHost *host, lua_State *lua, const Question *question, Error *error) {
    int count = (int)arrlen(question->words);
    if (lua_cpcall(lua, make_room, NULL) != 0 || !lua_checkstack(lua, count + 2 * LUA_MINSTACK))
        return error_set(error, "it lies too deep");
    if (!push_answerer(lua)) return error_set(error, "no script has been loaded");
    lua_pushstring(lua, question_names[question->kind]);
    lua_pushinteger(lua, question->level);
    lua_pushboolean(lua, host->context->log.failed);
    FOR_EACH (word, question->words) dialect_push_text(lua, *word, strlen(*word));
    host->inspecting = question->only_reads ? INSPECTING_READ_ONLY : INSPECTING_FREELY;
    bool is_answered = dialect_call_apart(lua, 3 + count, 1, error);
    host->inspecting = INSPECTING_NOT;
    return is_answered;
}

static char *take_text(lua_State *lua, const char *field, Region *scratch) {
    size_t length = 0;
    lua_getfield(lua, -1, field);
    const char *text = lua_isstring(lua, -1) ? lua_tolstring(lua, -1, &length) : "";
    char *copy = mem_string(dialect_to_utf8(scratch, text, &length));
    lua_pop(lua, 1);
    return copy;
}

static int take_integer(lua_State *lua, const char *field) {
    lua_getfield(lua, -1, field);
    int value = lua_isboolean(lua, -1) ? lua_toboolean(lua, -1) : (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return value;
}

static Inspected *read_rows(lua_State *lua) {
    Inspected *rows = NULL;
    Region scratch = {0};
    for (int i = 1; i <= (int)lua_objlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        Inspected row = {take_text(lua, "name", &scratch), take_text(lua, "text", &scratch),
                         take_text(lua, "type", &scratch), take_text(lua, "file", &scratch),
                         take_integer(lua, "line"),        take_integer(lua, "has_parts")};
        arrput(rows, row);
        lua_pop(lua, 1);
    }
    region_free(&scratch);
    return rows;
}

bool host_inspect(ScriptHost *host, const Question *question, Inspected **rows, Error *error) {
    Heap *before = mem_use_heap(heap_of(host));
    lua_State *lua = dialect_lua(host->dialect);
    int top = lua_gettop(lua);
    bool is_answered = ask(host, lua, question, error);
    mem_use_heap(NULL);
    *rows = is_answered ? read_rows(lua) : NULL;
    lua_settop(lua, top);
    mem_use_heap(before);
    return is_answered;
}

void inspected_free(Inspected *rows) {
    FOR_EACH (row, rows) {
        mem_free(row->name);
        mem_free(row->text);
        mem_free(row->type);
        mem_free(row->file);
    }
    arrfree(rows);
}

// An error may blame a caller, or have been thrown on from a function that has gone. 0 in the second case.
static int blamed_level(ScriptHost *host) {
    const Error *failure = &host->context->log.failure;
    Inspected *frames;
    int level = 0;
    host_inspect(host, &(Question){.kind = QUESTION_STACK}, &frames, NULL);
    for (int i = (int)arrlen(frames); i > 0; i--)
        if (frames[i - 1].line == failure->line && strcmp(frames[i - 1].file, failure->file) == 0) level = i;
    inspected_free(frames);
    return level;
}

Inspected *host_failed_locals(ScriptHost *host) {
    Question question = {QUESTION_FAILED_LOCALS, blamed_level(host), .only_reads = true};
    Inspected *rows = NULL;
    if (question.level) host_inspect(host, &question, &rows, NULL);
    return rows;
}
