// Line coverage: counted in the workers, added up in the parent, and written as an lcov tracefile.
#pragma once

#include "testing/fields.h"
#include "testing/lua/test_state.h"
#include "testing/test_plan.h"

// Gives a result its "coverage": for each of the mod's own scripts that was loaded, lines and hits in turn.
void coverage_collect(TestState *test, ScriptHost *battle, cJSON *result);

// Start from `Coverage coverage = {0};`.
typedef struct Coverage {
    struct {
        char *key;      // the script's real path
        int64_t *value; // an stb_ds array by line: 0 if it has no code, else its hits plus 1
    } * files;
} Coverage;

void coverage_add(Coverage *coverage, const TestedMod *mod, const cJSON *result);
void coverage_format(const Coverage *coverage, Buffer *out, int *lines, int *lines_hit);
void coverage_free(Coverage *coverage);
