// cmocka, with tests that register themselves:
//
//     TEST(a_stale_handle_finds_nothing) { assert_null(...); }
//
// Each folder of tests/ is one program. Its optional argument is a pattern such as "*handle*".
#pragma once

#include "support/on_windows.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name)                                                                                           \
    static void name(void);                                                                                  \
    static void run_##name(void **state) {                                                                   \
        (void)state;                                                                                         \
        name();                                                                                              \
    }                                                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                              \
        test_add(#name, run_##name, NULL);                                                                   \
    }                                                                                                        \
    static void name(void)

void test_add(const char *name, CMUnitTestFunction run, void *state);

#define assert_near(got, wanted) assert_float_equal(got, wanted, 1e-3)
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

// A path inside a folder that is the running test's own. Folder and string are removed when the test ends.
const char *test_path(const char *relative);
// These write to test_path(relative), making the folders on the way.
void test_write(const char *relative, const char *text);
void test_write_bytes(const char *relative, const void *bytes, size_t length);
