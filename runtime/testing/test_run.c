#include "testing/test_run.h"

#include "base/containers.h"
#include "files/files.h"
#include "files/path.h"
#include "files/saves.h"
#include "platform/os.h"
#include "session/launch.h"
#include "testing/artefacts.h"
#include "testing/going_back.h"
#include "testing/lcov.h"
#include "testing/saved_data.h"
#include "testing/test_api.h"

enum { MOST_CUES = 1 << 20, LOG_LINES_SHOWN = 10, MOST_PRINTED_LINES = 1000, LONGEST_LINE_SHOWN = 2000 };

static void keep_printed(void *user, const char *text) {
    TestRun *run = user;
    if (++run->printed_lines > MOST_PRINTED_LINES) return;
    arrput(run->result->printed,
           mem_format("%.*s", LONGEST_LINE_SHOWN, run->printed_lines < MOST_PRINTED_LINES ? text : "..."));
}

static void begin_run(TestRun *run, TestPlan *plan, const Job *job, JobResult *result) {
    *run = (TestRun){.plan = plan,
                     .mod = &plan->mods[job->mod],
                     .result = result,
                     .deadline = os_monotonic_seconds() + plan->timeout};
    run->file = job->file ? files_find(run->mod->files, job->file) : NULL;
    run->state = test_state_create(&(TestStateOptions){.files = run->mod->files,
                                                       .limits = plan->setup.start.limits,
                                                       .seed = (uint64_t)plan->seed,
                                                       .host = plan->setup.host,
                                                       .battle = &test_battle_class,
                                                       .call = test_api_call,
                                                       .print = keep_printed,
                                                       .user = run});
}

static void end_run(TestRun *run) {
    if (run->plan->coverage)
        coverage_collect(run->state, run->session ? run->session->host : NULL, &run->result->coverage);
    test_state_destroy(run->state);
    going_back_end(run);
    session_close(run->session);
    saves_destroy(run->saves);
    arrfree(run->held);
    arrfree(run->cues);
    mem_free(run->stem);
}

static bool load_file(TestRun *run) {
    Error error = {0};
    Buffer traceback = {0};
    bool loaded = run->file ? test_state_load(run->state, run->file, &error, &traceback)
                            : error_set(&error, "the file cannot be opened by its name");
    if (!loaded) job_fail(run->result, &error, traceback.data);
    buffer_free(&traceback);
    return loaded;
}

static int64_t seed_of(const TestRun *run, Value options) {
    Value seed = record_get(options, "seed");
    return test_api_is_count(seed) ? (int64_t)seed.number : run->plan->seed;
}

void test_run_list_tests(TestPlan *plan, const Job *job, JobResult *result) {
    TestRun run;
    begin_run(&run, plan, job, result);
    for (int i = 0, count = load_file(&run) ? test_state_count(run.state) : 0; i < count; i++) {
        DeclaredTest test = test_state_describe(run.state, i);
        char *name = mem_string(test.name);
        for (char *line_end = name; (line_end = strchr(line_end, '\n'));) *line_end = ' ';
        arrput(result->tests, ((Job){JOB_TEST, job->mod, mem_string(job->file), name, i, test.line,
                                     .seed = seed_of(&run, test.options)}));
    }
    end_run(&run);
}

void test_run_list_lines(TestPlan *plan, const Job *job, JobResult *result) {
    TestRun run;
    begin_run(&run, plan, job, result);
    const File **scripts = tested_mod_scripts(run.mod, "Lua");
    FOR_EACH (script, scripts) test_state_compile(run.state, *script);
    arrfree(scripts);
    end_run(&run);
}

// The battle

void test_run_collect_cues(TestRun *run) {
    for (const Cue *cue; (cue = audio_next_cue(run->session->battle->audio, &run->cue_cursor));)
        if (cue->kind <= CUE_CHANNEL && cue->clip && arrlen(run->cues) < MOST_CUES) arrput(run->cues, *cue);
}

bool test_run_check_mod(const TestRun *run, Error *error) {
    if (!session_has_failed(run->session)) return true;
    *error = run->session->context->log.failure;
    error->is_limit = true; // so that no pcall hides it
    return false;
}

bool test_run_check_time(const TestRun *run, Error *error) {
    if (os_monotonic_seconds() <= run->deadline) return true;
    error_set(error, "the test passed the --timeout of %d s", run->plan->timeout);
    error->is_limit = true;
    return false;
}

static bool check_limits(const TestRun *run, Error *error) {
    if (session_frame(run->session) < run->most_frames) return test_run_check_time(run, error);
    error_set(error, "the test passed its limit of %d frames (raise it with the option `frames`)",
              run->most_frames);
    error->is_limit = true;
    return false;
}

