// One written test and its battle, inside a worker.
#pragma once

#include "audio/audio.h"
#include "session/keyframes.h"
#include "testing/job.h"
#include "testing/lua/test_state.h"
#include "testing/test_plan.h"

typedef struct TestRun {
    const TestPlan *plan;
    TestedMod *mod;
    const File *file;
    char *stem; // of its artefacts
    JobResult *result;

    TestState *state;
    Saves *saves;
    Session *session;
    int most_frames;
    double deadline; // by os_monotonic_seconds

    Key *held;            // stb_ds array
    bool is_in_condition; // of wait_for
    Cue *cues;            // stb_ds array of all that has been played
    int64_t cue_cursor;
    struct TestSnapshot *snapshots; // stb_ds array
    Keyframes keyframes;
    int screenshots, printed_lines;
} TestRun;

// These do the three kinds of job that need a test's Lua state.
void test_run_list_lines(TestPlan *plan, const Job *job, JobResult *result);
void test_run_list_tests(TestPlan *plan, const Job *job, JobResult *result);
void test_run_execute(TestPlan *plan, const Job *job, JobResult *result);

// Runs one frame with the held keys and those of `input`. False if the battle is over, which is an error only
// if the mod failed or the test has passed a limit.
bool test_run_step(TestRun *run, FrameInput input, Error *error);
// Fails with the mod's own error, if it has had one.
bool test_run_check_mod(const TestRun *run, Error *error);
bool test_run_check_time(const TestRun *run, Error *error);
// Brings `cues` up to date.
void test_run_collect_cues(TestRun *run);
