#include "testing/reporter.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "platform/os.h"
#include "testing/artefacts.h"
#include "testing/explore_job.h"
#include "testing/test_run.h"

enum { LABEL_WIDTH = 8 };

static void do_job(TestPlan *plan, const cJSON *job, cJSON *result) {
    static const struct {
        const char *kind;
        JobFunction *do_job;
    } kinds[] = {
        {"survey", test_run_list_lines}, {"list", test_run_list},          {"test", test_run_execute},
        {"explore", explore_job_play},   {"shorten", explore_job_shorten},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].kind, field_text(job, "kind")) == 0) kinds[i].do_job(plan, job, result);
}

cJSON *add_job(cJSON *jobs, const char *kind, int mod) {
    cJSON *job = cJSON_CreateObject();
    cJSON_AddStringToObject(job, "kind", kind);
    cJSON_AddNumberToObject(job, "mod", mod);
    cJSON_AddItemToArray(jobs, job);
    return job;
}

bool is_in_shard(const TestPlan *plan, int number) {
    return number % plan->shard_count == plan->shard - 1;
}

void reporter_add_work(Reporter *reporter, const cJSON *job, const cJSON *result) {
    reporter->frames += field_number(result, "frame");
    if (reporter->plan->coverage) coverage_add(&reporter->coverage, mod_of_job(reporter->plan, job), result);
}

static void receive_lines(void *reporter, const cJSON *job, const cJSON *result) {
    reporter_add_work(reporter, job, result);
}

Reporter reporter_begin(TestPlan *plan) {
    Reporter reporter = {
        .plan = plan, .began = os_monotonic_seconds(), .worker_pool = worker_pool_create(plan, do_job)};
    cJSON *jobs = cJSON_CreateArray();
    for (int mod = 0; plan->coverage && mod < arrlen(plan->mods); mod++) add_job(jobs, "survey", mod);
    worker_pool_run(reporter.worker_pool, jobs, receive_lines, &reporter);
    cJSON_Delete(jobs);
    return reporter;
}

void print_labelled(Ink ink, const char *label, const char *format, ...) {
    const char *no_color = getenv("NO_COLOR");
    if (os_is_terminal(OS_STDOUT) && !(no_color && no_color[0]))
        printf("\033[1;%dm%-*s\033[0m", (int)ink, LABEL_WIDTH, label);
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
static void add_place(Buffer *out, const cJSON *test, const cJSON *result) {
    const cJSON *placed = field_text(result, "file")[0] ? result : test;
    buffer_add(out, field_text(placed, "file"));
    if (field_int(placed, "line") > 0) buffer_format(out, ":%d", field_int(placed, "line"));
}

static void add_moment(Buffer *out, const cJSON *test, const cJSON *result) {
    if (field(result, "frame")) buffer_format(out, ", frame %d", field_int(result, "frame"));
    if (field(test, "seed")) buffer_format(out, ", seed %s", field_text(test, "seed"));
}

static void add_indented(Buffer *out, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        buffer_format(out, "\n    %.*s", (int)length, text);
    }
}

// As a shell on any system would take it, short of a name that has a quote or a dollar in it.
static void add_word(Buffer *out, const char *word) {
    buffer_format(out, strpbrk(word, " '&;()<>|#*?!") ? " \"%s\"" : " %s", word);
}

static void add_artefacts(Buffer *out, const TestedMod *mod, const cJSON *artefacts) {
    FOR_EACH_ITEM (path, artefacts) buffer_format(out, "\n    %s: %s", path->string, path->valuestring);
    if (!field(artefacts, "replay")) return;
    buffer_add(out, "\n    watch it: understudy play");
    add_word(out, mod->path);
    buffer_add(out, " --replay");
    add_word(out, field_text(artefacts, "replay"));
}

static void describe_failure(Buffer *out, const TestedMod *mod, const cJSON *test, const cJSON *result) {
    const char *message = field_text(result, "message"), *traceback = field_text(result, "traceback");
    int first_line = (int)strcspn(message, "\n");
    add_place(out, test, result);
    buffer_format(out, ": %.*s", first_line, message);
    add_indented(out, message + first_line + (message[first_line] == '\n'));
    if (strchr(traceback, '\n')) add_indented(out, traceback);
    buffer_format(out, "\n    in \"%s\"", field_text(test, "name"));
    add_moment(out, test, result);
    FOR_EACH_ITEM (note, field(result, "notes")) add_indented(out, note->valuestring);
    add_artefacts(out, mod, field(result, "artefacts"));
}

void reporter_add_verdict(Reporter *reporter, const cJSON *test, const cJSON *result) {
    const TestedMod *mod = mod_of_job(reporter->plan, test);
    const char *file = field_text(test, "file"), *name = field_text(test, "name");
    char *suite = mem_format("%s/%s", mod->name, file);
    const char *shown = arrlen(reporter->plan->mods) > 1 ? suite : file;
    Buffer where = {0}, details = {0};
    FOR_EACH_ITEM (line, field(result, "printed"))
        print_labelled(INK_YELLOW, "print", "%s", line->valuestring);
    if (is_failure(result)) {
        add_place(&where, test, result);
        add_moment(&where, test, result);
        describe_failure(&details, mod, test, result);
        print_labelled(INK_RED, "FAIL", "%s: %s (%s)", shown, name, where.data);
        print_line(stderr, "%s\n", details.data);
    } else {
        print_labelled(INK_GREEN, "ok", "%s: %s", shown, name);
    }
    FOR_EACH_ITEM (path, field(result, "updated"))
        print_labelled(INK_YELLOW, "updated", "%s", path->valuestring);
    junit_add(&reporter->junit,
              &(JunitCase){suite, name, file, field_int(test, "line"), field_number(result, "seconds"),
                           cJSON_GetStringValue(field(result, "message")), details.data});
    buffer_free(&where);
    buffer_free(&details);
    mem_free(suite);
}

// The end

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
    worker_pool_destroy(reporter->worker_pool);
    JunitTotals totals = reporter->junit.all;
    printf("\n");
    print_labelled(totals.failures ? INK_RED : INK_GREEN, totals.failures ? "FAILED" : "PASSED",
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
