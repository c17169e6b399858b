// Turns whatever was thrown into a Failure (see errors.lua), placed at the mod's line and free of anything
// that the emitter or the engine made up. This is in C because it must also run after a stack overflow.
#include "base/geometry.h"
#include "dialect/emitter.h"
#include "dialect/frames.h"

#include "base/words.h"
#include "dialect/fields.h"

#include <stdio.h>

#define ENGINE_CHUNK "[engine] "

static void set_text(lua_State *lua, const char *field, const char *text) {
    dialect_push_text(lua, text, strlen(text));
    lua_setfield(lua, -2, field);
}

static bool has_field(lua_State *lua, const char *field) {
    lua_getfield(lua, -1, field);
    bool has = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return has;
}

static int get_integer(lua_State *lua, const char *field) {
    lua_getfield(lua, -1, field);
    int value = truncate_to_int(lua_tonumber(lua, -1));
    lua_pop(lua, 1);
    return value;
}

static void set_place(lua_State *lua, const char *file, SourcePlace place) {
    field_set_string(lua, "file", file);
    field_set_integer(lua, "line", place.line);
    field_set_integer(lua, "column", place.column);
    field_set_integer(lua, "end_column", place.end_column);
}

void failure_push(lua_State *lua, const Error *error, int column) {
    lua_newtable(lua);
    set_text(lua, "message", error->message);
    field_set_flag(lua, "is_limit", error->is_limit);
    if (!error->file[0]) return;
    set_place(lua, "", (SourcePlace){.line = error->line, .column = column});
    set_text(lua, "file", error->file);
}

int dialect_raise(lua_State *lua, const Error *error) {
    failure_push(lua, error, 0);
    return lua_error(lua);
}

// Adds a message with each name of the emitter's replaced by a question mark.
static void add_without_own_names(Buffer *out, const char *text) {
    for (const char *own; (own = strchr(text, OWN[0])) != NULL; text = own + strcspn(own, "' ")) {
        buffer_append(out, text, (size_t)(own - text));
        buffer_add_char(out, '?');
    }
    buffer_add(out, text);
}

// LuaJIT's "attempt to index local 'x' (a nil value)" is MoonSharp's "attempt to index a nil value". The name
// is kept apart, for the report.
static bool set_operand_message(lua_State *lua, const char *text, bool is_mods_name) {
    const char *name = strstr(text, " '"), *type = name ? strstr(name, "' (a ") : NULL;
    if (!type || !starts_with(text, "attempt to ")) return false;
    const char *kind = name;
    while (kind[-1] != ' ') kind--;
    type += strlen("' (");
    name += strlen(" '");
    buffer_format(clear_scratch(lua), "%.*s%.*s", (int)(kind - text), text, (int)strcspn(type, ")"), type);
    push_scratch(lua);
    lua_setfield(lua, -2, "message");
    if (!is_mods_name || name[0] == OWN[0] || name[0] == '?') return true;
    lua_pushlstring(lua, name, strcspn(name, "'"));
    lua_setfield(lua, -2, "variable");
    return true;
}

static bool describe_exhaustion(const Dialect *dialect, const char *text, Error *error) {
    if (dialect->refused_memory || strcmp(text, "not enough memory") == 0) {
        limit_exceeded(&dialect->context->limits, LIMIT_MEMORY, "the scripts", error);
    } else if (strcmp(text, "stack overflow") == 0 || strcmp(text, "error in error handling") == 0) {
        error_set(error, "stack overflow: the script's calls passed the recursion limit of Lua's stack");
        error->is_limit = true;
    }
    return error->is_limit;
}

// For a message from LuaJIT or from engine code.
static void push_from_message(lua_State *lua, FailedThread *first, const char *message) {
    const char *in_mod = source_map_skip_prefix(message, &first->line), *text = in_mod ? in_mod : message;
    if (starts_with(text, ENGINE_CHUNK) && strstr(text, ": ")) text = strstr(text, ": ") + strlen(": ");

    Error error = {0};
    if (describe_exhaustion(dialect_of(lua), text, &error)) {
        const Error *place = &dialect_of(lua)->place_of_growth;
        if (!frames_find(lua, first, 1, &(ModFrame){0})) {
            memcpy(error.file, place->file, sizeof error.file);
            error.line = place->line;
        }
        failure_push(lua, &error, 0);
        return;
    }
    lua_newtable(lua);
    if (text != message && set_operand_message(lua, text, in_mod != NULL)) return;
    Buffer *cleaned = clear_scratch(lua);
    add_without_own_names(cleaned, text);
    // Engine Lua throws mods' strings, whose pairs are already split; LuaJIT and C may throw anything.
    size_t length = cleaned->length;
    text = dialect_to_utf8(&dialect_of(lua)->context->scratch, buffer_text(cleaned), &length);
    lua_pushlstring(lua, text, length);
    dialect_push_text(lua, lua_tostring(lua, -1), length);
    lua_setfield(lua, -3, "message");
    lua_pop(lua, 1);
}

