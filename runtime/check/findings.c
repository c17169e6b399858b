#include "check/checker.h"

static void add(Checker *checker, Finding finding) {
    Region *region = &checker->report.region;
    finding.is_error &= checker->script.is_loaded;
    finding.file = region_string(region, finding.file);
    finding.message = region_string(region, finding.message);
    if (finding.nearest) finding.nearest = region_string(region, finding.nearest);
    arrput(checker->report.findings, finding);
}

void report(Checker *checker, Place place, const char *kind, bool is_error, const char *nearest,
            const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&message, format, arguments);
    va_end(arguments);
    if (nearest) buffer_format(&message, "; the nearest name is \"%s\"", nearest);
    add(checker, (Finding){.is_error = is_error && !checker->script.is_framework,
                           .kind = kind,
                           .file = place.unit ? place.unit->file->short_path : "",
                           .line = place.node ? place.node->line : 0,
                           .column = place.node ? place.node->column : 0,
                           .message = message.data,
                           .nearest = nearest});
    buffer_free(&message);
}

void report_unparsed(Checker *checker, const Unit *unit, bool is_error) {
    add(checker, (Finding){.is_error = is_error,
                           .kind = unit->problem.line ? "syntax" : "unreadable",
                           .file = unit->file->short_path,
                           .line = unit->problem.line,
                           .column = unit->tree.error_column,
                           .message = unit->problem.message});
}

void report_error(Checker *checker, const Error *error, const char *kind, bool is_error) {
    add(checker, (Finding){.is_error = is_error && !checker->script.is_framework,
                           .kind = kind,
                           .file = error->file,
                           .line = error->line,
                           .message = error->message});
}

void report_bad_asset(Checker *checker, const BadAsset *asset, bool is_error) {
    static const char *const kinds[] = {
        [USE_IMAGE] = "bad-image", [USE_SOUND] = "bad-audio", [USE_FONT] = "bad-font"};
    report_error(checker, &asset->error, kinds[asset->use], is_error);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    int order = strcmp(a->file, b->file);
    if (!order) order = a->line - b->line;
    if (!order) order = strcmp(a->message, b->message);
    return order ? order : a->column - b->column;
}

static bool repeats(const Finding *a, const Finding *b) {
    return a->line == b->line && is_named(a->file, b->file) && is_named(a->message, b->message);
}

static void merge_repeats(CheckReport *report) {
    Finding *all = report->findings, *merged = NULL;
    arrsort(all, compare_findings);
    FOR_EACH (finding, all) {
        if (merged && repeats(&arrlast(merged), finding))
            arrlast(merged).is_error |= finding->is_error;
        else
            arrput(merged, *finding);
    }
    arrfree(all);
    report->findings = merged;
}

// One line that sets the global mends all of its uses.
static void keep_first_uses(CheckReport *report) {
    struct {
        char *key;
        const char *value; // the file in which the message last came
    } *seen = NULL;
    Finding *all = report->findings, *kept = NULL;
    FOR_EACH (finding, all) {
        bool is_global = is_named(finding->kind, "unknown-global");
        if (!is_global || finding->is_error || !is_named(shget(seen, finding->message), finding->file))
            arrput(kept, *finding);
        if (is_global) shput(seen, finding->message, finding->file);
    }
    shfree(seen);
    arrfree(all);
    report->findings = kept;
}

static bool is_unused_script(Checker *checker, const char *path) {
    const File *file = files_find(checker->files, path);
    const Unit *unit = hmget(checker->units, file);
    return unit && !unit->is_loaded && !may_be_loaded(checker, unit);
}

// A draft that nothing loads would bury the findings that matter.
static void fold_unused_scripts(Checker *checker) {
    Finding *all = checker->report.findings, *kept = NULL;
    for (ptrdiff_t first = 0, end = 0; first < arrlen(all); first = end) {
        while (end < arrlen(all) && is_named(all[end].file, all[first].file)) end++;
        Finding *finding = &all[first];
        if (end - first > 1 && is_unused_script(checker, finding->file)) {
            finding->folded = (int)(end - first - 1);
            finding->message =
                region_format(&checker->report.region, "%s (and %d more in this file, which nothing loads)",
                              finding->message, finding->folded);
        }
        for (ptrdiff_t i = first; i < end - finding->folded; i++) arrput(kept, all[i]);
    }
    arrfree(all);
    checker->report.findings = kept;
}

void findings_finish(Checker *checker) {
    CheckReport *report = &checker->report;
    merge_repeats(report);
    if (!checker->options.lists_all) {
        keep_first_uses(report);
        fold_unused_scripts(checker);
    }
    FOR_EACH (finding, report->findings) report->errors += finding->is_error;
    report->warnings = (int)arrlen(report->findings) - report->errors;
}

void check_report_free(CheckReport *report) {
    arrfree(report->findings);
    region_free(&report->region);
}
