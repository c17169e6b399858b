// Source text in, and places out: encodings, syntax errors, lines, files, the cache, coverage and the tree.
#include "sandbox.h"

#include "dialect/syntax.h"

static void check(const char *source, const char *expected) {
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    assert_string_equal(sandbox_run(sandbox, source), expected);
    sandbox_close(sandbox);
}

TEST(scripts_load_as_people_save_them) {
    check("\xEF\xBB\xBFreturn 'é'", "é");
    check("return #'caf\xE9' .. 'caf\xE9' -- d\xE9j\xE0", "4caf\xEF\xBF\xBD");
    check("local s = [[\r\na\r\nb]]\r\nreturn #s .. 'x\\\r\ny'", "3x\ny");
    check("#!/usr/bin/lua\nreturn\xC2\xA0\xE3\x80\x80 1", "1");
    check("", "nil");

    static const char little[] = "\xFF\xFEr\0e\0t\0u\0r\0n\0'\0\xE9\0\x3D\xD8\0\xDE'\0";
    static const char big[] = "\xFE\xFF\0r\0e\0t\0u\0r\0n\0'\0\xE9\0'";
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    assert_string_equal(sandbox_run_bytes(sandbox, little, sizeof little - 1), "é😀");
    assert_string_equal(sandbox_run_bytes(sandbox, big, sizeof big - 1), "é");
    assert_contains(sandbox_run_bytes(sandbox, little + 2, sizeof little - 3), "save it as UTF-8");
    sandbox_close(sandbox);
}

TEST(syntax_errors_give_line_and_column) {
    check("x = 1\r\ny = 'é' + * 2", "main.lua:2: unexpected symbol near '*' (column 11)");
    check("if x then\n\nfoo(", "main.lua:3: unexpected symbol near the end of the file (column 5)");
    check("function f()\n  if x then\nend",
          "main.lua:3: 'end' expected (to close 'function' at line 1) near the end of the file (column 4)");
    check("x = 'abc\ny = 1", "main.lua:1: unfinished string near ''abc' (column 5)");
    check("\n  --[[ never\nends", "main.lua:2: unfinished long comment near '--[[ never' (column 3)");
    check("x = 1end", "main.lua:1: malformed number near '1end' (column 5)");
    check("x = '\\256'", "main.lua:1: decimal escape too large near ''\\256' (column 5)");
    check("x = “a”", "main.lua:1: unexpected symbol near '“' (column 5)");
    check("x = 1\n\x1A", "main.lua:2: unexpected symbol near the invisible character U+001A (column 1)");
    check("f() = 1", "main.lua:1: only a variable or a field can be assigned to near '=' (column 5)");
    check("x\ny = 1", "main.lua:2: '=' or a call is expected near 'y' (column 1)");
    check("do break end", "main.lua:1: 'break' is not inside a loop (column 4)");
    check("do ::a:: end\ngoto a", "main.lua:2: no visible label 'a' for goto (column 1)");
    check("function f() return ... end",
          "main.lua:1: cannot use '...' outside a vararg function near '...' (column 21)");
    check("\ngoto a\nlocal x\n::a:: print(x)", "main.lua:2: <goto a> jumps into the scope of local 'x'");
}

TEST(errors_name_their_own_line_where_code_is_reordered) {
    check("local t = {\n  1,\n  missing.first,\n  key = 2,\n}",
          "main.lua:3: attempt to index a nil value ('missing')");
    check("local t = {\n  1,\n  key = nil + 1,\n  2}",
          "main.lua:3: attempt to perform arithmetic on a nil value");
    check("missing.x =\n  tostring(1)", "main.lua:1: attempt to index a nil value ('missing')");
    check("\nfunction missing.f()\n\nend", "main.lua:2: attempt to index a nil value ('missing')");
    check("--[[\n]] local s = [[\n]]\ntable.insert(nil,\n 1)",
          "main.lua:4: bad argument #1 to 'insert' (table expected, got nil)");
    check("local _, message = pcall(function()\n  error('first')\nend)\nerror(message, 0)",
          "main.lua:2: first");
    check("local function f()\n  error('blame', 2)\nend\nf()", "main.lua:4: blame");
}

TEST(a_traceback_holds_only_the_mods_frames_through_files_and_coroutines) {
    test_write("lib.lua", "local lib = {}\nfunction lib.Run()\n  return error('deep')\nend\nreturn lib");
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    const char *source = "local function body()\n  require('lib').Run()\nend\ncoroutine.wrap(body)()";
    assert_string_equal(sandbox_run(sandbox, source), "lib.lua:3: deep");
    assert_string_equal(buffer_text(&sandbox->traceback),
                        "lib.lua:3: in Run\nmain.lua:2: in body\nmain.lua:4: in main chunk");
    sandbox_close(sandbox);
}

