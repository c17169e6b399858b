// Each struct lists its fields once, in a function that serves to write, read and free it. Both processes are
// the same program, so a message is only an array of the values in that order.
#include "testing/job.h"

#include "base/containers.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct Visit {
    enum { WRITING, READING, FREEING } purpose;
    cJSON *message;
    const cJSON *next; // to be read
} Visit;

// NULL past the end of the message, and for a null.
static const char *read_text(Visit *visit) {
    const cJSON *value = visit->next;
    if (value) visit->next = value->next;
    return cJSON_GetStringValue(value);
}

static void write_text(Visit *visit, const char *text) {
    cJSON_AddItemToArray(visit->message, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void visit_text(Visit *visit, char **text) {
    const char *read = read_text(visit);
    if (read) *text = mem_string(read);
    if (visit->purpose == WRITING) write_text(visit, *text);
    if (visit->purpose == FREEING) mem_free(*text);
}

static void visit_chars(Visit *visit, char *chars, size_t size) {
    const char *read = read_text(visit);
    if (read) snprintf(chars, size, "%s", read);
    if (visit->purpose == WRITING) write_text(visit, chars);
}

// Gives the number as it should now be. It travels as text, since cJSON rounds the largest seeds.
static int64_t visit_number(Visit *visit, int64_t number) {
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    visit_chars(visit, digits, sizeof digits);
    return strtoll(digits, NULL, 10);
}

#define VISIT_NUMBER(visit, number) ((number) = (typeof(number))visit_number(visit, number))

#define VISIT_ARRAY(visit, array, visit_item)                                                                \
    do {                                                                                                     \
        int64_t length = visit_number(visit, arrlen(array));                                                 \
        while (arrlen(array) < length) memset(arraddnptr(array, 1), 0, sizeof *(array));                     \
        FOR_EACH (item, array) visit_item(visit, item);                                                      \
        if ((visit)->purpose == FREEING) arrfree(array);                                                     \
    } while (0)

static void visit_texts(Visit *visit, char ***texts) {
    VISIT_ARRAY(visit, *texts, visit_text);
}

static void visit_job(Visit *visit, Job *job) {
    VISIT_NUMBER(visit, job->kind);
    VISIT_NUMBER(visit, job->mod);
    visit_text(visit, &job->file);
    visit_text(visit, &job->name);
    VISIT_NUMBER(visit, job->index);
    VISIT_NUMBER(visit, job->line);
    visit_text(visit, &job->encounter);
    VISIT_NUMBER(visit, job->seed);
}

static void visit_line_hits(Visit *visit, LineHits *line) {
    VISIT_NUMBER(visit, line->line);
    VISIT_NUMBER(visit, line->hits);
}

static void visit_covered_file(Visit *visit, CoveredFile *file) {
    visit_text(visit, &file->path);
    VISIT_ARRAY(visit, file->lines, visit_line_hits);
}

static void visit_wave_record(Visit *visit, WaveRecord *record) {
    visit_text(visit, &record->name);
    VISIT_NUMBER(visit, record->turns);
    VISIT_NUMBER(visit, record->dodged);
    VISIT_NUMBER(visit, record->margin);
    TurnExample *example = &record->example;
    VISIT_NUMBER(visit, example->seed);
    VISIT_NUMBER(visit, example->began);
    VISIT_NUMBER(visit, example->first_hit);
    VISIT_NUMBER(visit, example->hits);
    VISIT_NUMBER(visit, example->margin);
    VISIT_NUMBER(visit, example->has_ended);
    VISIT_NUMBER(visit, example->follows_hit);
    visit_text(visit, &example->replay);
    visit_text(visit, &example->screenshot);
}

// The parent measures `seconds` itself.
static void visit_result(Visit *visit, JobResult *result) {
    VISIT_NUMBER(visit, result->failed);
    visit_chars(visit, result->failure.message, sizeof result->failure.message);
    visit_chars(visit, result->failure.file, sizeof result->failure.file);
    VISIT_NUMBER(visit, result->failure.line);
    visit_text(visit, &result->traceback);
    VISIT_NUMBER(visit, result->frame);
    VISIT_NUMBER(visit, result->other_frames);
    visit_texts(visit, &result->printed);
    visit_texts(visit, &result->notes);
    visit_texts(visit, &result->updated);
    visit_text(visit, &result->difference);
    visit_text(visit, &result->replay);
    visit_text(visit, &result->screenshot);
    VISIT_ARRAY(visit, result->tests, visit_job);
    VISIT_ARRAY(visit, result->coverage, visit_covered_file);
    visit_texts(visit, &result->explored.loaded);
    visit_texts(visit, &result->explored.offered);
    visit_texts(visit, &result->explored.chosen);
    VISIT_ARRAY(visit, result->waves, visit_wave_record);
}

static void finish_writing(Visit *visit, Buffer *out) {
    char *text = cJSON_PrintUnformatted(visit->message);
    buffer_format(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(visit->message);
}

static Visit begin_reading(const char *line) {
    cJSON *message = cJSON_Parse(line);
    return (Visit){READING, message, message ? message->child : NULL};
}

void job_encode(const Job *job, Buffer *out) {
    Visit visit = {WRITING, cJSON_CreateArray(), NULL};
    Job copy = *job;
    visit_job(&visit, &copy);
    finish_writing(&visit, out);
}

Job job_decode(const char *line) {
    Visit visit = begin_reading(line);
    Job job = {0};
    visit_job(&visit, &job);
    cJSON_Delete(visit.message);
    return job;
}

void job_result_encode(const JobResult *result, Buffer *out) {
    Visit visit = {WRITING, cJSON_CreateArray(), NULL};
    JobResult copy = *result;
    visit_result(&visit, &copy);
    finish_writing(&visit, out);
}

JobResult job_result_decode(const char *line) {
    Visit visit = begin_reading(line);
    JobResult result = {0};
    visit_result(&visit, &result);
    cJSON_Delete(visit.message);
    return result;
}

void job_free(Job *job) {
    visit_job(&(Visit){.purpose = FREEING}, job);
}

void jobs_free(Job *jobs) {
    FOR_EACH (job, jobs) job_free(job);
    arrfree(jobs);
}

void job_result_free(JobResult *result) {
    visit_result(&(Visit){.purpose = FREEING}, result);
}

void job_fail(JobResult *result, const Error *error, const char *traceback) {
    result->failed = true;
    result->failure = *error;
    mem_free(result->traceback);
    result->traceback = mem_string(traceback ? traceback : "");
}
