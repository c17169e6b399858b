#include "app/testing/trial.h"

#include "app/testing/artefacts.h"
#include "app/testing/lcov.h"
#include "app/testing/saved_data.h"
#include "app/testing/script_lists.h"
#include "app/testing/test_api.h"
#include "base/containers.h"
#include "files/files.h"
#include "files/path.h"
#include "files/saves.h"
#include "platform/os.h"

#include <inttypes.h>

enum { DESCRIBED_NAME, DESCRIBED_LINE, DESCRIBED_OPTIONS };
enum { MOST_CUES = 1 << 20, LOG_LINES_SHOWN = 10, MOST_PRINTED_LINES = 1000, LONGEST_LINE_SHOWN = 2000 };

static void keep_printed(void *user, const char *text) {
    Trial *trial = user;
    if (++trial->printed_lines > MOST_PRINTED_LINES) return;
    char *line = mem_format("%.*s", LONGEST_LINE_SHOWN, text);
    add_to_list(trial->result, "printed", trial->printed_lines < MOST_PRINTED_LINES ? line : "...");
    free(line);
}

static void begin_trial(Trial *trial, Request *request, const cJSON *job, cJSON *result) {
    *trial = (Trial){.request = request,
                     .subject = subject_of(request, job),
                     .result = result,
                     .deadline = os_monotonic_seconds() + request->timeout};
    trial->file = files_find(trial->subject->files, field_text(job, "file"));
    trial->state = test_state_create(&(TestStateOptions){.files = trial->subject->files,
                                                         .limits = request->setup.origin.limits,
                                                         .seed = (uint64_t)request->seed,
                                                         .host = request->setup.host,
                                                         .has_method = test_api_has_method,
                                                         .call = test_api_call,
                                                         .print = keep_printed,
                                                         .user = trial});
}

static void end_trial(Trial *trial) {
    if (trial->request->coverage)
        coverage_collect(trial->state, trial->session ? trial->session->host : NULL, trial->result);
    test_state_destroy(trial->state);
    session_close(trial->session);
    saves_destroy(trial->saves);
    arrfree(trial->held);
    arrfree(trial->cues);
    free(trial->stem);
}

static bool load_file(Trial *trial) {
    Error error = {0};
    Buffer traceback = {0};
    bool loaded = trial->file ? test_state_load(trial->state, trial->file, &error, &traceback)
                              : error_set(&error, "the file cannot be opened by its name");
    if (!loaded) add_failure(trial->result, &error, traceback.data);
    buffer_free(&traceback);
    return loaded;
}

static uint64_t seed_of(const Trial *trial, const cJSON *options) {
    const cJSON *seed = field(options, "seed");
    return test_api_is_count(seed) ? (uint64_t)seed->valuedouble : (uint64_t)trial->request->seed;
}

static cJSON *summarise_test(const Trial *trial, const cJSON *description) {
    cJSON *test = cJSON_CreateObject();
    char seed[sizeof "18446744073709551615"];
    snprintf(seed, sizeof seed, "%" PRIu64,
             seed_of(trial, cJSON_GetArrayItem(description, DESCRIBED_OPTIONS)));
    char *name = cJSON_GetArrayItem(description, DESCRIBED_NAME)->valuestring;
    for (char *line_end = name; (line_end = strchr(line_end, '\n'));) *line_end = ' ';
    cJSON_AddStringToObject(test, "name", name);
    cJSON_AddNumberToObject(test, "line", cJSON_GetArrayItem(description, DESCRIBED_LINE)->valuedouble);
    cJSON_AddStringToObject(test, "seed", seed);
    return test;
}

void trial_list(Request *request, const cJSON *job, cJSON *result) {
    Trial trial;
    begin_trial(&trial, request, job, result);
    cJSON *tests = cJSON_AddArrayToObject(result, "tests");
    for (int i = 0, count = load_file(&trial) ? test_state_count(trial.state) : 0; i < count; i++) {
        cJSON *description = test_state_describe(trial.state, i);
        cJSON_AddItemToArray(tests, summarise_test(&trial, description));
        cJSON_Delete(description);
    }
    end_trial(&trial);
}

void trial_survey(Request *request, const cJSON *job, cJSON *result) {
    Trial trial;
    begin_trial(&trial, request, job, result);
    const File **scripts = scripts_under(trial.subject->files, "Lua");
    FOR_EACH (script, scripts) test_state_compile(trial.state, *script);
    arrfree(scripts);
    end_trial(&trial);
}

// The battle

void trial_hear_cues(Trial *trial) {
    for (const Cue *cue; (cue = audio_next_cue(trial->session->battle->audio, &trial->cue_cursor));)
        if (cue->kind <= CUE_CHANNEL && cue->clip && arrlen(trial->cues) < MOST_CUES)
            arrput(trial->cues, *cue);
}

bool trial_check_mod(const Trial *trial, Error *error) {
    if (!session_has_failed(trial->session)) return true;
    *error = trial->session->context->log.failure;
    error->is_limit = true; // so that no pcall hides it
    return false;
}

bool trial_check_time(const Trial *trial, Error *error) {
    if (os_monotonic_seconds() <= trial->deadline) return true;
    error_set(error, "the test passed the --timeout of %d s", trial->request->timeout);
    error->is_limit = true;
    return false;
}