bool test_run_step(TestRun *run, FrameInput input, Error *error) {
    if (!test_run_check_mod(run, error) || session_is_over(run->session) || !check_limits(run, error))
        return false;
    FOR_EACH (key, run->held) frame_input_press(&input, *key);
    session_step(run->session, &input);
    test_run_collect_cues(run);
    test_state_begin_frame(run->state);
    return test_run_check_mod(run, error);
}

static bool name_only_encounter(Files *files, StartState *start, Error *error) {
    char **names = files_encounters(files);
    bool is_clear = arrlen(names) == 1;
    if (is_clear) {
        start_state_set_encounter(start, names[0]);
    } else {
        error_set(error, "the mod has several encounters, so the test needs the option `encounter`:");
        FOR_EACH (name, names) error_append(error, " \"%s\"", *name);
    }
    strings_free(names);
    return is_clear;
}

static bool choose_encounter(Files *files, StartState *start, Error *error) {
    if (!start_state_default_encounter(start, files, error)) return false;
    if (!start->encounter[0]) return name_only_encounter(files, start, error);
    if (path_has_extension(start->encounter, ".lua")) *strrchr(start->encounter, '.') = '\0';
    return files_find_script(files, SCRIPT_ENCOUNTER, start->encounter, error) != NULL;
}

static bool open_battle(TestRun *run, Value options, Error *error) {
    if (!test_api_check_options(options, error)) return false;
    const TestPlan *plan = run->plan;
    const char *encounter = value_as_string(record_get(options, "encounter"));
    if (!encounter || !encounter[0]) encounter = plan->encounter ? plan->encounter : "";
    SessionSetup setup = tested_mod_setup(plan, run->mod, encounter, (uint64_t)seed_of(run, options));
    setup.start.invincible = value_as_flag(record_get(options, "invincible"));
    setup.keeps_digests = setup.allows_snapshots = true;
    Value frames = record_get(options, "frames");
    run->most_frames = frames.type == VALUE_NUMBER ? test_api_count(frames) : plan->frames;
    if (!choose_encounter(run->mod->files, &setup.start, error)) return false;
    setup.saves = run->saves = saved_data_create(plan, run->mod, record_get(options, "saves"), error);
    run->session = setup.saves ? session_open(&setup, error) : NULL;
    return run->session != NULL;
}

static void report_log(const Log *log, JobResult *result) {
    FOR_EACH (line, log->lines) {
        if (&arrlast(log->lines) - line >= LOG_LINES_SHOWN) continue;
        char *note = mem_format("%s: %.*s", line->kind == LOG_DEBUG ? "DEBUG" : "warning", LONGEST_LINE_SHOWN,
                                line->text);
        arrput(result->notes, note);
    }
}

// A mod's error is traced through the mod, and then through the test that caused it.
static void report_failure(TestRun *run, const Error *error, const char *test_traceback) {
    const Log *log = &run->session->context->log;
    const char *mod_traceback = log->failed && log->traceback ? log->traceback : "";
    char *traceback = mem_format("%s%s%s", mod_traceback, mod_traceback[0] && test_traceback[0] ? "\n" : "",
                                 test_traceback);
    job_fail(run->result, log->failed ? &log->failure : error, traceback);
    mem_free(traceback);
    report_log(log, run->result);
    artefacts_save_battle(run->session, run->stem, run->result);
}

static void play(TestRun *run, int index) {
    Error error = {0};
    Buffer traceback = {0};
    session_start(run->session);
    test_run_collect_cues(run);
    going_back_begin(run);
    bool passed = test_run_check_mod(run, &error) && test_state_run(run->state, index, &error, &traceback);
    if (!passed || session_has_failed(run->session)) report_failure(run, &error, buffer_text(&traceback));
    run->result->frame = session_frame(run->session);
    buffer_free(&traceback);
}

static char *stem_of(const TestRun *run, const Job *job) {
    const char *file = path_name(job->file);
    char *group = mem_substring(file, strlen(file) - strlen(".lua"));
    char *name = mem_format("%d %s", job->index + 1, job->name);
    char *stem = artefact_stem(run->plan, run->mod, group, name);
    mem_free(group);
    mem_free(name);
    return stem;
}

static void run_loaded(TestRun *run, int index) {
    Error error = {0};
    if (index >= test_state_count(run->state))
        error_set(&error, "the file has changed, and no longer has this test");
    else if (open_battle(run, test_state_describe(run->state, index).options, &error))
        play(run, index);
    if (!run->session) job_fail(run->result, &error, NULL);
}

void test_run_execute(TestPlan *plan, const Job *job, JobResult *result) {
    TestRun run;
    begin_run(&run, plan, job, result);
    run.stem = stem_of(&run, job);
    artefacts_clear(run.stem);
    if (load_file(&run)) run_loaded(&run, job->index);
    end_run(&run);
}
