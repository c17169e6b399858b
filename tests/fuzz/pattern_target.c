// The input's lines are a pattern, a subject and a replacement. For plain ASCII, LuaJIT's own matcher must
// find the same.
#include "dialect/pattern.h"
#include "dialect/units.h"
#include "fuzz/bare_script.h"
#include "fuzz/fuzz.h"

#include <lualib.h>

enum { PATTERN, SUBJECT, REPLACEMENT, LINES, MOST_STEPS = 20000 };

static const char library_calls[] =
    "local pattern, subject, replacement = ...\n"
    "local function all() local found = {} for a, b in subject:gmatch(pattern) do found[a] = b or 1 end\n"
    "    return found end\n"
    "local function try(...) return {pcall(...)} end\n"
    "return try(string.find, subject, pattern, #replacement - 4), try(string.match, subject, pattern),\n"
    "    try(string.find, subject, pattern, 2, true), try(all),\n"
    "    try(string.gsub, subject, pattern, replacement), try(string.gsub, subject, pattern, string.upper),\n"
    "    try(string.format, replacement, subject, #subject, pattern), try(os.date, replacement, #subject),\n"
    "    try(json.parse, subject), try(tonumber, subject), subject:reverse():sub(2, -2)\n";

static BareScript script;
static lua_State *reference;

static void open_states(void) {
    script = bare_script_open(false);
    reference = luaL_newstate();
    luaL_openlibs(reference);
}

static void close_states(void) {
    bare_script_close(&script);
    lua_close(reference);
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80) text++;
    return !*text;
}

// Unicode's punctuation leaves out signs such as + and $.
static bool has_same_meaning(const char *pattern, const char *subject) {
    return is_ascii(pattern) && is_ascii(subject) && !strstr(pattern, "%p") && !strstr(pattern, "%P");
}

static void compare_with_reference(const Matcher *matcher, const char *pattern, bool is_found) {
    lua_getglobal(reference, "string");
    lua_getfield(reference, -1, "find");
    lua_pushstring(reference, matcher->subject);
    lua_pushstring(reference, pattern);
    if (lua_pcall(reference, 2, 2, 0) == LUA_OK) {
        lua_Integer first = is_found ? matcher->start - matcher->subject + 1 : 0;
        lua_Integer last = is_found ? matcher->end - matcher->subject : 0;
        fuzz_require(first == lua_tointeger(reference, -2) && last == lua_tointeger(reference, -1),
                     "LuaJIT does not find %s from %d to %d", pattern, (int)first, (int)last);
    }
    lua_settop(reference, 0);
}

// In a block of exactly its size, so that the sanitizer sees any read past the end.
static char *as_mod_string(const char *text) {
    Buffer units = {0};
    units_add_utf8(&units, text, strlen(text));
    char *copy = mem_string(buffer_text(&units));
    buffer_free(&units);
    return copy;
}

static void check_matcher(char *const *lines) {
    char *pattern = as_mod_string(lines[PATTERN]), *subject = as_mod_string(lines[SUBJECT]);
    Pattern *compiled = mem_resize(NULL, pattern_size((int)strlen(pattern)));
    pattern_compile(compiled, pattern, (int)strlen(pattern), true);
    Matcher matcher = {subject, strchr(subject, '\0'), compiled, .steps_left = MOST_STEPS};
    bool is_found = pattern_find(&matcher, subject);
    for (int i = 0; is_found && i < compiled->capture_count; i++) {
        Capture capture = matcher.captures[i];
        fuzz_require(capture.length < 0 || is_mod_string(capture.start, (size_t)capture.length),
                     "a capture splits a character");
    }
    if (!matcher.fault && matcher.steps_left >= 0 && has_same_meaning(pattern, subject))
        compare_with_reference(&matcher, pattern, is_found);
    mem_free(compiled);
    free(pattern);
    free(subject);
}

static void run(const char *bytes, size_t length) {
    char *lines[LINES];
    for (int i = 0; i < LINES; i++) lines[i] = fuzz_take_line(&bytes, &length);
    check_matcher(lines);
    Buffer results = {0};
    bare_script_run(&script, library_calls, sizeof library_calls - 1, lines, LINES, &results);
    const char *text = buffer_text(&results);
    fuzz_require(strncmp(text, "table", strlen("table")) == 0 || strstr(text, "limit"), "%s", text);
    buffer_free(&results);
    for (int i = 0; i < LINES; i++) free(lines[i]);
}

const FuzzTarget pattern_target = {"pattern", run, open_states, close_states, .mutations = 3000};
