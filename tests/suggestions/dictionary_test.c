#include "base/geometry.h"
#include "check/dictionary.h"
#include "support/test.h"

#include <string.h>

enum { LONGEST = 9, NAMES = 40, SEARCHES = 3000 };

// The whole table, with no short cuts.
static int edits_between(const char *a, const char *b) {
    int table[LONGEST + 1][LONGEST + 1], height = (int)strlen(a), width = (int)strlen(b);
    for (int i = 0; i <= height; i++) {
        for (int j = 0; j <= width; j++) {
            int best = i + j;
            if (i && j)
                best = min_int(table[i - 1][j - 1] + (a[i - 1] != b[j - 1]),
                               min_int(table[i - 1][j], table[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_int(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return table[height][width];
}

static unsigned next_random(unsigned *seed) {
    *seed = *seed * 1103515245U + 12345U;
    return *seed >> 16;
}

static void make_name(char *name, unsigned *seed) {
    unsigned length = next_random(seed) % (LONGEST + 1);
    for (unsigned i = 0; i < length; i++) name[i] = "abc"[next_random(seed) % 3];
    name[length] = '\0';
}

TEST(a_search_agrees_with_trying_every_name) {
    char names[NAMES][LONGEST + 1], wanted[LONGEST + 1];
    unsigned seed = 1;
    Dictionary dictionary = {0};
    for (int i = 0; i < NAMES; i++) {
        make_name(names[i], &seed);
        dictionary_add(&dictionary, names[i]);
    }
    for (int search = 0; search < SEARCHES; search++) {
        make_name(wanted, &seed);
        int least = LONGEST, allowed = min_int((int)strlen(wanted) / 3, 2);
        for (int i = 0; i < NAMES; i++) least = min_int(least, edits_between(wanted, names[i]));
        const char *close = dictionary_close_name(&dictionary, wanted);
        assert_int_equal(close ? edits_between(wanted, close) : -1, least <= allowed ? least : -1);
    }
    dictionary_free(&dictionary);
}

TEST(ties_go_to_the_same_spelling_and_then_to_the_same_initial) {
    Dictionary dictionary = {0};
    const char *names[] = {"Kill", "nil", "update", "Update"};
    for (int i = 0; i < 4; i++) dictionary_add(&dictionary, names[i]);
    assert_string_equal(dictionary_close_name(&dictionary, "update"), "update");
    assert_string_equal(dictionary_close_name(&dictionary, "UPDATE"), "Update");
    assert_string_equal(dictionary_close_name(&dictionary, "nill"), "nil");
    dictionary_free(&dictionary);
}
