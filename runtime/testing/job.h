// A piece of work for a worker process, and what comes of it. Each owns its strings and its stb_ds arrays.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum JobKind {
    JOB_LIST_LINES, // of all the mod's scripts, for coverage
    JOB_LIST_TESTS, // of one file
    JOB_TEST,
    JOB_EXPLORE,
    JOB_SHORTEN, // an explored battle that failed
    JOB_DODGE,
} JobKind;

enum { NO_SEED = -1, NO_BATTLE = -1, NO_MARGIN = INT32_MAX };

typedef struct Job {
    JobKind kind;
    int mod;           // an index into the plan's
    char *file, *name; // of the test; for a bot's battle, the encounter's script and what the bot does
    int index, line;   // of the test in its file
    char *encounter;   // for a bot's battle
    int64_t seed;      // or NO_SEED
} Job;

typedef struct LineHits {
    int line;
    int64_t hits;
} LineHits;

typedef struct CoveredFile {
    char *path; // in the mod
    LineHits *lines;
} CoveredFile;

// Sets of names: the wave scripts that were loaded, and the ACT commands that were offered and chosen.
typedef struct Explored {
    char **loaded, **offered, **chosen;
} Explored;

// One turn that the dodging bot played.
typedef struct TurnExample {
    int64_t seed;
    int began, first_hit; // frames
    int hits, margin;
    bool has_ended, follows_hit;
    char *replay, *screenshot; // each may be NULL
} TurnExample;

// How that bot fared with a wave, or with waves that come together.
typedef struct WaveRecord {
    char *name;
    int turns, dodged;
    int margin; // in pixels, the narrowest of the turns that were dodged; or NO_MARGIN
    TurnExample example;
} WaveRecord;

typedef struct JobResult {
    bool failed;
    Error failure;
    char *traceback;
    int frame;        // the last that its battle ran, or NO_BATTLE
    int other_frames; // that it ran in branches which were left
    double seconds;

    char **printed, **notes;
    char **updated;                         // golden screenshots
    char *difference, *replay, *screenshot; // the files that a failure left; each may be NULL

    Job *tests; // that a file declares
    CoveredFile *coverage;
    Explored explored;
    WaveRecord *waves;
} JobResult;

// `traceback` may be NULL.
void job_fail(JobResult *result, const Error *error, const char *traceback);

// Between processes, each is one line of JSON.
void job_encode(const Job *job, Buffer *out);
Job job_decode(const char *line);
void job_result_encode(const JobResult *result, Buffer *out);
JobResult job_result_decode(const char *line);

void job_free(Job *job);
// Frees an array of them.
void jobs_free(Job *jobs);
void job_result_free(JobResult *result);
