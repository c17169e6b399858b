// string.find, match, gmatch and gsub. Positions count units, and every step of matching counts as work.
#include "base/geometry.h"
#include "dialect/fields.h"
#include "dialect/pattern.h"
#include "dialect/state.h"
#include "dialect/units.h"

#include <math.h>

enum { STEPS_PER_UNIT_OF_WORK = 4, WORK_PER_SEARCH = 2, LONGEST_RECOUNTED = 256 };

enum { SUBJECT_INDEX = 1, PATTERN_INDEX, REPLACEMENT_INDEX };
enum { CACHE_INDEX = lua_upvalueindex(1), GSUB_FRAMES_INDEX = lua_upvalueindex(2) };

typedef struct Search {
    lua_State *lua;
    Dialect *dialect;
    int subject_index;
    Matcher matcher;
} Search;

static void start_search(Search *search, lua_State *lua, int subject_index) {
    int length;
    search->lua = lua;
    search->dialect = dialect_of(lua);
    search->subject_index = subject_index;
    search->matcher.subject = check_text(lua, subject_index, &length);
    search->matcher.subject_end = search->matcher.subject + length;
    search->matcher.fault = NULL;
}

static void push_compiled(lua_State *lua, int index, bool may_anchor) {
    int length;
    const char *text = check_text(lua, index, &length);
    budget_check_memory(lua, (double)pattern_size(length));
    pattern_compile(lua_newuserdata(lua, pattern_size(length)), text, length, may_anchor);
}

static void push_cached(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    lua_rawget(lua, CACHE_INDEX);
    if (!lua_isnil(lua, -1)) return;
    lua_pop(lua, 1);
    push_compiled(lua, index, true);
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, CACHE_INDEX);
}

// Replaces the pattern on the stack with its compiled form.
static const Pattern *check_pattern(lua_State *lua, bool may_anchor) {
    const char *text = check_text(lua, PATTERN_INDEX, &(int){0});
    if (*text == '^' && !may_anchor)
        push_compiled(lua, PATTERN_INDEX, false);
    else
        push_cached(lua, PATTERN_INDEX);
    lua_replace(lua, PATTERN_INDEX);
    return lua_touserdata(lua, PATTERN_INDEX);
}

static int compile(lua_State *lua) {
    push_cached(lua, 1);
    return 1;
}

// A known position in the subject to count from: the one last asked about if the subject is long.
static TextCursor *cursor_for(const Search *search, TextCursor *fresh) {
    Dialect *dialect = search->dialect;
    *fresh = (TextCursor){.text = search->matcher.subject};
    if (search->matcher.subject_end - fresh->text <= LONGEST_RECOUNTED) return fresh;
    if (dialect->cursor.text != fresh->text) {
        dialect->cursor = *fresh;
        lua_pushvalue(search->lua, search->subject_index);
        lua_rawseti(search->lua, LUA_REGISTRYINDEX, dialect->cursor_anchor);
    }
    return &dialect->cursor;
}

// How many units come before a place in the subject.
static int units_before(const Search *search, const char *at) {
    TextCursor fresh, *cursor = cursor_for(search, &fresh);
    int distance = (int)(at - cursor->text) - cursor->byte;
    cursor->unit += distance >= 0 ? units_count(at - distance, distance) : -units_count(at, -distance);
    cursor->byte += distance;
    budget_charge(search->lua, abs(distance) / BYTES_PER_UNIT_OF_WORK);
    return cursor->unit;
}

// The place for a position as Lua gives it, or NULL if that is beyond the end.
static const char *place_of(const Search *search, double position) {
    const char *subject = search->matcher.subject, *end = search->matcher.subject_end;
    double wanted = position <= -1 ? units_before(search, end) + trunc(position) : trunc(position) - 1;
    if (!(wanted > 0)) return subject;
    TextCursor fresh, *cursor = cursor_for(search, &fresh);
    const char *at = subject + cursor->byte;
    for (; cursor->unit > wanted; cursor->unit--) at = unit_before(at);
    for (; cursor->unit < wanted && at < end; cursor->unit++) unit_next(&at);
    int distance = abs((int)(at - subject) - cursor->byte);
    cursor->byte = (int)(at - subject);
    budget_charge(search->lua, distance / BYTES_PER_UNIT_OF_WORK);
    return cursor->unit == wanted ? at : NULL;
}

