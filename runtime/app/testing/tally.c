#include "app/testing/tally.h"

#include "app/cli/output.h"
#include "app/testing/artefacts.h"
#include "app/testing/expedition.h"
#include "app/testing/trial.h"
#include "base/containers.h"
#include "platform/os.h"

enum { LABEL_WIDTH = 8 };

static void perform(Request *request, const cJSON *job, cJSON *result) {
    static const struct {
        const char *kind;
        JobFunction *perform;
    } kinds[] = {
        {"survey", trial_survey},
        {"list", trial_list},
        {"test", trial_run},
        {"explore", expedition_play},
        {"shorten", expedition_shorten},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].kind, field_text(job, "kind")) == 0) kinds[i].perform(request, job, result);
}

cJSON *add_job(cJSON *jobs, const char *kind, int mod) {
    cJSON *job = cJSON_CreateObject();
    cJSON_AddStringToObject(job, "kind", kind);
    cJSON_AddNumberToObject(job, "mod", mod);
    cJSON_AddItemToArray(jobs, job);
    return job;
}

bool is_in_shard(const Request *request, int number) {
    return number % request->shard_count == request->shard - 1;
}

void tally_work(Tally *tally, const cJSON *job, const cJSON *result) {
    tally->frames += field_number(result, "frame");
    if (tally->request->coverage) coverage_add(&tally->coverage, subject_of(tally->request, job), result);
}

static void hear_survey(void *tally, const cJSON *job, const cJSON *result) {
    tally_work(tally, job, result);
}

Tally tally_begin(Request *request) {
    Tally tally = {
        .request = request, .began = os_monotonic_seconds(), .crew = crew_create(request, perform)};
    cJSON *surveys = cJSON_CreateArray();
    for (int mod = 0; request->coverage && mod < arrlen(request->subjects); mod++)
        add_job(surveys, "survey", mod);
    crew_run(tally.crew, surveys, hear_survey, &tally);
    cJSON_Delete(surveys);
    return tally;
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

static void add_artefacts(Buffer *out, const Subject *subject, const cJSON *artefacts) {
    FOR_EACH_ITEM (path, artefacts) buffer_format(out, "\n    %s: %s", path->string, path->valuestring);
    if (!field(artefacts, "replay")) return;
    buffer_add(out, "\n    watch it: understudy play");
    add_word(out, subject->path);
    buffer_add(out, " --replay");
    add_word(out, field_text(artefacts, "replay"));
}

static void describe_failure(Buffer *out, const Subject *subject, const cJSON *test, const cJSON *result) {
    const char *message = field_text(result, "message"), *traceback = field_text(result, "traceback");
    int first_line = (int)strcspn(message, "\n");
    add_place(out, test, result);
    buffer_format(out, ": %.*s", first_line, message);
    add_indented(out, message + first_line + (message[first_line] == '\n'));
    if (strchr(traceback, '\n')) add_indented(out, traceback);
    buffer_format(out, "\n    in \"%s\"", field_text(test, "name"));
    add_moment(out, test, result);
    FOR_EACH_ITEM (note, field(result, "notes")) add_indented(out, note->valuestring);
    add_artefacts(out, subject, field(result, "artefacts"));
}

void tally_verdict(Tally *tally, const cJSON *test, const cJSON *result) {
    const Subject *subject = subject_of(tally->request, test);
    const char *file = field_text(test, "file"), *name = field_text(test, "name");
    char *suite = mem_format("%s/%s", subject->name, file);
    const char *shown = arrlen(tally->request->subjects) > 1 ? suite : file;
    Buffer where = {0}, details = {0};
    FOR_EACH_ITEM (line, field(result, "printed"))
        print_labelled(INK_YELLOW, "print", "%s", line->valuestring);
    if (is_failure(result)) {
        add_place(&where, test, result);
        add_moment(&where, test, result);
        describe_failure(&details, subject, test, result);
        print_labelled(INK_RED, "FAIL", "%s: %s (%s)", shown, name, where.data);
        print_line(stderr, "%s\n", details.data);
    } else {
        print_labelled(INK_GREEN, "ok", "%s: %s", shown, name);
    }
    FOR_EACH_ITEM (path, field(result, "updated"))
        print_labelled(INK_YELLOW, "updated", "%s", path->valuestring);
    junit_add(&tally->junit,
              &(JunitCase){suite, name, file, field_int(test, "line"), field_number(result, "seconds"),
                           cJSON_GetStringValue(field(result, "message")), details.data});
    buffer_free(&where);
    buffer_free(&details);
    free(suite);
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

static bool write_coverage(const Tally *tally) {
    Buffer text = {0};
    int lines, hit;
    coverage_format(&tally->coverage, &text, &lines, &hit);
    print_line(stdout, "%d of %d lines covered (%.1f%%): %s", hit, lines, lines ? 100.0 * hit / lines : 0,
               tally->request->coverage);
    // The usual place may be inside a downloaded mod, and so be a link to any file.
    if (!tally->request->is_coverage_named) os_remove(tally->request->coverage, NULL);
    return write_report(tally->request->coverage, &text);
}

ExitStatus tally_finish(Tally *tally) {
    crew_destroy(tally->crew);
    JunitTotals totals = tally->junit.all;
    printf("\n");
    print_labelled(totals.failures ? INK_RED : INK_GREEN, totals.failures ? "FAILED" : "PASSED",
                   "%d passed, %d failed; %.0f s of battle in %.2f s", totals.tests - totals.failures,
                   totals.failures, tally->frames / FRAMES_PER_SECOND, os_monotonic_seconds() - tally->began);
    Buffer xml = {0};
    junit_finish(&tally->junit, &xml);
    bool written = write_report(tally->request->junit, &xml);
    if (tally->request->coverage) written &= write_coverage(tally);
    coverage_free(&tally->coverage);
    return written && !totals.failures ? EXIT_DONE : EXIT_MOD_FAILED;
}
