#include "app/testing/suite.h"

#include "app/testing/script_lists.h"
#include "base/containers.h"
#include "base/utf8.h"
#include "files/files.h"
#include "files/path.h"

typedef struct Suite {
    Tally *tally;
    cJSON *tests; // the jobs of this shard
    int *found;   // by mod: its tests, and its files that failed to load
    int matching; // of the tests, in every shard
} Suite;

static void add_listings(cJSON *jobs, const Subject *subject, int mod) {
    const File **scripts = scripts_under(subject->files, "Tests");
    FOR_EACH (script, scripts) {
        const char *path = (*script)->short_path;
        if (!strchr(path_after(path, "Tests"), '/') && path_has_extension(path, "_test.lua"))
            cJSON_AddStringToObject(add_job(jobs, "list", mod), "file", path);
    }
    arrfree(scripts);
}

static bool matches(const char *filter, const char *file, const char *name) {
    if (!filter) return true;
    char *title = mem_format("%s: %s", file, name), *folded = utf8_lower(title), *part = utf8_lower(filter);
    bool found = strstr(folded, part) != NULL;
    free(title);
    free(folded);
    free(part);
    return found;
}

// For a failure that belongs to no test.
static void report_obstacle(Tally *tally, int mod, const char *file, const char *name, const cJSON *result) {
    cJSON *test = cJSON_CreateObject();
    cJSON_AddNumberToObject(test, "mod", mod);
    cJSON_AddStringToObject(test, "file", file);
    cJSON_AddStringToObject(test, "name", name);
    tally_verdict(tally, test, result);
    cJSON_Delete(test);
}

static void hear_listing(void *user, const cJSON *listing, const cJSON *result) {
    Suite *suite = user;
    const Request *request = suite->tally->request;
    const char *file = field_text(listing, "file");
    int mod = field_int(listing, "mod"), index = -1;
    suite->found[mod] += is_failure(result) + cJSON_GetArraySize(field(result, "tests"));
    if (is_failure(result)) report_obstacle(suite->tally, mod, file, "loading the file", result);
    FOR_EACH_ITEM (test, field(result, "tests")) {
        index++;
        if (!matches(request->filter, file, field_text(test, "name")) ||
            !is_in_shard(request, suite->matching++))
            continue;
        cJSON *job = add_job(suite->tests, "test", mod);
        cJSON_AddStringToObject(job, "file", file);
        cJSON_AddNumberToObject(job, "index", index);
        FOR_EACH_ITEM (fact, test) cJSON_AddItemToObject(job, fact->string, cJSON_Duplicate(fact, false));
    }
}

static void hear_test(void *tally, const cJSON *job, const cJSON *result) {
    tally_work(tally, job, result);
    tally_verdict(tally, job, result);
}

static void report_no_tests(Tally *tally, int mod, const Error *error) {
    cJSON *result = cJSON_CreateObject();
    add_failure(result, error, NULL);
    report_obstacle(tally, mod, "Tests", "finding tests", result);
    cJSON_Delete(result);
}

// A shard may be empty, so long as another is not.
static void insist_on_tests(const Suite *suite) {
    const Request *request = suite->tally->request;
    Error error = {0};
    for (int mod = 0; mod < arrlen(request->subjects); mod++) {
        if (suite->found[mod] > 0) continue;
        error_set(&error,
                  "%s has no tests; they are declared with test(\"name\", function(battle) ... end) in "
                  "Tests/*_test.lua",
                  request->subjects[mod].path);
        report_no_tests(suite->tally, mod, &error);
    }
    if (error_is_set(&error) || !request->filter || suite->matching > 0) return;
    error_set(&error, "no tests match --filter \"%s\"", request->filter);
    report_no_tests(suite->tally, 0, &error);
}

void suite_run(Tally *tally) {
    const Subject *subjects = tally->request->subjects;
    Suite suite = {tally, cJSON_CreateArray(), mem_zeroed(arrlenu(subjects), sizeof(int)), 0};
    cJSON *listings = cJSON_CreateArray();
    for (int mod = 0; mod < arrlen(subjects); mod++) add_listings(listings, &subjects[mod], mod);
    crew_run(tally->crew, listings, hear_listing, &suite);
    crew_run(tally->crew, suite.tests, hear_test, tally);
    insist_on_tests(&suite);
    cJSON_Delete(listings);
    cJSON_Delete(suite.tests);
    free(suite.found);
}
