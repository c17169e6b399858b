#include "check/checker.h"

#define SUGGESTION "; the nearest name is \""

enum { EDITS_IN_ANY_TYPO = 1, LETTERS_PER_FURTHER_EDIT = 6 };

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
    if (nearest) buffer_format(&message, SUGGESTION "%s\"", nearest);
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

void report_bad_asset(Checker *checker, const BadAsset *asset, bool is_error) {
    static const char *const kinds[] = {
        [USE_IMAGE] = "bad-image", [USE_SOUND] = "bad-audio", [USE_FONT] = "bad-font"};
    add(checker, (Finding){.is_error = is_error && !checker->script.is_framework,
                           .kind = kinds[asset->use],
                           .file = asset->error.file,
                           .line = asset->error.line,
                           .message = asset->error.message});
}

const char *plausible(const Nearest *nearest) {
    int most = EDITS_IN_ANY_TYPO + (int)strlen(nearest->wanted) / LETTERS_PER_FURTHER_EDIT;
    return nearest->best[0] && nearest->distance <= most ? nearest->best : NULL;
}

const char *suggestion_in(Checker *checker, const Error *error) {
    const char *start = strstr(error->message, SUGGESTION);
    if (!start) return NULL;
    start += strlen(SUGGESTION);
    return region_substring(&checker->region, start, strcspn(start, "\""));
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

void findings_finish(CheckReport *report) {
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
    FOR_EACH (finding, merged) report->errors += finding->is_error;
    report->warnings = (int)arrlen(merged) - report->errors;
}

void check_report_free(CheckReport *report) {
    arrfree(report->findings);
    region_free(&report->region);
}