// Takes what was thrown and, if that ended a coroutine, the coroutine.
static int make_failure(lua_State *lua, bool wants_traceback) {
    FailedThread first = {.thread = lua_tothread(lua, 2)};
    if (lua_istable(lua, 1))
        lua_pushvalue(lua, 1);
    else
        push_from_message(lua, &first, lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "unknown error");

    ModFrame frame;
    if (!has_field(lua, "file") && (frames_blame(lua, &first, get_integer(lua, "level"), &frame) ||
                                    frames_blame(lua, &first, 1, &frame)))
        set_place(lua, source_map_file(frame.chunk_name), frame.place);
    if ((wants_traceback || has_field(lua, "is_limit")) && !has_field(lua, "traceback")) {
        frames_describe(lua, &first, clear_scratch(lua));
        push_scratch(lua);
        lua_setfield(lua, -2, "traceback");
    }
    return 1;
}

static int place_failure(lua_State *lua) {
    return make_failure(lua, false);
}

static int trace_failure(lua_State *lua) {
    return make_failure(lua, true);
}

// For an error that is likely to end the battle, whose variables will be wanted after the stack has unwound.
static int capture_failure(lua_State *lua) {
    make_failure(lua, true);
    if (has_field(lua, "frames")) return 1;
    frames_push(lua, most_failed_frames(dialect_of(lua)));
    lua_setfield(lua, -2, "frames");
    return 1;
}

// Takes a level, and returns the file, the line and the line on which the function starts.
static int find_frame(lua_State *lua) {
    ModFrame frame;
    if (!frames_find(lua, NULL, truncate_to_int(lua_tonumber(lua, 1)), &frame)) return 0;
    lua_pushstring(lua, source_map_file(frame.chunk_name));
    lua_pushinteger(lua, frame.place.line);
    lua_pushinteger(lua, source_map_place(frame.chunk_name, frame.function_line).line);
    return 3;
}

// Calls its first argument with the rest.
static int invoke(lua_State *lua) {
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

const luaL_Reg failure_functions[] = {
    {"invoke", invoke},
    {"place_failure", place_failure},
    {"trace_failure", trace_failure},
    {"capture_failure", capture_failure},
    {"find_frame", find_frame},
    {0},
};

// The text lasts while the table on top of the stack does.
static const char *get_text(lua_State *lua, const char *field) {
    lua_getfield(lua, -1, field);
    const char *text = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    lua_pop(lua, 1);
    return text;
}

static void read_failure(lua_State *lua, Error *error, Buffer *traceback) {
    error_at(error, get_text(lua, "file"), get_integer(lua, "line"), "%s", get_text(lua, "message"));
    if (error) {
        error->is_limit = has_field(lua, "is_limit");
        error->is_notice = has_field(lua, "is_notice");
    }
    if (traceback) buffer_add(traceback, get_text(lua, "traceback"));
}

bool dialect_call(lua_State *lua, int arguments, int results, Error *error, Buffer *traceback) {
    Dialect *dialect = dialect_of(lua);
    int status_index = lua_gettop(lua) - arguments - 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, dialect->call_from_c);
    lua_insert(lua, status_index);
    dialect->protected_calls++;
    int status = lua_pcall(lua, arguments + 2, LUA_MULTRET, 0);
    dialect->protected_calls--;
    if (status != LUA_OK) {
        // There was no room even for scripts.call.
        Error exhaustion = {0};
        describe_exhaustion(dialect, "stack overflow", &exhaustion);
        if (error) *error = exhaustion;
    } else if (lua_toboolean(lua, status_index)) {
        lua_remove(lua, status_index);
        if (results != LUA_MULTRET) lua_settop(lua, status_index - 1 + results);
        return true;
    } else {
        read_failure(lua, error, traceback);
        if (traceback) dialect_keep_failed_frames(lua, -1);
    }
    lua_settop(lua, status_index - 1);
    return false;
}
