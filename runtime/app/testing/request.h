// What `understudy test` was asked to do. The parent and its workers each have a copy.
#pragma once

#include "app/cli/command.h"
#include "app/session/session.h"
#include "app/testing/fields.h"
#include "files/files.h"

// A mod under test.
typedef struct Subject {
    char *path; // of the mod itself, without wrappers; may run on into a zip
    char *name; // unlike any other subject's
    bool is_in_zip;
    Files *files;     // the mod as shipped, for all but its battles
    bool has_profile; // the next field has been worked out
    Profile profile;
} Subject;

typedef struct Request {
    Subject *subjects;  // stb_ds array
    SessionSetup setup; // what every battle shares

    const char *encounter, *filter, *junit, *data_folder; // each NULL unless given
    const char *output;                                   // the folder for what failures leave
    char *coverage;                                       // the lcov file, or NULL
    bool is_coverage_named;                               // by the user
    bool update;
    int seed, frames, jobs, timeout;
    int shard, shard_count; // the first is from 1
    int explore;            // how many seeds; 0 to run the written tests
} Request;

extern const Option test_options[];

// Free the request even after a failure.
ExitStatus request_read(Request *request, const Arguments *arguments, Error *error);
void request_free(Request *request);

// The one that a job's "mod" names.
NEVER_NULL Subject *subject_of(const Request *request, const cJSON *job);
// A battle of the subject that starts with nothing saved.
SessionSetup subject_setup(const Request *request, Subject *subject, const char *encounter, uint64_t seed);