static bool check_limits(const Trial *trial, Error *error) {
    if (session_frame(trial->session) < trial->most_frames) return trial_check_time(trial, error);
    error_set(error, "the test passed its limit of %d frames (raise it with the option `frames`)",
              trial->most_frames);
    error->is_limit = true;
    return false;
}

bool trial_step(Trial *trial, InputSnapshot input, Error *error) {
    if (!trial_check_mod(trial, error) || session_is_over(trial->session) || !check_limits(trial, error))
        return false;
    FOR_EACH (key, trial->held) snapshot_press(&input, *key);
    session_step(trial->session, &input);
    trial_hear_cues(trial);
    test_state_begin_frame(trial->state);
    return trial_check_mod(trial, error);
}

static bool name_only_encounter(Files *files, Origin *origin, Error *error) {
    char **names = files_encounters(files);
    bool is_clear = arrlen(names) == 1;
    if (is_clear) {
        origin_set_encounter(origin, names[0]);
    } else {
        error_set(error, "the mod has several encounters, so the test needs the option `encounter`:");
        FOR_EACH (name, names) error_append(error, " \"%s\"", *name);
    }
    strings_free(names);
    return is_clear;
}

static bool choose_encounter(Files *files, Origin *origin, Error *error) {
    if (!origin->encounter[0]) return name_only_encounter(files, origin, error);
    if (path_has_extension(origin->encounter, ".lua")) *strrchr(origin->encounter, '.') = '\0';
    return files_find_script(files, SCRIPT_ENCOUNTER, origin->encounter, error) != NULL;
}

static bool open_battle(Trial *trial, const cJSON *options, Error *error) {
    if (!test_api_check_options(options, error)) return false;
    const Request *request = trial->request;
    const char *encounter = field_text(options, "encounter");
    if (!encounter[0] && request->encounter) encounter = request->encounter;
    SessionSetup setup = subject_setup(request, trial->subject, encounter, seed_of(trial, options));
    setup.origin.invincible = cJSON_IsTrue(field(options, "invincible"));
    setup.keeps_digests = true;
    trial->most_frames = field(options, "frames") ? field(options, "frames")->valueint : request->frames;
    if (!choose_encounter(trial->subject->files, &setup.origin, error)) return false;
    setup.saves = trial->saves = saved_data_create(request, trial->subject, field(options, "saves"), error);
    trial->session = setup.saves ? session_open(&setup, error) : NULL;
    return trial->session != NULL;
}

static void report_log(const Log *log, cJSON *result) {
    FOR_EACH (line, log->lines) {
        if (&arrlast(log->lines) - line >= LOG_LINES_SHOWN) continue;
        char *note = mem_format("%s: %.*s", line->kind == LOG_DEBUG ? "DEBUG" : "warning", LONGEST_LINE_SHOWN,
                                line->text);
        add_to_list(result, "notes", note);
        free(note);
    }
}

// A mod's error is traced through the mod, and then through the test that brought it about.
static void report_failure(Trial *trial, const Error *error, const char *test_traceback) {
    const Log *log = &trial->session->context->log;
    const char *mod_traceback = log->failed && log->traceback ? log->traceback : "";
    char *traceback = mem_format("%s%s%s", mod_traceback, mod_traceback[0] && test_traceback[0] ? "\n" : "",
                                 test_traceback);
    add_failure(trial->result, log->failed ? &log->failure : error, traceback);
    free(traceback);
    report_log(log, trial->result);
    artefacts_save_battle(trial->session, trial->stem, trial->result);
}

static void play(Trial *trial, int index) {
    Error error = {0};
    Buffer traceback = {0};
    session_start(trial->session);
    trial_hear_cues(trial);
    bool passed = trial_check_mod(trial, &error) && test_state_run(trial->state, index, &error, &traceback);
    if (!passed || session_has_failed(trial->session)) report_failure(trial, &error, buffer_text(&traceback));
    cJSON_AddNumberToObject(trial->result, "frame", session_frame(trial->session));
    buffer_free(&traceback);
}

static char *stem_of(const Trial *trial, const cJSON *job) {
    const char *file = path_name(field_text(job, "file"));
    char *group = mem_substring(file, strlen(file) - strlen(".lua"));
    char *name = mem_format("%d %s", field_int(job, "index") + 1, field_text(job, "name"));
    char *stem = artefact_stem(trial->request, trial->subject, group, name);
    free(group);
    free(name);
    return stem;
}

static void run_loaded(Trial *trial, int index) {
    Error error = {0};
    cJSON *description =
        index < test_state_count(trial->state) ? test_state_describe(trial->state, index) : NULL;
    if (!description) error_set(&error, "the file has changed, and no longer has this test");
    if (description && open_battle(trial, cJSON_GetArrayItem(description, DESCRIBED_OPTIONS), &error))
        play(trial, index);
    else
        add_failure(trial->result, &error, NULL);
    cJSON_Delete(description);
}

void trial_run(Request *request, const cJSON *job, cJSON *result) {
    Trial trial;
    begin_trial(&trial, request, job, result);
    trial.stem = stem_of(&trial, job);
    artefacts_clear(trial.stem);
    if (load_file(&trial)) run_loaded(&trial, field_int(job, "index"));
    end_trial(&trial);
}
