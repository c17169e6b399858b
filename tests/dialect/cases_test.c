// Tables of one-line chunks, each run in a fresh state with the JIT on and off. The last two columns are the
// chunk and `tostring` of its first result, or "file:line: message" if it fails.
#include "sandbox.h"

#include <stdio.h>

static bool gives(const char *chunk, const char *expected, bool no_jit) {
    Sandbox *sandbox = sandbox_open((DialectOptions){.no_jit = no_jit}, NULL);
    const char *got = sandbox_run(sandbox, chunk);
    bool is_right = strcmp(got, expected) == 0;
    if (!is_right) fprintf(stderr, "%s\n  expected %s\n       got %s\n", chunk, expected, got);
    sandbox_close(sandbox);
    return is_right;
}

static void run_table(const char *name) {
    char *table = read_fixture(name);
    int count = 0, wrong = 0;
    strtok(table, "\n"); // the heading
    for (char *row; (row = strtok(NULL, "\n")) != NULL; count++) {
        char *expected = strrchr(row, '\t');
        *expected++ = '\0';
        const char *chunk = strrchr(row, '\t') + 1;
        wrong += !gives(chunk, expected, false) || !gives(chunk, expected, true);
    }
    free(table);
    assert_true(count > 100);
    assert_int_equal(wrong, 0);
}

TEST(chunks_give_what_was_recorded_from_moonsharp) {
    run_table("recorded.tsv");
}

TEST(chunks_follow_the_dialects_rules) {
    run_table("rules.tsv");
}

static void check_agreement(const char *fixture) {
    char *source = read_fixture(fixture);
    Sandbox *compiled = sandbox_open((DialectOptions){0}, NULL);
    Sandbox *interpreted = sandbox_open((DialectOptions){.no_jit = true}, NULL);
    assert_contains(sandbox_run(compiled, source), "agreed ");
    assert_string_equal(sandbox_run(interpreted, source), buffer_text(&compiled->result));
    sandbox_close(compiled);
    sandbox_close(interpreted);
    free(source);
}

TEST(order_and_length_match_a_model_with_the_jit_on_and_off) {
    check_agreement("order_model.lua");
}

TEST(arithmetic_is_the_same_with_the_jit_on_and_off) {
    check_agreement("arithmetic.lua");
}
