#include "testing/reporter.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "platform/os.h"
#include "platform/pasting.h"
#include "testing/dodge/dodge_job.h"
#include "testing/explore/explore_job.h"
#include "testing/test_run.h"

#include <inttypes.h>

enum { LABEL_WIDTH = 8 };

static void do_job(TestPlan *plan, const Job *job, JobResult *result) {
    static JobFunction *const functions[] = {
        [JOB_LIST_LINES] = test_run_list_lines, [JOB_LIST_TESTS] = test_run_list_tests,
        [JOB_TEST] = test_run_execute,          [JOB_EXPLORE] = explore_job_play,
        [JOB_SHORTEN] = explore_job_shorten,    [JOB_DODGE] = dodge_job_play,
    };
    functions[job->kind](plan, job, result);
}

void reporter_add_work(Reporter *reporter, const Job *job, const JobResult *result) {
    if (result->frame != NO_BATTLE) reporter->frames += result->frame + result->other_frames;
    coverage_add(&reporter->coverage, reporter->plan->mods[job->mod].path, result->coverage);
}

static void receive_lines(void *reporter, const Job *job, JobResult *result) {
    reporter_add_work(reporter, job, result);
}

Reporter reporter_begin(TestPlan *plan) {
    Reporter reporter = {
        .plan = plan, .began = os_monotonic_seconds(), .workers = worker_pool_create(plan, do_job)};
    Job *jobs = NULL;
    for (int mod = 0; plan->coverage && mod < arrlen(plan->mods); mod++)
        arrput(jobs, ((Job){.kind = JOB_LIST_LINES, .mod = mod}));
    worker_pool_run(reporter.workers, jobs, receive_lines, &reporter);
    jobs_free(jobs);
    return reporter;
}

void print_labelled(LabelColor color, const char *label, const char *format, ...) {
    const char *no_color = getenv("NO_COLOR");
    if (os_is_terminal(OS_STDOUT) && !(no_color && no_color[0]))
        printf("\033[1;%dm%-*s\033[0m", (int)color, LABEL_WIDTH, label);
    else
        printf("%-*s", LABEL_WIDTH, label);
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    print_line(stdout, "%s", buffer_text(&text));
    buffer_free(&text);
}

// Failures

// One that has no place of its own takes the test's.
static void add_place(Buffer *out, const Job *test, const Error *failure) {
    int line = failure->file[0] ? failure->line : test->line;
    buffer_add(out, failure->file[0] ? failure->file : test->file);
    if (line > 0) buffer_format(out, ":%d", line);
}

static void add_frame_and_seed(Buffer *out, const Job *test, const JobResult *result) {
    if (result->frame != NO_BATTLE) buffer_format(out, ", frame %d", result->frame);
    if (test->seed != NO_SEED) buffer_format(out, ", seed %" PRId64, test->seed);
}

static void add_indented(Buffer *out, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        buffer_format(out, "\n    %.*s", (int)length, text);
    }
}

static void add_artefacts(Buffer *out, const TestedMod *mod, const JobResult *result) {
    if (result->difference) buffer_format(out, "\n    difference: %s", result->difference);
    if (!result->replay) return;
    buffer_format(out, "\n    replay: %s", result->replay);
    if (result->screenshot) buffer_format(out, "\n    screenshot: %s", result->screenshot);
    buffer_add(out, "\n    watch it: ");
    pasting_add_command(out, "understudy play {} --replay {}", (const char *[]){mod->path, result->replay});
}

static void describe_failure(Buffer *out, const TestedMod *mod, const Job *test, const JobResult *result) {
    const char *message = result->failure.message;
    int first_line = (int)strcspn(message, "\n");
    add_place(out, test, &result->failure);
    buffer_format(out, ": %.*s", first_line, message);
    add_indented(out, message + first_line + (message[first_line] == '\n'));
    if (result->traceback && strchr(result->traceback, '\n')) add_indented(out, result->traceback);
    buffer_format(out, "\n    in \"%s\"", test->name);
    add_frame_and_seed(out, test, result);
    FOR_EACH (note, result->notes) add_indented(out, *note);
    add_artefacts(out, mod, result);
}

void reporter_add_case(Reporter *reporter, const Job *test, const JobResult *result) {
    const TestedMod *mod = &reporter->plan->mods[test->mod];
    char *suite = mem_format("%s/%s", mod->name, test->file);
    Buffer details = {0};
    if (result->failed) {
        describe_failure(&details, mod, test, result);
        print_line(stderr, "%s\n", details.data);
    }
    junit_add(&reporter->junit, &(JunitCase){suite, test->name, test->file, test->line, result->seconds,
                                             result->failed ? result->failure.message : NULL, details.data});
    buffer_free(&details);
    mem_free(suite);
}

void reporter_add_verdict(Reporter *reporter, const Job *test, const JobResult *result) {
    const TestPlan *plan = reporter->plan;
    Buffer line = {0};
    FOR_EACH (printed, result->printed) print_labelled(LABEL_YELLOW, "print", "%s", *printed);
    if (arrlen(plan->mods) > 1) buffer_format(&line, "%s/", plan->mods[test->mod].name);
    buffer_format(&line, "%s: %s", test->file, test->name);
    if (result->failed) {
        buffer_add(&line, " (");
        add_place(&line, test, &result->failure);
        add_frame_and_seed(&line, test, result);
        buffer_add(&line, ")");
    }
    print_labelled(result->failed ? LABEL_RED : LABEL_GREEN, result->failed ? "FAIL" : "ok", "%s", line.data);
    buffer_free(&line);
    reporter_add_case(reporter, test, result);
    FOR_EACH (path, result->updated) print_labelled(LABEL_YELLOW, "updated", "%s", *path);
}

// The summary and the files

// Empties `contents`. There is nothing to do without a path.
static bool write_report(const char *path, Buffer *contents) {
    Error error = {0};
    bool written = !path || os_write_with_folders(path, contents, &error);
    if (!written) print_problem(&error, EXIT_MOD_FAILED);
    buffer_free(contents);
    return written;
}

static bool write_coverage(const Reporter *reporter) {
    Buffer text = {0};
    int lines, hit;
    coverage_format(&reporter->coverage, &text, &lines, &hit);
    print_line(stdout, "%d of %d lines covered (%.1f%%): %s", hit, lines, lines ? 100.0 * hit / lines : 0,
               reporter->plan->coverage);
    // The usual place may be inside a downloaded mod, and so be a link to any file.
    if (!reporter->plan->is_coverage_named) os_remove(reporter->plan->coverage, NULL);
    return write_report(reporter->plan->coverage, &text);
}

ExitStatus reporter_finish(Reporter *reporter) {
    worker_pool_destroy(reporter->workers);
    JunitTotals totals = reporter->junit.all;
    printf("\n");
    print_labelled(totals.failures ? LABEL_RED : LABEL_GREEN, totals.failures ? "FAILED" : "PASSED",
                   "%d passed, %d failed; %.0f s of battle in %.2f s", totals.tests - totals.failures,
                   totals.failures, reporter->frames / FRAMES_PER_SECOND,
                   os_monotonic_seconds() - reporter->began);
    Buffer xml = {0};
    junit_finish(&reporter->junit, &xml);
    bool written = write_report(reporter->plan->junit, &xml);
    if (reporter->plan->coverage) written &= write_coverage(reporter);
    coverage_free(&reporter->coverage);
    return written && !totals.failures ? EXIT_DONE : EXIT_MOD_FAILED;
}
