#include "testing/suite.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/path.h"

typedef struct Suite {
    Reporter *reporter;
    Job *tests;   // of this shard
    int *found;   // by mod: its tests, and its files that failed to load
    int matching; // of the tests, in every shard
} Suite;

static void add_listings(Job **jobs, const TestPlan *plan, int mod) {
    const File **scripts = tested_mod_scripts(&plan->mods[mod], "Tests");
    FOR_EACH (script, scripts) {
        const char *path = (*script)->short_path;
        if (strchr(path_after(path, "Tests"), '/') || !path_has_extension(path, "_test.lua")) continue;
        arrput(*jobs, ((Job){JOB_LIST_TESTS, mod, mem_string(path), mem_string("loading the file"),
                             .seed = NO_SEED}));
    }
    arrfree(scripts);
}

static bool matches(const char *filter, const Job *test) {
    if (!filter) return true;
    char *title = mem_format("%s: %s", test->file, test->name);
    char *folded = utf8_lower(title), *part = utf8_lower(filter);
    bool found = strstr(folded, part) != NULL;
    mem_free(title);
    mem_free(folded);
    mem_free(part);
    return found;
}

static void receive_listing(void *user, const Job *listing, JobResult *result) {
    Suite *suite = user;
    const TestPlan *plan = suite->reporter->plan;
    suite->found[listing->mod] += result->failed + (int)arrlen(result->tests);
    if (result->failed) reporter_add_verdict(suite->reporter, listing, result);
    FOR_EACH (test, result->tests) {
        if (!matches(plan->filter, test) || !is_in_shard(plan, suite->matching++)) continue;
        arrput(suite->tests, *test);
        *test = (Job){0};
    }
}

static void receive_test(void *reporter, const Job *job, JobResult *result) {
    reporter_add_work(reporter, job, result);
    reporter_add_verdict(reporter, job, result);
}

static void report_no_tests(Reporter *reporter, int mod, const Error *error) {
    reporter_add_verdict(reporter,
                         &(Job){.mod = mod, .file = "Tests", .name = "finding tests", .seed = NO_SEED},
                         &(JobResult){.failed = true, .failure = *error, .frame = NO_BATTLE});
}

// A shard may be empty, so long as another is not.
static void fail_if_no_tests(const Suite *suite) {
    const TestPlan *plan = suite->reporter->plan;
    Error error = {0};
    for (int mod = 0; mod < arrlen(plan->mods); mod++) {
        if (suite->found[mod] > 0) continue;
        error_set(&error,
                  "%s has no tests; they are declared with test(\"name\", function(battle) ... end) in "
                  "Tests/*_test.lua",
                  plan->mods[mod].path);
        report_no_tests(suite->reporter, mod, &error);
    }
    if (error_is_set(&error) || !plan->filter || suite->matching > 0) return;
    error_set(&error, "no tests match --filter \"%s\"", plan->filter);
    report_no_tests(suite->reporter, 0, &error);
}

void suite_run(Reporter *reporter) {
    const TestPlan *plan = reporter->plan;
    Suite suite = {reporter, .found = mem_zeroed(arrlenu(plan->mods), sizeof(int))};
    Job *listings = NULL;
    for (int mod = 0; mod < arrlen(plan->mods); mod++) add_listings(&listings, plan, mod);
    worker_pool_run(reporter->workers, listings, receive_listing, &suite);
    worker_pool_run(reporter->workers, suite.tests, receive_test, reporter);
    fail_if_no_tests(&suite);
    jobs_free(listings);
    jobs_free(suite.tests);
    mem_free(suite.found);
}
