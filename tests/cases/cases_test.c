// Runs every case twice: interpreted over the C API, then with the JIT and the fast paths. Both must meet its
// expectations and reach one digest.
#include "support/test.h"

#include "app/cli/battle_options.h"
#include "app/commands/commands.h"
#include "base/containers.h"
#include "battle/observe.h"
#include "cases/case_file.h"
#include "cases/coverage.h"
#include "cases/golden.h"
#include "session/report.h"

#include <cjson/cJSON.h>

static Case *cases;

static void expect(Buffer *faults, bool holds, const char *what, const char *wanted, const char *got) {
    if (!holds) buffer_format(faults, "%s should be:\n%s\nbut is:\n%s\n", what, wanted, got);
}

// An stb_ds array, for strings_free.
static char **lines_of(const Section *section) {
    char **lines = NULL;
    for (const char *at = section ? buffer_text(&section->body) : ""; *at; at += strcspn(at, "\n") + 1)
        arrput(lines, mem_substring(at, strcspn(at, "\n")));
    return lines;
}

static void expect_each_line(Buffer *faults, const Section *section, const char *text) {
    char **parts = lines_of(section);
    FOR_EACH (part, parts)
        if (!strstr(text, *part))
            buffer_format(faults, "the %s should contain:\n%s\nbut is:\n%s\n", section->kind, *part, text);
    strings_free(parts);
}

static void check_warning_is_expected(const Case *test, const char *warning, Buffer *faults) {
    char **parts = lines_of(case_section(test, "warnings"));
    bool is_expected = false;
    FOR_EACH (part, parts) is_expected |= (*part)[0] && strstr(warning, *part);
    if (!is_expected) buffer_format(faults, "no line of `--- warnings` is part of this one:\n%s\n", warning);
    strings_free(parts);
}

static void check_log(const Case *test, const Log *log, Buffer *faults) {
    Buffer lines[2] = {{0}};
    FOR_EACH (line, log->lines) {
        buffer_format(&lines[line->kind], "%s\n", line->text);
        if (line->kind == LOG_WARNING) check_warning_is_expected(test, line->text, faults);
    }
    const Section *section = case_section(test, "log");
    const char *wanted = section ? buffer_text(&section->body) : "", *got = buffer_text(&lines[LOG_DEBUG]);
    expect(faults, strcmp(wanted, got) == 0, "the log", wanted, got);
    expect_each_line(faults, case_section(test, "warnings"), buffer_text(&lines[LOG_WARNING]));
    buffer_free(&lines[LOG_DEBUG]);
    buffer_free(&lines[LOG_WARNING]);
}

static void check_failure(const Case *test, const Log *log, Buffer *faults) {
    Buffer failure = {0};
    if (log->failed) buffer_add(&failure, error_text(&log->failure).text);
    const Section *section = case_section(test, "error");
    expect(faults, log->failed == (section != NULL), "the error", section ? "there" : "none",
           buffer_text(&failure));
    expect_each_line(faults, section, buffer_text(&failure));
    buffer_free(&failure);
}

static void check_report(const Case *test, const Session *session, Buffer *faults) {
    cJSON *report = report_of_session(session);
    char *text = cJSON_PrintUnformatted(report);
    expect_each_line(faults, case_section(test, "report"), text);
    cJSON_free(text);
    cJSON_Delete(report);
}

static char **words_for(const Case *test, const char *mod) {
    const Section *options = case_section(test, "options"), *input = case_section(test, "input");
    if (input) test_write("input", buffer_text(&input->body));
    char *line = mem_format("--frames 1 %s%s %s", input ? "--input " : "", input ? test_path("input") : "",
                            options ? options->argument : "");
    char **words = NULL, *rest;
    arrput(words, mem_string(mod));
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        arrput(words, mem_string(word));
    mem_free(line);
    return words;
}

static uint64_t play(const Case *test, Launch *launch, Buffer *faults) {
    Error error = {0};
    Session *session = launch_open(launch, launch->setup.replay, &error);
    if (!session) {
        buffer_format(faults, "%s\n", error.message);
        return 0;
    }
    if (launch->setup.host.no_jit) coverage_watch(test, session);
    launch_start(launch, session);
    for (;; launch_step(launch, session, (FrameInput){0})) {
        if (launch->setup.host.no_jit) coverage_note_texts(session);
        if (!launch_continues(launch, session)) break;
    }
    check_log(test, &session->context->log, faults);
    check_failure(test, &session->context->log, faults);
    check_report(test, session, faults);
    const Section *golden = case_section(test, "golden");
    if (golden && !launch->setup.host.no_jit) golden_check(session, golden->argument, faults);
    uint64_t digest = battle_digest(session->battle);
    session_close(session);
    return digest;
}

static uint64_t run_once(const Case *test, char **words, bool is_fast, Buffer *faults) {
    Arguments arguments = {0};
    Launch launch;
    Error error = {0};
    if (!arguments_parse(&run_command, (int)arrlen(words), words, &arguments, &error) ||
        launch_read(&launch, &arguments, &error) != EXIT_DONE ||
        launch_choose_encounter(&launch, &error) != EXIT_DONE)
        fail_msg("%s", error.message);
    launch.setup.listen = NULL;
    if (!is_fast) launch.setup.host = (HostOptions){.no_jit = true, .on_use = coverage_note_use};
    uint64_t digest = play(test, &launch, faults);
    launch_free(&launch);
    arguments_free(&arguments);
    return digest;
}

static bool expects_something(const Case *test) {
    static const char *const kinds[] = {"log", "warnings", "error", "report", "golden"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (case_section(test, kinds[i])) return true;
    FOR_EACH (section, test->sections)
        if (strstr(buffer_text(&section->body), "fails(")) return true;
    return false;
}

static void run_case(void **state) {
    const Case *test = *state;
    Buffer faults = {0};
    if (!expects_something(test)) buffer_add(&faults, "the case expects nothing\n");
    char **words = words_for(test, case_write_mod(test));
    uint64_t interpreted = run_once(test, words, false, &faults);
    if (faults.length == 0 && run_once(test, words, true, &faults) != interpreted)
        buffer_add(&faults, "the digest differs with the JIT on\n");
    strings_free(words);
    bool passed = faults.length == 0;
    if (!passed) fprintf(stderr, "tests/cases/%s:\n%s", test->place, faults.data);
    buffer_free(&faults);
    assert_true(passed);
}

static void free_cases(void) {
    cases_free(cases);
}

__attribute__((constructor)) static void add_cases(void) {
    cases_read("tests/cases", &cases);
    atexit(free_cases);
    FOR_EACH (test, cases) test_add(test->name, run_case, test);
    test_add("every declared name is exercised by a case", coverage_check, NULL);
}
