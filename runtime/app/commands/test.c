#include "app/commands/commands.h"

#include "base/containers.h"
#include "dialect/dialect.h"
#include "files/path.h"
#include "platform/os.h"
#include "testing/bot_battles.h"
#include "testing/dodge/dodge.h"
#include "testing/explore/explore.h"
#include "testing/suite.h"

enum {
    USUAL_TIMEOUT = 60, // seconds
    DODGING_TIMEOUT = 600,
    MOST_JOBS = 256,
    MOST_SEEDS = 100000,
    TEST_FRAMES = 60 * 60 * FRAMES_PER_SECOND,
    BOT_FRAMES = 3 * 60 * FRAMES_PER_SECOND,
};

static const Option test_options[] = {
    {"--filter", "TEXT", "only tests whose \"file: name\" contains the text"},
    {"--update", NULL, "write golden screenshots instead of comparing them"},
    {"--explore", "N", "run no tests; let bots play N seeds of each encounter"},
    {"--dodge", "N", "run no tests; search for a way through each wave, in N seeds of each encounter"},
    {"--junit", "FILE", "write the results as JUnit XML"},
    {"--coverage", "[FILE]", "write line coverage as lcov; to lcov.info in --output by default"},
    {"--output", "DIR", "where failures leave screenshots and replays; test-results by default"},
    {"--jobs", "N", "use N processes; one for each processor by default"},
    {"--shard", "I/N", "run only part I of N, from 1"},
    {"--timeout", "SECONDS", "fail a test that takes longer; 60 by default"},
    {"--frames", "N", "the most frames in a test, or how many a bot plays in each battle"},
    {"--encounter", "NAME", "for tests that name none; the only one for bots"},
    {"--seed", "N", "for tests that name none; the first for bots"},
    {"--data-dir", "DIR", "start each battle with the data saved there, which is left alone"},
    {0},
};

static bool read_shard(TestPlan *plan, const char *text, Error *error) {
    if (!text) return true;
    char *end;
    long shard = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > INT16_MAX)
        return error_set(error, "--shard needs I/N with I from 1 to N, such as 2/4, not \"%s\"", text);
    plan->shard = (int)shard;
    plan->shard_count = (int)count;
    return true;
}

// The option that has bots play in place of the tests; NULL if there is none.
static const char *bots_option(const Arguments *arguments) {
    if (arguments_have(arguments, "--dodge")) return "--dodge";
    return arguments_have(arguments, "--explore") ? "--explore" : NULL;
}

static bool read_numbers(TestPlan *plan, const Arguments *arguments, Error *error) {
    plan->frames = bots_option(arguments) ? BOT_FRAMES : TEST_FRAMES;
    plan->has_frames = arguments_have(arguments, "--frames");
    plan->timeout = arguments_have(arguments, "--dodge") ? DODGING_TIMEOUT : USUAL_TIMEOUT;
    bool ok = arguments_int(arguments, "--explore", 1, &plan->explore, error) &&
              arguments_int(arguments, "--dodge", 1, &plan->dodge, error) &&
              arguments_int(arguments, "--jobs", 1, &plan->jobs, error) &&
              arguments_int(arguments, "--timeout", 1, &plan->timeout, error) &&
              arguments_int(arguments, "--frames", 1, &plan->frames, error) &&
              arguments_int(arguments, "--seed", 0, &plan->seed, error) &&
              read_shard(plan, arguments_text(arguments, "--shard"), error);
    plan->jobs = clamp_int(plan->jobs, 1, MOST_JOBS);
    return ok &&
           (max_int(plan->explore, plan->dodge) <= MOST_SEEDS ||
            error_set(error, "%s takes at most %d seeds at a time", bots_option(arguments), MOST_SEEDS));
}

// Inside a mod, results go under Tests, which is no part of the mod's hash.
static const char *usual_output(void) {
    return os_path_info("Lua/Encounters").kind == PATH_FOLDER ? "Tests/test-results" : "test-results";
}

