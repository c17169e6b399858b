// What `understudy test` was asked to do. The parent and its workers each have a copy.
#pragma once

#include "base/terminal.h"
#include "files/files.h"
#include "session/session.h"

typedef struct TestedMod {
    char *path; // of the mod itself, without wrappers; may run on into a zip
    char *name; // different for each mod of the plan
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
    bool has_frames; // given by the user
    int seed, frames, jobs, timeout;
    int shard, shard_count; // the first is from 1
    int explore, dodge;     // how many seeds; both are 0 to run the written tests
} TestPlan;

// Needs `setup`. Fails if the mod cannot be read.
bool test_plan_add_mod(TestPlan *plan, const char *path, Error *error);
void test_plan_free(TestPlan *plan);

// Whether the test or battle of this number, from 0, falls to this shard.
bool is_in_shard(const TestPlan *plan, int number);

// A battle of the mod that starts with nothing saved.
SessionSetup tested_mod_setup(const TestPlan *plan, TestedMod *mod, const char *encounter, uint64_t seed);
// The .lua files in a folder of the mod and below it. The caller arrfrees the array.
const File **tested_mod_scripts(const TestedMod *mod, const char *folder);
