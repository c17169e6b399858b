// What Lua needs of the battle: the mod's sources, and ways to fail or warn.
#include "script/native/native.h"

#include "battle/battle.h"
#include "files/files.h"

typedef const File *FileFinder(Files *files, const char *name, Error *error);

static int read_source(lua_State *lua, FileFinder *find) {
    ScriptHost *host = host_in(lua);
    Region mark = host->context->scratch;
    Error error = {0};
    Buffer source = {0};
    const File *file = find(host->battle->files, marshal_read(host, lua, 1).string, &error);
    bool read = file && read_script(host, file, &source, &error);
    region_rewind(&host->context->scratch, mark);
    if (read) lua_pushlstring(lua, buffer_text(&source), source.length);
    buffer_free(&source);
    if (error.is_limit) return dialect_raise(lua, &error);
    if (!read) lua_pushnil(lua);
    const char *second = read ? file->short_path : error.message;
    dialect_push_text(lua, second, strlen(second));
    return 2;
}

// (name) -> source, file | nil, message
static int find_module(lua_State *lua) {
    return read_source(lua, files_find_module);
}

static int find_file(lua_State *lua) {
    return read_source(lua, files_find_chunk);
}

static const char *get_string(lua_State *lua, const char *key) {
    lua_getfield(lua, 1, key);
    return lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "";
}

// (failure): ends the battle after this frame
static int fail(lua_State *lua) {
    Error error;
    lua_getfield(lua, 1, "line");
    int line = (int)lua_tointeger(lua, -1);
    error_at(&error, get_string(lua, "file"), line, "%s", get_string(lua, "message"));
    lua_getfield(lua, 1, "level");
    error.is_notice = lua_isnumber(lua, -1) && lua_tonumber(lua, -1) == 0;
    dialect_keep_failed_frames(lua, 1);
    fail_with_traceback(host_in(lua), &error, get_string(lua, "traceback"));
    return 0;
}

// (message): warns, or under --strict raises
static int lenient(lua_State *lua) {
    Error error;
    bool is_forgiven = log_lenient(&host_in(lua)->context->log, &error, "%s", lua_tostring(lua, 1));
    return is_forgiven ? 0 : dialect_raise(lua, &error);
}

// (): has the scene take up the encounter's variables now
static int read_scene_settings(lua_State *lua) {
    battle_read_scene_settings(host_in(lua)->battle);
    return 0;
}

// (subject): raises the error that no pcall can catch
static int exceed_recursion(lua_State *lua) {
    Error error;
    limit_exceeded(&host_in(lua)->context->limits, LIMIT_RECURSION, lua_tostring(lua, 1), &error);
    return dialect_raise(lua, &error);
}

const luaL_Reg native_services[] = {
    {"find_module", find_module},
    {"find_file", find_file},
    {"fail", fail},
    {"lenient", lenient},
    {"read_scene_settings", read_scene_settings},
    {"exceed_recursion", exceed_recursion},
    {0},
};