static bool read_options(TestPlan *plan, const Arguments *arguments, Error *error) {
    plan->encounter = arguments_text(arguments, "--encounter");
    plan->filter = arguments_text(arguments, "--filter");
    plan->junit = arguments_text(arguments, "--junit");
    plan->data_folder = arguments_text(arguments, "--data-dir");
    plan->output = arguments_text(arguments, "--output");
    if (!plan->output) plan->output = usual_output();
    plan->update = arguments_have(arguments, "--update");
    plan->setup.start.limits = limits_default();
    plan->setup.host.coverage = arguments_have(arguments, "--coverage");
    if (arguments_have(arguments, "--explore") && arguments_have(arguments, "--dodge"))
        return error_set(error, "--explore and --dodge cannot be used together");
    if (bots_option(arguments) && (plan->filter || plan->update))
        return error_set(error, "%s runs no tests, so it takes neither --filter nor --update",
                         bots_option(arguments));
    return read_numbers(plan, arguments, error) && read_mod_options(arguments, &plan->setup, error);
}

static ExitStatus add_mod(TestPlan *plan, const char *path, Error *error) {
    ExitStatus status = locate_mod(path, &plan->setup.start.limits, error);
    if (status != EXIT_DONE) return status;
    return test_plan_add_mod(plan, path, error) ? EXIT_DONE : EXIT_MOD_FAILED;
}

// In `--coverage MOD`, the word that the option took is no file to write over.
static ExitStatus read_coverage(TestPlan *plan, const char *word, Error *error) {
    if (!word) return EXIT_DONE;
    bool is_mod = os_path_info(word).kind == PATH_FOLDER || path_archive_extension(word);
    plan->is_coverage_named = word[0] && !is_mod;
    plan->coverage = plan->is_coverage_named ? mem_string(word) : path_join(plan->output, "lcov.info");
    return is_mod ? add_mod(plan, word, error) : EXIT_DONE;
}

// Free the plan even after a failure.
static ExitStatus read_plan(TestPlan *plan, const Arguments *arguments, Error *error) {
    *plan = (TestPlan){.jobs = os_processor_count(), .shard = 1, .shard_count = 1};
    plan->setup.host.cache = dialect_cache_create();
    if (!read_options(plan, arguments, error)) return EXIT_USAGE;
    ExitStatus status = read_coverage(plan, arguments_text(arguments, "--coverage"), error);
    FOR_EACH (path, arguments->operands)
        if (status == EXIT_DONE) status = add_mod(plan, *path, error);
    if (status != EXIT_DONE || plan->mods) return status;
    error_set(error, "test needs MOD...\nSee `understudy test --help`.");
    return EXIT_USAGE;
}

static ExitStatus run_plan(TestPlan *plan) {
    Reporter reporter = reporter_begin(plan);
    if (plan->explore)
        explore_run(&reporter);
    else if (plan->dodge)
        dodge_run(&reporter);
    else
        suite_run(&reporter);
    return reporter_finish(&reporter);
}

static ExitStatus test_main(const Arguments *arguments) {
    TestPlan plan;
    Error error = {0};
    ExitStatus status = read_plan(&plan, arguments, &error);
    if (status == EXIT_DONE && bots_option(arguments) && !bot_battles_check(&plan, &error))
        status = EXIT_USAGE;
    status = status == EXIT_DONE ? run_plan(&plan) : print_problem(&error, status);
    test_plan_free(&plan);
    return status;
}

const Command test_command = {
    .name = "test",
    .operands = "MOD...",
    .fewest_operands = 0, // in `--coverage MOD` the option takes it, so read_plan does the counting
    .most_operands = ANY_NUMBER_OF_OPERANDS,
    .summary = "Run a mod's Tests/*_test.lua, or let bots explore or dodge it.",
    .options = {test_options, mod_options},
    .main = test_main,
};
