// string.find, match, gmatch and gsub. Positions count units, and every step of matching counts as work.
#include "dialect/pattern.h"
#include "dialect/state.h"
#include "dialect/units.h"

#include <math.h>

enum { STEPS_PER_UNIT_OF_WORK = 4, WORK_PER_SEARCH = 2, LONGEST_RECOUNTED = 256 };

typedef struct Search {
    lua_State *lua;
    int subject_index;
    bool is_anchored;
    Matcher matcher;
} Search;

static void start_search(Search *search, lua_State *lua, int subject_index, int pattern_index) {
    Matcher *matcher = &search->matcher;
    int subject_length, pattern_length;
    search->lua = lua;
    search->subject_index = subject_index;
    search->is_anchored = false;
    matcher->subject = check_text(lua, subject_index, &subject_length);
    matcher->subject_end = matcher->subject + subject_length;
    matcher->pattern = check_text(lua, pattern_index, &pattern_length);
    matcher->pattern_end = matcher->pattern + pattern_length;
    matcher->fault = NULL;
}

static void read_anchor(Search *search) {
    search->is_anchored = *search->matcher.pattern == '^';
    search->matcher.pattern += search->is_anchored;
}

// A known position in the subject to count from: the one last asked about if the subject is long.
static TextCursor *cursor_for(const Search *search, TextCursor *fresh) {
    Dialect *dialect = dialect_of(search->lua);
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

// Finds the first match at or after a place.
static bool find_from(Search *search, const char *at) {
    Matcher *matcher = &search->matcher;
    int64_t allowed = dialect_of(search->lua)->context->work.left * STEPS_PER_UNIT_OF_WORK;
    matcher->steps_left = allowed;
    bool is_found = pattern_find(matcher, at, search->is_anchored);
    budget_charge(search->lua, WORK_PER_SEARCH + (allowed - matcher->steps_left) / STEPS_PER_UNIT_OF_WORK);
    if (matcher->fault) luaL_error(search->lua, "%s", matcher->fault);
    return is_found;
}

static bool find_plain(Search *search, const char *from) {
    const Matcher *matcher = &search->matcher;
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    for (const char *at = from; matcher->subject_end - at >= length; from = ++at) {
        if (length > 0) at = memchr(at, *matcher->pattern, (size_t)(matcher->subject_end - at - length + 1));
        budget_charge(search->lua,
                      1 + ((at ? at : matcher->subject_end) - from + length) / BYTES_PER_UNIT_OF_WORK);
        if (!at) return false;
        search->matcher.start = at;
        search->matcher.end = at + length;
        if (memcmp(at, matcher->pattern, (size_t)length) == 0) return true;
    }
    return false;
}

// With no captures, the first is the whole match.
static void push_capture(const Search *search, int index) {
    const Matcher *matcher = &search->matcher;
    if (index >= matcher->capture_count && index > 0) luaL_error(search->lua, "invalid capture index");
    Capture whole = {search->matcher.start, (int)(search->matcher.end - search->matcher.start)};
    Capture capture = matcher->capture_count > 0 ? matcher->captures[index] : whole;
    if (capture.length == CAPTURE_OPEN) luaL_error(search->lua, "unfinished capture");
    if (capture.length == CAPTURE_POSITION)
        lua_pushinteger(search->lua, units_before(search, capture.start) + 1);
    else
        lua_pushlstring(search->lua, capture.start, (size_t)capture.length);
}

static int push_captures(const Search *search, int least) {
    int count = search->matcher.capture_count > least ? search->matcher.capture_count : least;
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
    start_search(&search, lua, 1, 2);
    // MoonSharp, like Lua, takes a pattern without special characters as plain text, so ")" is found.
    bool is_plain =
        lua_toboolean(lua, 4) ||
        search.matcher.pattern + strcspn(search.matcher.pattern, "^$*+?.([%-") == search.matcher.pattern_end;
    if (!is_plain) read_anchor(&search);
    const char *from = place_of(&search, luaL_optnumber(lua, 3, 1));
    if (!from || !(is_plain ? find_plain : find_from)(&search, from)) return push_nil(lua);
    lua_pushinteger(lua, units_before(&search, search.matcher.start) + 1);
    lua_pushinteger(lua, units_before(&search, search.matcher.end));
    return 2 + (is_plain ? 0 : push_captures(&search, 0));
}

static int match(lua_State *lua) {
    Search search;
    start_search(&search, lua, 1, 2);
    read_anchor(&search);
    const char *from = place_of(&search, luaL_optnumber(lua, 3, 1));
    return from && find_from(&search, from) ? push_captures(&search, 1) : push_nil(lua);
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
    start_search(&search, lua, 1 + SCAN_SUBJECT, 1 + SCAN_PATTERN);
    const char *from = search.matcher.subject + lua_tointeger(lua, 1 + SCAN_BYTE);
    if (from > search.matcher.subject_end || !find_from(&search, from)) return push_nil(lua);
    lua_pushinteger(lua, after_match(&search) - search.matcher.subject);
    lua_rawseti(lua, 1, SCAN_BYTE);
    return push_captures(&search, 1);
}

static int gmatch(lua_State *lua) {
    Search search;
    start_search(&search, lua, 1, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, 0);
    lua_createtable(lua, SCAN_BYTE, 0);
    lua_insert(lua, 1);
    for (int item = SCAN_BYTE; item >= SCAN_SUBJECT; item--) lua_rawseti(lua, 1, item);
    return 1;
}

enum { REPLACEMENT_INDEX = 3 };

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
    start_search(&search, lua, 1, 2);
    read_anchor(&search);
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
        if (search.is_anchored) break;
    }
    add_bytes(&out, copied, search.matcher.subject_end);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

static void leave_substitution(Dialect **dialect) {
    (*dialect)->substitutions--;
}

// A replacement function may call gsub again, and LuaJIT does not watch the C stack.
static int gsub(lua_State *lua) {
    bool is_usable = lua_isstring(lua, REPLACEMENT_INDEX) || lua_istable(lua, REPLACEMENT_INDEX) ||
                     lua_isfunction(lua, REPLACEMENT_INDEX);
    luaL_argcheck(lua, is_usable, REPLACEMENT_INDEX, "string/function/table expected");
    __attribute__((cleanup(leave_substitution))) Dialect *dialect = dialect_of(lua);
    if (++dialect->substitutions > dialect->context->limits.most[LIMIT_RECURSION])
        budget_raise(lua, LIMIT_RECURSION, "gsub");
    return substitute(lua);
}

const luaL_Reg search_functions[] = {
    {"find", find}, {"match", match}, {"gmatch", gmatch}, {"next_match", next_match}, {"gsub", gsub}, {0}};