// Looks for the first match at or after a place, and returns the work that it took. That includes compiling,
// cached or not, because the collector empties the cache and must not show in the count.
static inline int64_t run_matcher(Matcher *matcher, const char *at, const Context *context) {
    int64_t allowed = matcher->steps_left = context->work.left * STEPS_PER_UNIT_OF_WORK;
    pattern_find(matcher, at);
    return WORK_PER_SEARCH + matcher->pattern->length / BYTES_PER_UNIT_OF_WORK +
           (allowed - matcher->steps_left) / STEPS_PER_UNIT_OF_WORK;
}

static bool find_from(Search *search, const char *at) {
    budget_charge(search->lua, run_matcher(&search->matcher, at, search->dialect->context));
    if (search->matcher.fault) luaL_error(search->lua, "%s", search->matcher.fault);
    return search->matcher.end != NULL;
}

static bool find_plain(Search *search, const char *from, const char *text, int length) {
    const Matcher *matcher = &search->matcher;
    for (const char *at = from; matcher->subject_end - at >= length; from = ++at) {
        if (length > 0) at = memchr(at, *text, (size_t)(matcher->subject_end - at - length + 1));
        budget_charge(search->lua,
                      1 + ((at ? at : matcher->subject_end) - from + length) / BYTES_PER_UNIT_OF_WORK);
        if (!at) return false;
        search->matcher.start = at;
        search->matcher.end = at + length;
        if (memcmp(at, text, (size_t)length) == 0) return true;
    }
    return false;
}

// With no captures, the first is the whole match.
static Capture capture_of(const Matcher *matcher, int index) {
    if (matcher->pattern->capture_count > 0) return matcher->captures[index];
    return (Capture){matcher->start, (int)(matcher->end - matcher->start)};
}

static void push_capture(const Search *search, int index) {
    if (index >= search->matcher.pattern->capture_count && index > 0)
        luaL_error(search->lua, "invalid capture index");
    Capture capture = capture_of(&search->matcher, index);
    if (capture.length == CAPTURE_OPEN) luaL_error(search->lua, "unfinished capture");
    if (capture.length == CAPTURE_POSITION)
        lua_pushinteger(search->lua, units_before(search, capture.start) + 1);
    else
        lua_pushlstring(search->lua, capture.start, (size_t)capture.length);
}

static int push_captures(const Search *search, int least) {
    int count = max_int(search->matcher.pattern->capture_count, least);
    luaL_checkstack(search->lua, count + 1, "too many captures");
    for (int i = 0; i < count; i++) push_capture(search, i);
    return count;
}

static int push_nil(lua_State *lua) {
    lua_pushnil(lua);
    return 1;
}

static int find(lua_State *lua) {
    Search search;
    start_search(&search, lua, SUBJECT_INDEX);
    int length;
    const char *text = check_text(lua, PATTERN_INDEX, &length);
    // MoonSharp, like Lua, takes a pattern without special characters as plain text, so ")" is found.
    bool is_plain = lua_toboolean(lua, 4) || strcspn(text, "^$*+?.([%-") == (size_t)length;
    if (!is_plain) search.matcher.pattern = check_pattern(lua, true);
    const char *from = place_of(&search, luaL_optnumber(lua, 3, 1));
    if (!from || !(is_plain ? find_plain(&search, from, text, length) : find_from(&search, from)))
        return push_nil(lua);
    lua_pushinteger(lua, units_before(&search, search.matcher.start) + 1);
    lua_pushinteger(lua, units_before(&search, search.matcher.end));
    return 2 + (is_plain ? 0 : push_captures(&search, 0));
}

static int match(lua_State *lua) {
    Search search;
    start_search(&search, lua, SUBJECT_INDEX);
    search.matcher.pattern = check_pattern(lua, true);
    const char *from = place_of(&search, luaL_optnumber(lua, 3, 1));
    return from && find_from(&search, from) ? push_captures(&search, 1) : push_nil(lua);
}

