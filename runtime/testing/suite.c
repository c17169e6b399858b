#include "testing/suite.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/files.h"
#include "files/path.h"
#include "testing/script_lists.h"

typedef struct Suite {
    Reporter *reporter;
    cJSON *tests; // the jobs of this shard
    int *found;   // by mod: its tests, and its files that failed to load
    int matching; // of the tests, in every shard
} Suite;

static void add_listings(cJSON *jobs, const TestedMod *mod, int mod_index) {
    const File **scripts = scripts_under(mod->files, "Tests");
    FOR_EACH (script, scripts) {
        const char *path = (*script)->short_path;
        if (!strchr(path_after(path, "Tests"), '/') && path_has_extension(path, "_test.lua"))
            cJSON_AddStringToObject(add_job(jobs, "list", mod_index), "file", path);
    }
    arrfree(scripts);
}

static bool matches(const char *filter, const char *file, const char *name) {
    if (!filter) return true;
    char *title = mem_format("%s: %s", file, name), *folded = utf8_lower(title), *part = utf8_lower(filter);
    bool found = strstr(folded, part) != NULL;
    mem_free(title);
    mem_free(folded);
    mem_free(part);
    return found;
}

// For a failure that belongs to no test.
static void report_obstacle(Reporter *reporter, int mod, const char *file, const char *name,
                            const cJSON *result) {
    cJSON *test = cJSON_CreateObject();
    cJSON_AddNumberToObject(test, "mod", mod);
    cJSON_AddStringToObject(test, "file", file);
    cJSON_AddStringToObject(test, "name", name);
    reporter_add_verdict(reporter, test, result);
    cJSON_Delete(test);
}

static void hear_listing(void *user, const cJSON *listing, const cJSON *result) {
    Suite *suite = user;
    const TestPlan *plan = suite->reporter->plan;
    const char *file = field_text(listing, "file");
    int mod = field_int(listing, "mod"), index = -1;
    suite->found[mod] += is_failure(result) + cJSON_GetArraySize(field(result, "tests"));
    if (is_failure(result)) report_obstacle(suite->reporter, mod, file, "loading the file", result);
    FOR_EACH_ITEM (test, field(result, "tests")) {
        index++;
        if (!matches(plan->filter, file, field_text(test, "name")) || !is_in_shard(plan, suite->matching++))
            continue;
        cJSON *job = add_job(suite->tests, "test", mod);
        cJSON_AddStringToObject(job, "file", file);
        cJSON_AddNumberToObject(job, "index", index);
        FOR_EACH_ITEM (fact, test) cJSON_AddItemToObject(job, fact->string, cJSON_Duplicate(fact, false));
    }
}

static void hear_test(void *reporter, const cJSON *job, const cJSON *result) {
    reporter_add_work(reporter, job, result);
    reporter_add_verdict(reporter, job, result);
}

static void report_no_tests(Reporter *reporter, int mod, const Error *error) {
    cJSON *result = cJSON_CreateObject();
    add_failure(result, error, NULL);
    report_obstacle(reporter, mod, "Tests", "finding tests", result);
    cJSON_Delete(result);
}

// A shard may be empty, so long as another is not.
static void insist_on_tests(const Suite *suite) {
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
    const TestedMod *mods = reporter->plan->mods;
    Suite suite = {reporter, cJSON_CreateArray(), mem_zeroed(arrlenu(mods), sizeof(int)), 0};
    cJSON *listings = cJSON_CreateArray();
    for (int mod = 0; mod < arrlen(mods); mod++) add_listings(listings, &mods[mod], mod);
    worker_pool_run(reporter->worker_pool, listings, hear_listing, &suite);
    worker_pool_run(reporter->worker_pool, suite.tests, hear_test, reporter);
    insist_on_tests(&suite);
    cJSON_Delete(listings);
    cJSON_Delete(suite.tests);
    mem_free(suite.found);
}
