// One written test and its battle, inside a worker.
#pragma once

#include "app/testing/fields.h"
#include "app/testing/request.h"
#include "audio/audio.h"
#include "script/testing/test_state.h"

typedef struct Trial {
    const Request *request;
    Subject *subject;
    const File *file;
    char *stem; // of its artefacts
    cJSON *result;

    TestState *state;
    Saves *saves;
    Session *session;
    int most_frames;
    double deadline; // by os_monotonic_seconds

    Key *held;      // stb_ds array
    bool is_asking; // a condition of wait_for is running
    Cue *cues;      // stb_ds array of all that has been played
    int64_t cue_cursor;
    int screenshots, printed_lines;
} Trial;

// For a job that has a "mod" and a "file": gives the file's "tests", each with a "name" and a "line".
void trial_list(Request *request, const cJSON *job, cJSON *result);
// For one that also has an "index" and a "name": runs that test.
void trial_run(Request *request, const cJSON *job, cJSON *result);
// For one that has a "mod": gives the "coverage" of all its scripts, unrun.
void trial_survey(Request *request, const cJSON *job, cJSON *result);

// Runs one frame with the held keys and those of `input`. False if the battle is over, which is an error only
// if the mod failed or the test has passed a limit.
bool trial_step(Trial *trial, InputSnapshot input, Error *error);
// Fails with the mod's own error, if it has had one.
bool trial_check_mod(const Trial *trial, Error *error);
bool trial_check_time(const Trial *trial, Error *error);
// Brings `cues` up to date.
void trial_hear_cues(Trial *trial);