// string.match for patterns.lua, which a trace can run through. It touches no Lua, so whatever might raise an
// error gives -1 and is left to `match`. Otherwise returns how many captures it has put in `spans`.
static int match_ascii(Dialect *dialect, const Pattern *pattern, const char *subject, int length, int from,
                       int *spans) {
    Matcher matcher; // clearing its captures would take longer than most matches
    matcher.subject = subject;
    matcher.subject_end = subject + length;
    matcher.pattern = pattern;
    matcher.fault = NULL;
    int64_t work = run_matcher(&matcher, subject + from, dialect->context);
    if (!work_charge(dialect->context, work, NULL) || matcher.fault) return -1;
    if (!matcher.end) return 0;
    int count = max_int(pattern->capture_count, 1);
    for (int i = 0; i < count; i++) {
        Capture capture = capture_of(&matcher, i);
        if (capture.length == CAPTURE_OPEN) return -1;
        *spans++ = (int)(capture.start - subject);
        *spans++ = capture.length;
    }
    return count;
}

// Where to look after a match: an empty one must not be found again. May be one past the subject's end.
static const char *after_match(const Search *search) {
    const char *next = search->matcher.end;
    if (next == search->matcher.start) unit_next(&next);
    return next;
}

// The items of a scan, which is the table that gmatch makes and next_match takes.
enum { SCAN_SUBJECT = 1, SCAN_PATTERN, SCAN_BYTE };

static int next_match(lua_State *lua) {
    Search search;
    for (int item = SCAN_SUBJECT; item <= SCAN_BYTE; item++) lua_rawgeti(lua, 1, item);
    start_search(&search, lua, 1 + SCAN_SUBJECT);
    search.matcher.pattern = lua_touserdata(lua, 1 + SCAN_PATTERN);
    const char *from = search.matcher.subject + lua_tointeger(lua, 1 + SCAN_BYTE);
    if (from > search.matcher.subject_end || !find_from(&search, from)) return push_nil(lua);
    lua_pushinteger(lua, after_match(&search) - search.matcher.subject);
    lua_rawseti(lua, 1, SCAN_BYTE);
    return push_captures(&search, 1);
}

static int gmatch(lua_State *lua) {
    check_text(lua, SUBJECT_INDEX, &(int){0});
    check_pattern(lua, false);
    lua_settop(lua, 2);
    lua_pushinteger(lua, 0);
    lua_createtable(lua, SCAN_BYTE, 0);
    lua_insert(lua, 1);
    for (int item = SCAN_BYTE; item >= SCAN_SUBJECT; item--) lua_rawseti(lua, 1, item);
    return 1;
}

static void charge_bytes(luaL_Buffer *out, ptrdiff_t bytes) {
    budget_check_memory(out->L, (double)bytes);
    budget_charge(out->L, 1 + bytes / BYTES_PER_UNIT_OF_WORK);
}

static void add_bytes(luaL_Buffer *out, const char *start, const char *end) {
    if (end - start >= BYTES_PER_UNIT_OF_WORK) charge_bytes(out, end - start);
    luaL_addlstring(out, start, (size_t)(end - start));
}

// Pops a string or a number.
static void add_value(luaL_Buffer *out) {
    int length;
    check_text(out->L, lua_gettop(out->L), &length);
    charge_bytes(out, length);
    luaL_addvalue(out);
}

static void add_expanded(const Search *search, luaL_Buffer *out) {
    int length;
    const char *text = check_text(search->lua, REPLACEMENT_INDEX, &length), *end = text + length;
    for (const char *mark; (mark = memchr(text, '%', (size_t)(end - text))) && mark + 1 < end;
         text = mark + 2) {
        add_bytes(out, text, mark);
        budget_charge(search->lua, 1);
        if (mark[1] == '0') {
            add_bytes(out, search->matcher.start, search->matcher.end);
        } else if (mark[1] >= '1' && mark[1] <= '9') {
            push_capture(search, mark[1] - '1');
            add_value(out);
        } else {
            luaL_addchar(out, mark[1]);
        }
    }
    add_bytes(out, text, end);
}

