// A set of names, in which to find the one that a mistyped name was meant to be. A search takes about the
// same time however many there are. Start from `Dictionary dictionary = {0};`.
#pragma once

#include <stdbool.h>

typedef struct Dictionary {
    const char **names; // stb_ds array; the strings are borrowed
    bool is_sorted;
} Dictionary;

void dictionary_add(Dictionary *dictionary, const char *name);
void dictionary_free(Dictionary *dictionary);

// The nearest name, which may be `wanted` itself; NULL unless it is close. An edit adds, drops, changes or
// swaps letters, and letter case is free. Close means one edit, or two if what follows the last '/' has six
// letters or more. A name of one or two letters gets none.
const char *dictionary_close_name(Dictionary *dictionary, const char *wanted);