TEST(files_load_once_or_each_time_and_can_yield) {
    test_write("once.lua", "runs = (runs or 0) + 1 coroutine.yield(...)");
    test_write("each.lua", "return coroutine.yield('each'), who");
    test_write("broken.lua", "\nx = = 1");
    check("local f = coroutine.wrap(function() require 'once' return require 'once', dofile 'each.lua' end)\n"
          "return f() .. f() .. select(2, f('!')) .. runs",
          "onceeach!1");
    check("return select(2, loadfile 'broken.lua')",
          "broken.lua:(2,4-4): unexpected symbol near '=' (column 5)");
    check("require 'broken'", "broken.lua:2: unexpected symbol near '=' (column 5)");
    check("\nloadfile 'none.lua'", "main.lua:2: no file none.lua");
    check("local _ENV = {who = 'me', coroutine = {yield = type}, select = select, loadfilesafe = "
          "loadfilesafe}\n"
          "return select(2, loadfilesafe('each.lua')())",
          "me");
}

TEST(scripts_share_no_library_string_metatable_or_generator) {
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    sandbox_host(sandbox, "local scripts = require 'dialect.scripts'\n"
                          "local other = scripts.create()\n"
                          "require('dialect.tables').set((...).globals, 'InOther', function(source)\n"
                          "    return (select(2, scripts.call(other, scripts.run, source, 'other.lua')))\n"
                          "end)");
    const char *source =
        "math.randomseed(1) local first = math.random() math.randomseed(1)\n"
        "table.insert, getmetatable('').__index = nil, function() return 'mine' end\n"
        "local theirs = InOther [[math.random() return ('a'):upper() .. type(table.insert)]]\n"
        "return theirs .. ('a').upper .. tostring(math.random() == first)";
    assert_string_equal(sandbox_run(sandbox, source), "Afunctionminetrue");
    sandbox_close(sandbox);
}

TEST(a_cached_chunk_serves_another_state_and_an_edited_one_is_compiled_afresh) {
    DialectCache *cache = dialect_cache_create();
    for (int battle = 0; battle < 2; battle++) {
        Sandbox *sandbox = sandbox_open((DialectOptions){.cache = cache}, "work=100K");
        assert_string_equal(sandbox_run(sandbox, "n = (n or 0) + 1 return n"), "1");
        assert_string_equal(sandbox_run(sandbox, "n = (n or 0) + 1 return n"), "2");
        assert_string_equal(sandbox_run(sandbox, "n = (n or 0) + 2 return n"), "4");
        assert_contains(sandbox_run(sandbox, "\nwhile true do end"),
                        "main.lua:2: the script passed the work limit");
        sandbox_close(sandbox);
    }
    dialect_cache_destroy(cache);
}

static void add_hits(void *out, const char *file, int line, int64_t hits) {
    buffer_format(out, "%s:%d=%d ", file, line, (int)hits);
}

TEST(coverage_counts_each_line_that_holds_a_statement) {
    Sandbox *sandbox = sandbox_open((DialectOptions){.coverage = true}, NULL);
    sandbox_run(
        sandbox,
        "for i = 1, 3 do\n  -- a comment\n  if i > 5 then\n    print(i)\n  end\nend\nload('x = 1')()");
    Buffer hits = {0};
    dialect_coverage(sandbox->dialect, add_hits, &hits);
    assert_string_equal(hits.data, "main.lua:1=1 main.lua:3=3 main.lua:4=0 main.lua:7=1 ");
    buffer_free(&hits);
    sandbox_close(sandbox);
}

static bool add_global(void *out, const Syntax *node, const Syntax *parent) {
    if (node->kind == SYNTAX_GLOBAL)
        buffer_format(out, "%s%s@%d:%d ", node->name->text, parent->kind == SYNTAX_CALL ? "()" : "",
                      node->line, node->column);
    return node->kind != SYNTAX_TABLE;
}

TEST(the_tree_tells_globals_from_locals) {
    static const char source[] = "local UI = UI\nfunction f(a) g(UI.x, {hidden}) return a + b end";
    Limits limits = limits_default();
    Error error = {0};
    SyntaxTree tree;
    Buffer globals = {0};
    assert_true(syntax_parse_file(&tree, source, strlen(source), "a.lua", &limits, &error));
    syntax_walk(tree.root, add_global, &globals);
    assert_string_equal(globals.data, "UI@1:12 f@2:10 g()@2:15 b@2:44 ");
    buffer_free(&globals);
    syntax_free(&tree);
}
