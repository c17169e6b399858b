// Seeded damage to source text and to patterns. The sanitizers do most of the checking.
#include "sandbox.h"

#include "dialect/syntax.h"

enum { DAMAGED_SOURCES = 400, MOST_EDITS = 3, MOST_CUT = 12 };

static void damage(Buffer *out, const char *source, Random *random) {
    static const char *const scraps[] = {"(",    ")",        "[[", "\"",    "\\",      "end", "..",  "|",
                                         "\xFF", "\xF0\x9F", "0x", "--[=[", ",",       "{",   "...", " nil ",
                                         "\n",   ":",        "-",  "#",     " or f()", " "};
    buffer_truncate(out, 0);
    for (int edits = 1 + random_below(random, MOST_EDITS); edits > 0; edits--) {
        int kept = random_below(random, (int)strlen(source));
        buffer_append(out, source, (size_t)kept);
        buffer_add(out, scraps[random_below(random, COUNT_OF(scraps))]);
        source += kept;
        source += strnlen(source, (size_t)random_below(random, MOST_CUT));
    }
    buffer_add(out, source);
}

TEST(whatever_the_parser_accepts_is_emitted_as_valid_lua) {
    char *source = read_fixture("order_model.lua");
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, "work=20K");
    Random random = {1};
    Buffer damaged = {0};
    int accepted = 0;
    for (int round = 0; round < DAMAGED_SOURCES; round++) {
        damage(&damaged, source, &random);
        SyntaxTree tree;
        Error error = {0};
        bool parses =
            syntax_parse_file(&tree, damaged.data, damaged.length, "x", &sandbox->context->limits, &error);
        syntax_free(&tree);
        accepted += parses;
        assert_true(parses || (error.line > 0 && strstr(error.message, "(column ")));
        if (parses) assert_null(strstr(sandbox_run(sandbox, damaged.data), "LuaJIT"));
    }
    assert_in_range(accepted, 10, DAMAGED_SOURCES / 2);
    buffer_free(&damaged);
    sandbox_close(sandbox);
    free(source);
}

// LuaJIT's matcher is the reference, on ASCII. Renaming a letter to a wide one must then change nothing.
TEST(random_patterns_match_as_luas_do_in_units_of_any_width) {
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    sandbox_host(sandbox, "local set = require('dialect.tables').set\n"
                          "set((...).globals, 'reference', string)");
    char *source = read_fixture("patterns.lua");
    assert_string_equal(sandbox_run(sandbox, source), "passed");
    free(source);
    sandbox_close(sandbox);
}
