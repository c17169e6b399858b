// What `understudy test` was asked to do. The parent and its workers each have a copy.
#pragma once

#include "base/terminal.h"
#include "files/files.h"
#include "session/session.h"
#include "testing/fields.h"

// A mod under test.
typedef struct TestedMod {
    char *path; // of the mod itself, without wrappers; may run on into a zip
    char *name; // unlike any other subject's
    bool is_in_zip;
    Files *files;     // the mod as shipped, for all but its battles
    bool has_profile; // the next field has been worked out
    Profile profile;
} TestedMod;

typedef struct TestPlan {
    TestedMod *mods;    // stb_ds array
    SessionSetup setup; // what every battle shares

    const char *encounter, *filter, *junit, *data_folder; // each NULL unless given
    const char *output;                                   // the folder for what failures leave
    char *coverage;                                       // the lcov file, or NULL
    bool is_coverage_named;                               // by the user
    bool update;
    int seed, frames, jobs, timeout;
    int shard, shard_count; // the first is from 1
    int explore;            // how many seeds; 0 to run the written tests
} TestPlan;

// Needs `setup`. Fails if the mod cannot be read.
bool test_plan_add_mod(TestPlan *plan, const char *path, Error *error);
void test_plan_free(TestPlan *plan);

// The one that a job's "mod" names.
NEVER_NULL TestedMod *mod_of_job(const TestPlan *plan, const cJSON *job);
// A battle of the subject that starts with nothing saved.
SessionSetup tested_mod_setup(const TestPlan *plan, TestedMod *mod, const char *encounter, uint64_t seed);
