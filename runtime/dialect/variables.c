// The functions and variables on the mod's stack, for locals.lua. An error handler uses this too, so it needs
// no more of Lua's stack than any C function is given.
#include "dialect/fields.h"
#include "dialect/frames.h"

#define FAILED_FRAMES "dialect.failed_frames"

enum { MOST_VARARGS = 100 };

typedef struct FrameList {
    lua_State *lua;
    int count, most;
} FrameList;

// Sets the fields `file` and `name` of the table on top of the stack.
static void set_function_fields(lua_State *lua, const char *chunk_name, int emitted_line) {
    Buffer *name = clear_scratch(lua);
    if (source_map_function(chunk_name, emitted_line, name)) field_set_string(lua, "name", name->data);
    field_set_string(lua, "file", source_map_file(chunk_name));
}

// Lua numbers a frame's locals from 1 up, and its varargs from -1 down.
static void set_locals(lua_State *lua, lua_State *thread, const lua_Debug *info) {
    int index = 0;
    lua_newtable(lua);
    lua_newtable(lua);
    for (const char *name; (name = lua_getlocal(thread, info, ++index)) != NULL;) {
        lua_xmove(thread, lua, 1);
        lua_rawseti(lua, -2, index);
        lua_pushstring(lua, name);
        lua_rawseti(lua, -3, index);
    }
    for (index = 0; index < MOST_VARARGS && lua_getlocal(thread, info, -index - 1); index++) {
        lua_xmove(thread, lua, 1);
        lua_rawseti(lua, -2, -index - 1);
    }
    lua_setfield(lua, -3, "values");
    lua_setfield(lua, -2, "names");
    field_set_integer(lua, "varargs", index);
}

static bool add_frame(void *user, const ModFrame *frame) {
    FrameList *list = user;
    lua_State *lua = list->lua;
    lua_Debug info;
    lua_getstack(frame->thread, frame->level, &info);
    lua_newtable(lua);
    lua_getinfo(frame->thread, "f", &info);
    lua_xmove(frame->thread, lua, 1);
    lua_setfield(lua, -2, "callee");
    set_function_fields(lua, frame->chunk_name, frame->function_line);
    field_set_integer(lua, "line", frame->place.line);
    field_set_integer(lua, "emitted_line", frame->emitted_line);
    set_locals(lua, frame->thread, &info);
    lua_rawseti(lua, -2, ++list->count);
    return list->count < list->most;
}

void frames_push(lua_State *lua, int most) {
    lua_newtable(lua);
    frames_visit(lua, add_frame, &(FrameList){lua, 0, most});
}

void dialect_keep_failed_frames(lua_State *lua, int index) {
    if (dialect_of(lua)->context->log.failed) return;
    lua_getfield(lua, index, "frames");
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        frames_push(lua, most_failed_frames(dialect_of(lua)));
    }
    lua_setfield(lua, LUA_REGISTRYINDEX, FAILED_FRAMES);
}

// (most) -> frames
static int stack_frames(lua_State *lua) {
    frames_push(lua, (int)lua_tointeger(lua, 1));
    return 1;
}

// () -> frames?
static int failed_frames(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, FAILED_FRAMES);
    return 1;
}

// (level, index, value)
static int set_local(lua_State *lua) {
    ModFrame frame;
    lua_Debug info;
    if (!frames_find(lua, NULL, (int)lua_tointeger(lua, 1), &frame)) return 0;
    lua_getstack(frame.thread, frame.level, &info);
    int index = (int)lua_tointeger(lua, 2);
    lua_settop(lua, 3);
    lua_xmove(lua, frame.thread, 1);
    lua_setlocal(frame.thread, &info, index);
    return 0;
}

// Whether the first argument is a function of the mod's.
static bool read_function(lua_State *lua, lua_Debug *info) {
    lua_pushvalue(lua, 1);
    return lua_getinfo(lua, ">S", info) && is_source_map(info->source);
}

// (function) -> {name?, file, line}?
static int function_place(lua_State *lua) {
    lua_Debug info;
    if (!read_function(lua, &info)) return 0;
    lua_newtable(lua);
    set_function_fields(lua, info.source, info.linedefined);
    field_set_integer(lua, "line", source_map_place(info.source, info.linedefined).line);
    return 1;
}

// (function) -> the MappedLocals of its chunk
static int mapped_locals(lua_State *lua) {
    lua_Debug info;
    bool is_mods = read_function(lua, &info);
    int count = 0;
    lua_newtable(lua);
    for (MappedLocal local = {0}; is_mods && source_map_next_local(info.source, &local);) {
        lua_newtable(lua);
        lua_pushlstring(lua, local.name, local.length);
        lua_setfield(lua, -2, "name");
        field_set_integer(lua, "block", local.block);
        field_set_integer(lua, "number", local.number);
        field_set_integer(lua, "line", local.line);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

const luaL_Reg variable_functions[] = {
    {"stack_frames", stack_frames},     {"failed_frames", failed_frames}, {"set_local", set_local},
    {"function_place", function_place}, {"mapped_locals", mapped_locals}, {0},
};