static void add_looked_up(const Search *search, luaL_Buffer *out) {
    lua_State *lua = search->lua;
    if (lua_istable(lua, REPLACEMENT_INDEX)) {
        push_capture(search, 0);
        lua_gettable(lua, REPLACEMENT_INDEX);
    } else {
        lua_pushvalue(lua, REPLACEMENT_INDEX);
        lua_call(lua, push_captures(search, 1), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        add_bytes(out, search->matcher.start, search->matcher.end);
    } else if (lua_isstring(lua, -1)) {
        add_value(out);
    } else {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
}

static int substitute(lua_State *lua) {
    Search search;
    start_search(&search, lua, SUBJECT_INDEX);
    search.matcher.pattern = check_pattern(lua, true);
    double most = luaL_optnumber(lua, 4, INFINITY);
    int count = 0;
    const char *copied = search.matcher.subject, *from = copied;
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    while (count + 1 <= most && from <= search.matcher.subject_end && find_from(&search, from)) {
        add_bytes(&out, copied, search.matcher.start);
        (lua_isstring(lua, REPLACEMENT_INDEX) ? add_expanded : add_looked_up)(&search, &out);
        copied = search.matcher.end;
        from = after_match(&search);
        count++;
        if (search.matcher.pattern->is_anchored) break;
    }
    add_bytes(&out, copied, search.matcher.subject_end);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

// Not inlined: on Windows, an error that passes through a function which asks this restores registers
// wrongly.
__attribute__((noinline)) static uintptr_t stack_position(void) {
    return (uintptr_t)__builtin_frame_address(0);
}

// An error ends a call of gsub unnoticed, since on Windows it runs no `cleanup` function. So each call notes
// its place on the C stack, which grows down, and those that are not above the new one have ended.
static int count_enclosing_gsubs(lua_State *lua, int count, uintptr_t frame) {
    for (; count > 0; count--) {
        lua_rawgeti(lua, GSUB_FRAMES_INDEX, count);
        bool is_open = lua_tonumber(lua, -1) > (lua_Number)frame;
        lua_pop(lua, 1);
        if (is_open) break;
    }
    lua_pushnumber(lua, (lua_Number)frame);
    lua_rawseti(lua, GSUB_FRAMES_INDEX, count + 1);
    return count;
}

// A replacement function may call gsub again, and LuaJIT does not watch the C stack.
static int gsub(lua_State *lua) {
    bool is_usable = lua_isstring(lua, REPLACEMENT_INDEX) || lua_istable(lua, REPLACEMENT_INDEX) ||
                     lua_isfunction(lua, REPLACEMENT_INDEX);
    luaL_argcheck(lua, is_usable, REPLACEMENT_INDEX, "string/function/table expected");
    Dialect *dialect = dialect_of(lua);
    int enclosing = count_enclosing_gsubs(lua, dialect->substitutions, stack_position());
    if (enclosing >= dialect->context->limits.most[LIMIT_RECURSION])
        budget_raise(lua, LIMIT_RECURSION, "gsub");
    dialect->substitutions = enclosing + 1;
    int results = substitute(lua);
    dialect->substitutions = enclosing;
    return results;
}

// Takes the table to keep compiled patterns in, and returns what patterns.lua is made from.
static int open_search(lua_State *lua) {
    static const luaL_Reg functions[] = {{"compile", compile},
                                         {"find", find},
                                         {"match", match},
                                         {"gmatch", gmatch},
                                         {"next_match", next_match},
                                         {"gsub", gsub},
                                         {0}};
    static __typeof__(match_ascii) *const foreign = match_ascii;
    lua_newtable(lua);
    lua_pushvalue(lua, 1);
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 2);
    field_set_pointer(lua, "match_ascii", &foreign);
    field_set_pointer(lua, "dialect", dialect_of(lua));
    return 1;
}

const luaL_Reg search_functions[] = {{"open_search", open_search}, {0}};
