// Line coverage: counted in the workers, added up in the parent, and written as an lcov tracefile.
#pragma once

#include "testing/job.h"
#include "testing/lua/test_state.h"

// Adds to an stb_ds array the counts of each of the mod's own scripts that was loaded.
void coverage_collect(TestState *test, ScriptHost *battle, CoveredFile **files);

// Start from `Coverage coverage = {0};`.
typedef struct Coverage {
    struct {
        char *key;      // the script's real path
        int64_t *value; // an stb_ds array by line: 0 if it has no code, else its hits plus 1
    } * files;
} Coverage;

void coverage_add(Coverage *coverage, const char *mod_path, const CoveredFile *files);
void coverage_format(const Coverage *coverage, Buffer *out, int *lines, int *lines_hit);
void coverage_free(Coverage *coverage);
