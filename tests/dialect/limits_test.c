#include "sandbox.h"

// The source's second line must pass the limit, and nothing after it may run.
static void check_stopped(const char *limit, const char *source, const char *message) {
    char *whole = mem_format("\n%s\nreturn 'escaped'", source);
    for (int no_jit = 0; no_jit <= 1; no_jit++) {
        Sandbox *sandbox = sandbox_open((DialectOptions){.no_jit = no_jit}, limit);
        const char *result = sandbox_run(sandbox, whole);
        if (!strstr(result, message) || !strstr(result, "main.lua:2: "))
            fail_msg("%s gave %s", source, result);
        assert_true(sandbox->error.is_limit);
        sandbox_close(sandbox);
    }
    free(whole);
}

TEST(endless_work_is_stopped_at_its_line) {
    static const char *const sources[] = {
        "while true do end",
        "repeat until false",
        "for i = 1, math.huge do end",
        "for _ in math.abs, 1 do end",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, print)",
        "xpcall(error, function() while true do end end, 'x')",
        "coroutine.resume(coroutine.create(function() while true do end end))",
        "pcall(coroutine.wrap(function() while true do end end))",
        "t = setmetatable({}, {__index = |t, n| n < 2 and 1 or t[n - 1] + t[n - 2]}) t = t[90]",
        "pcall(string.find, ('a'):rep(40), ('a*'):rep(20) .. 'b')",
        "pcall(string.gsub, ('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')",
        "local s = ('a'):rep(1e6) pcall(string.find, s, ('a'):rep(1e5) .. 'b', 1, true)",
        "local s = ('a'):rep(1e6) for i = 1, 1000 do local _ = s .. i end",
        "local s = ('a'):rep(1e6) for i = 1, 1000 do local _ = s:upper() end",
        "local s = ('a'):rep(1e6) local t = s .. 'b' for i = 1, 1000 do local _ = s < t end",
        "local t = {} for i = 1, 1e5 do table.insert(t, 1, i) end",
        "table.insert(setmetatable({}, {__len = function() return 2e9 end}), 1, 1)",
        "table.sort(setmetatable({}, {__len = function() return 2e9 end}))",
        "load(function() return ' ' end)",
        "local t = {} for i = 1, 40 do t = {t, t} end json.serialize(t)",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        check_stopped("work=1M", sources[i], "passed the work limit");
}

TEST(work_stops_at_the_same_point_with_the_jit_on_and_off_and_is_renewed_each_frame) {
    char *counts[2];
    for (int no_jit = 0; no_jit <= 1; no_jit++) {
        Sandbox *sandbox = sandbox_open((DialectOptions){.no_jit = no_jit}, "work=500K");
        sandbox_run(sandbox,
                    "n = 0 local t = {} while true do n = n + 1 t['k' .. n % 99] = ('é' .. n):find('9') end");
        counts[no_jit] =
            mem_string(sandbox_run(sandbox, "for i = 1, 1000 do end return n > 1000 and n .. ' turns'"));
        sandbox_close(sandbox);
    }
    assert_contains(counts[0], "turns");
    assert_string_equal(counts[0], counts[1]);
    free(counts[0]);
    free(counts[1]);
}

static bool keep_going_twice(void *count, Error *error) {
    return ++*(int *)count <= 2 || error_set(error, "that is enough");
}

TEST(a_supervisor_can_stop_a_long_frame) {
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    int count = 0;
    sandbox->context->keep_going = keep_going_twice;
    sandbox->context->supervisor = &count;
    assert_contains(sandbox_run(sandbox, "pcall(function() while true do end end)"), "that is enough");
    assert_int_equal(count, 3);
    sandbox_close(sandbox);
}

TEST(growing_memory_is_stopped_at_its_line) {
    static const char *const sources[] = {
        "local t = {} while true do t[#t + 1] = {} end",
        "local t = {} for i = 1, 1e9 do t[i] = i end",
        "pcall(function() local s = 'x' while true do s = s .. s end end)",
        "pcall(string.rep, 'x', 1e12)",
        "local s, t = ('x'):rep(1e6), {} for i = 1, 1000 do t[i] = s end pcall(table.concat, t)",
        "pcall(string.gsub, ('x'):rep(1e3), '.', ('y'):rep(1e6))",
        "s, t = ('x'):rep(1e6), {} for i = 1, 500 do t[i] = s end s.format(('%s'):rep(500), unpack(t))",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        check_stopped("memory=8M", sources[i], "passed the memory limit");
}

TEST(garbage_does_not_count_against_memory) {
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, "memory=8M");
    const char *source =
        "local kept = ('k'):rep(5e6) for i = 1, 2e5 do last = {('x'):rep(200) .. i} end return #kept";
    assert_string_equal(sandbox_run(sandbox, source), "5000000");
    sandbox_close(sandbox);
}

TEST(endless_recursion_is_stopped_at_its_line) {
    static const char *const sources[] = {
        "local function f() return 1 + f() end f()",
        "local function f(...) return 1 + f(1, 2, 3) end pcall(f)",
        "local function f() pcall(f) end f()",
        "local function f() return 1 + f() end coroutine.wrap(f)()",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() string.gsub('a', 'a', f) end f()",
        "local t = setmetatable({}, {__index = function(t, k) return t[k] end}) t = t.x",
        "tostring(setmetatable({}, {__tostring = tostring}))",
        "local t = {} t[1] = t json.serialize(t)",
        "json.parse(('['):rep(1e5))",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) check_stopped(NULL, sources[i], "recursion limit");
}

TEST(deep_source_is_refused) {
    static const char *const openers[] = {"(", "{", "- ", "not ", "function() return ", "1 ^ ", "|| "};
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        Buffer source = {0};
        buffer_add(&source, "return ");
        for (int level = 0; level < 100000; level++) buffer_add(&source, openers[i]);
        Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
        assert_contains(sandbox_run(sandbox, source.data), "main.lua:1: the source passed the nesting limit");
        sandbox_close(sandbox);
        buffer_free(&source);
    }
}

TEST(a_mod_holds_nothing_of_the_hosts) {
    static const char *const refusals[][2] = {
        {"return ffi or jit or io or package.loaded.ffi or package.loaders or os.execute or "
         "debug.getregistry",
         "nil"},
        {"return require 'ffi'", "main.lua:1: no file ffi.lua"},
        {"return (load('\\27LJ\\2\\2', 'x', 'b'))", "nil"},
        {"return string.dump(print)", "main.lua:1: unable to dump given function"},
        {"return debug.getupvalue(pairs, 1) or debug.getupvalue(('a'):gmatch('a'), 1) or "
         "debug.getinfo(1).func",
         "nil"},
        {"return debug.setupvalue(coroutine.wrap(print), 1, 1) or debug.getupvalue(function() end, 2)",
         "nil"},
        {"return getmetatable({}) or getmetatable(1) or getmetatable(print) or debug.getmetatable({})",
         "nil"},
        {"return type(select(2, pcall(assert, false, {is_limit = true})))", "string"},
        {"local n = 0 for _ in pairs(getmetatable('')) do n = n + 1 end return n", "1"},
        {"return load('return \\255refuel')()", "nil"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
        assert_string_equal(sandbox_run(sandbox, refusals[i][0]), refusals[i][1]);
        sandbox_close(sandbox);
    }
}
