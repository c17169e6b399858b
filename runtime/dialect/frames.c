#include "dialect/frames.h"

#include "base/words.h"

#include <assert.h>
#include <stdio.h>

#define BUNDLED_LIBRARIES "understudy/"

enum { MOST_DESCRIBED = 24, LEVELS_PER_UNIT_OF_WORK = 16 };

typedef struct Walk {
    lua_State *lua, *thread;
    int depth; // of the next thread: how many coroutines deep it is
    int level;
    int lost_line; // of the innermost frame
} Walk;

static int coroutine_depth(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, dialect_of(lua)->threads);
    for (int depth = 0;; depth++) {
        lua_rawgeti(lua, -1, depth + 1);
        bool is_last = !lua_isthread(lua, -1);
        lua_pop(lua, is_last ? 2 : 1);
        if (is_last) return depth;
    }
}

static lua_State *thread_at(lua_State *lua, int depth) {
    if (depth == 0) return dialect_of(lua)->main;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, dialect_of(lua)->threads);
    lua_rawgeti(lua, -1, depth);
    lua_State *thread = lua_tothread(lua, -1);
    lua_pop(lua, 2);
    return thread;
}

// A compiled trace keeps Lua's stack in registers, so C that it has called must leave the state alone. A
// member that fails this needs API_REENTERS.
static bool is_in_ffi_call(const Dialect *dialect) {
    return dialect->context->log.postponing;
}

lua_State *dialect_lua(Dialect *dialect) {
    assert(!is_in_ffi_call(dialect));
    return thread_at(dialect->main, coroutine_depth(dialect->main));
}

static Walk start_walk(lua_State *lua, const FailedThread *first) {
    FailedThread failed = first ? *first : (FailedThread){0};
    return (Walk){
        .lua = lua, .thread = failed.thread, .depth = coroutine_depth(lua), .lost_line = failed.line};
}

static bool next_frame(Walk *walk, ModFrame *frame) {
    for (lua_Debug info;;) {
        // LuaJIT finds each level by counting down from the top.
        work_spend(dialect_of(walk->lua)->context, walk->level / LEVELS_PER_UNIT_OF_WORK);
        if (!walk->thread || !lua_getstack(walk->thread, walk->level++, &info)) {
            if (walk->depth < 0) return false;
            walk->thread = thread_at(walk->lua, walk->depth--);
            walk->level = 0;
        } else if (lua_getinfo(walk->thread, "Sl", &info) && is_source_map(info.source)) {
            int line = info.currentline > 0 ? info.currentline : walk->lost_line;
            if (line <= 0) line = info.linedefined;
            walk->lost_line = 0;
            *frame = (ModFrame){info.source,      source_map_place(info.source, line),
                                info.linedefined, line,
                                walk->level - 1,  walk->thread};
            return true;
        }
    }
}

bool frames_find(lua_State *lua, const FailedThread *first, int level, ModFrame *frame) {
    Walk walk = start_walk(lua, first);
    while (next_frame(&walk, frame))
        if (--level <= 0) return true;
    return false;
}

bool frames_blame(lua_State *lua, const FailedThread *first, int level, ModFrame *frame) {
    Walk walk = start_walk(lua, first);
    bool is_found = false;
    for (ModFrame next; next_frame(&walk, &next);) {
        if (--level > 0) continue;
        bool is_in_mod = !starts_with(source_map_file(next.chunk_name), BUNDLED_LIBRARIES);
        if (is_in_mod || !is_found) *frame = next;
        if (is_in_mod) return true;
        is_found = true;
    }
    return is_found;
}

void frames_visit(lua_State *lua, FrameVisitor *visit, void *user) {
    Work *work = &dialect_of(lua)->context->work;
    int64_t left = work->left;
    Walk walk = start_walk(lua, NULL);
    for (ModFrame frame; next_frame(&walk, &frame) && visit(user, &frame);) continue;
    work->left = left;
}

static void describe_frame(const ModFrame *frame, Buffer *out) {
    buffer_format(out, "%s:%d: in ", source_map_file(frame->chunk_name), frame->place.line);
    if (!source_map_function(frame->chunk_name, frame->function_line, out))
        buffer_format(out, "the function at line %d",
                      source_map_place(frame->chunk_name, frame->function_line).line);
}

void frames_describe(lua_State *lua, const FailedThread *first, Buffer *out) {
    Walk walk = start_walk(lua, first);
    ModFrame frame;
    for (int count = 0; count <= MOST_DESCRIBED && next_frame(&walk, &frame); count++) {
        if (count > 0) buffer_add_char(out, '\n');
        if (count < MOST_DESCRIBED)
            describe_frame(&frame, out);
        else
            buffer_add(out, "...");
    }
}

void dialect_locate(Dialect *dialect, Error *place, Buffer *traceback) {
    assert(!is_in_ffi_call(dialect));
    ModFrame frame;
    if (!frames_blame(dialect->main, NULL, 1, &frame)) return;
    snprintf(place->file, sizeof place->file, "%s", source_map_file(frame.chunk_name));
    place->line = frame.place.line;
    if (traceback) frames_describe(dialect->main, NULL, traceback);
}
