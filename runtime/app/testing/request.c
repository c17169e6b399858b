#include "app/testing/request.h"

#include "app/cli/launch.h"
#include "app/session/installation.h"
#include "base/containers.h"
#include "dialect/dialect.h"
#include "files/files.h"
#include "files/mods.h"
#include "files/path.h"
#include "platform/os.h"
#include "script/profile.h"

enum {
    USUAL_TIMEOUT = 60, // seconds
    MOST_JOBS = 256,
    MOST_SEEDS = 100000,
    TEST_FRAMES = 60 * 60 * FRAMES_PER_SECOND,
    EXPLORED_FRAMES = 3 * 60 * FRAMES_PER_SECOND,
};

const Option test_options[] = {
    {"--filter", "TEXT", "only tests whose \"file: name\" contains the text"},
    {"--update", NULL, "write golden screenshots instead of comparing them"},
    {"--explore", "N", "run no tests; let bots play N seeds of each encounter"},
    {"--junit", "FILE", "write the results as JUnit XML"},
    {"--coverage", "[FILE]", "write line coverage as lcov; to lcov.info in --output by default"},
    {"--output", "DIR", "where failures leave screenshots and replays; test-results by default"},
    {"--jobs", "N", "use N processes; one for each processor by default"},
    {"--shard", "I/N", "run only part I of N, from 1"},
    {"--timeout", "SECONDS", "fail a test that takes longer; 60 by default"},
    {"--frames", "N", "the most frames in a test, or the length of an explored battle"},
    {"--encounter", "NAME", "for tests that name none; the only one to explore"},
    {"--seed", "N", "for tests that name none; the first to explore"},
    {"--data-dir", "DIR", "start each battle with the data saved there, which is left alone"},
    {0},
};

static bool read_shard(Request *request, const char *text, Error *error) {
    if (!text) return true;
    char *end;
    long shard = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > INT16_MAX)
        return error_set(error, "--shard needs I/N with I from 1 to N, such as 2/4, not \"%s\"", text);
    request->shard = (int)shard;
    request->shard_count = (int)count;
    return true;
}

static bool read_numbers(Request *request, const Arguments *arguments, Error *error) {
    request->frames = arguments_have(arguments, "--explore") ? EXPLORED_FRAMES : TEST_FRAMES;
    bool ok = arguments_int(arguments, "--explore", 1, &request->explore, error) &&
              arguments_int(arguments, "--jobs", 1, &request->jobs, error) &&
              arguments_int(arguments, "--timeout", 1, &request->timeout, error) &&
              arguments_int(arguments, "--frames", 1, &request->frames, error) &&
              arguments_int(arguments, "--seed", 0, &request->seed, error) &&
              read_shard(request, arguments_text(arguments, "--shard"), error);
    request->jobs = clamp_int(request->jobs, 1, MOST_JOBS);
    return ok && (request->explore <= MOST_SEEDS ||
                  error_set(error, "--explore takes at most %d seeds at a time", MOST_SEEDS));
}

// Inside a mod, results go under Tests, which is no part of the mod's hash.
static const char *usual_output(void) {
    return os_path_info("Lua/Encounters").kind == PATH_FOLDER ? "Tests/test-results" : "test-results";
}

static bool read_options(Request *request, const Arguments *arguments, Error *error) {
    request->encounter = arguments_text(arguments, "--encounter");
    request->filter = arguments_text(arguments, "--filter");
    request->junit = arguments_text(arguments, "--junit");
    request->data_folder = arguments_text(arguments, "--data-dir");
    request->output = arguments_text(arguments, "--output");
    if (!request->output) request->output = usual_output();
    request->update = arguments_have(arguments, "--update");
    request->setup.origin.limits = limits_default();
    request->setup.host.coverage = arguments_have(arguments, "--coverage");
    if (arguments_have(arguments, "--explore") && (request->filter || request->update))
        return error_set(error, "--explore runs no tests, so it takes neither --filter nor --update");
    return read_numbers(request, arguments, error) && read_mod_options(arguments, &request->setup, error);
}

static char *distinct_name(const Request *request, const char *name) {
    FOR_EACH (other, request->subjects)
        if (strcmp(other->name, name) == 0)
            return mem_format("%s-%d", name, (int)arrlen(request->subjects) + 1);
    return mem_string(name);
}

static bool open_subject(const Request *request, Subject *subject, Error *error) {
    char *lualib = installed_path("lualib");
    subject->files = files_open(
        &(FilesOptions){.mod = subject->path, .lualib = lualib, .limits = &request->setup.origin.limits},
        error);
    free(lualib);
    return subject->files != NULL;
}

static ExitStatus add_subject(Request *request, const char *path, Error *error) {
    ExitStatus status = locate_mod(path, &request->setup.origin.limits, error);
    if (status != EXIT_DONE) return status;
    ModList list = mods_find(path);
    const FoundMod *found = arrlen(list.mods) == 1 && !list.mods[0].problem ? &list.mods[0] : NULL;
    Subject subject = {.path = mem_string(found ? found->path : path),
                       .name = distinct_name(request, found ? found->name : path_name(path))};
    subject.is_in_zip = os_path_info(subject.path).kind != PATH_FOLDER;
    arrput(request->subjects, subject);
    mods_free(&list);
    return open_subject(request, &arrlast(request->subjects), error) ? EXIT_DONE : EXIT_MOD_FAILED;
}

// In `--coverage MOD`, the word that the option took is no file to write over.
static ExitStatus read_coverage(Request *request, const char *word, Error *error) {
    if (!word) return EXIT_DONE;
    bool is_mod = os_path_info(word).kind == PATH_FOLDER || path_has_extension(word, ".zip");
    request->is_coverage_named = word[0] && !is_mod;
    request->coverage =
        request->is_coverage_named ? mem_string(word) : path_join(request->output, "lcov.info");
    return is_mod ? add_subject(request, word, error) : EXIT_DONE;
}

ExitStatus request_read(Request *request, const Arguments *arguments, Error *error) {
    *request =
        (Request){.jobs = os_processor_count(), .timeout = USUAL_TIMEOUT, .shard = 1, .shard_count = 1};
    request->setup.host.cache = dialect_cache_create();
    if (!read_options(request, arguments, error)) return EXIT_USAGE;
    ExitStatus status = read_coverage(request, arguments_text(arguments, "--coverage"), error);
    FOR_EACH (path, arguments->operands)
        if (status == EXIT_DONE) status = add_subject(request, *path, error);
    if (status != EXIT_DONE || request->subjects) return status;
    error_set(error, "test needs MOD...\nSee `understudy test --help`.");
    return EXIT_USAGE;
}

void request_free(Request *request) {
    FOR_EACH (subject, request->subjects) {
        files_close(subject->files);
        free(subject->path);
        free(subject->name);
    }
    arrfree(request->subjects);
    dialect_cache_destroy(request->setup.host.cache);
    free(request->coverage);
}

Subject *subject_of(const Request *request, const cJSON *job) {
    return &request->subjects[field_int(job, "mod")];
}

SessionSetup subject_setup(const Request *request, Subject *subject, const char *encounter, uint64_t seed) {
    const SessionSetup *shared = &request->setup;
    if (!subject->has_profile)
        subject->profile = shared->detects_profile ? profile_detect(subject->files) : shared->origin.profile;
    subject->has_profile = true;
    SessionSetup setup = {.mod = subject->path,
                          .user_defaults = shared->user_defaults,
                          .origin = origin_from_seed(seed),
                          .host = shared->host};
    setup.origin.profile = subject->profile;
    setup.origin.strict = shared->origin.strict;
    setup.origin.limits = shared->origin.limits;
    origin_set_encounter(&setup.origin, encounter);
    return setup;
}
