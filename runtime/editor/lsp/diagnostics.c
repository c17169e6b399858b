// check's findings, in the protocol's form.
#include "base/containers.h"
#include "base/geometry.h"
#include "base/json.h"
#include "check/check.h"
#include "editor/lsp/features.h"
#include "editor/lsp/positions.h"
#include "editor/lsp/tokens.h"
#include "editor/lsp/uri.h"
#include "files/path.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

typedef struct Diagnosis {
    const Workspace *workspace;
    OpenMod *mod;
    Files *files;
    cJSON *results;
    struct {
        char *key; // the URI of each of the results
        bool value;
    } * uris;
} Diagnosis;

static const char *unsaved_text(void *user, const File *script) {
    const Diagnosis *diagnosis = user;
    const Document *document =
        workspace_find_in_mod(diagnosis->workspace, diagnosis->mod, script->short_path);
    return document ? document->text : NULL;
}

static bool should_decode(void *user, const File *file) {
    return is_known_bad(((Diagnosis *)user)->mod, file);
}

// The token at the finding's column, or the whole line if there is none.
static cJSON *finding_range(const Finding *finding, const char *line, int number) {
    const char *start = skip_units(line, finding->column - 1);
    if (finding->column == 0 || start == line_end(line))
        return range_in_line(line, number, line, line_end(line));
    return range_in_line(line, number, start, lua_token_next(start).end);
}

static cJSON *diagnostic(const Finding *finding, cJSON *range) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "range", range);
    cJSON_AddNumberToObject(json, "severity", finding->is_error ? SEVERITY_ERROR : SEVERITY_WARNING);
    cJSON_AddStringToObject(json, "code", finding->kind);
    cJSON_AddStringToObject(json, "source", "understudy");
    cJSON_AddItemToObject(json, "message", json_text(finding->message));
    return json;
}

// Returns its list of diagnostics, to be filled.
static cJSON *add_result(Diagnosis *diagnosis, const char *uri) {
    const Document *document = workspace_find(diagnosis->workspace, uri);
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "uri", uri);
    if (document) cJSON_AddNumberToObject(result, "version", document->version);
    cJSON_AddItemToArray(diagnosis->results, result);
    shput(diagnosis->uris, uri, true);
    return cJSON_AddArrayToObject(result, "diagnostics");
}

// These findings are of one file, in order of line.
static void add_findings(cJSON *list, const char *text, const Finding *first, const Finding *end) {
    int number = 0;
    for (const Finding *finding = first; finding < end; finding++) {
        int wanted = max_int(finding->line - 1, 0);
        text = skip_lines(text, wanted - number);
        number = wanted;
        cJSON_AddItemToArray(list, diagnostic(finding, finding_range(finding, text, number)));
    }
}

static void add_file(Diagnosis *diagnosis, const Finding *first, const Finding *end) {
    const Document *document = workspace_find_in_mod(diagnosis->workspace, diagnosis->mod, first->file);
    const File *file = files_find(diagnosis->files, first->file);
    if (!file) return;
    Buffer saved = {0};
    if (!document && end[-1].line > 0) files_read_text(diagnosis->files, file, &saved, NULL);
    char *path = open_mod_real_path(diagnosis->mod, diagnosis->files, file);
    char *uri = document ? mem_string(document->uri) : uri_from_path(path);
    add_findings(add_result(diagnosis, uri), document ? document->text : buffer_text(&saved), first, end);
    arrput(diagnosis->mod->flagged, uri);
    mem_free(path);
    buffer_free(&saved);
}

static void add_report(Diagnosis *diagnosis) {
    CheckOptions options = {.profile = diagnosis->mod->profile,
                            .lists_all = true,
                            .limits = &diagnosis->workspace->options.limits,
                            .hooks = {unsaved_text, should_decode, diagnosis}};
    CheckReport report = check_mod(diagnosis->files, &options);
    const Finding *all = report.findings;
    for (ptrdiff_t first = 0, end = 0; first < arrlen(all); first = end) {
        while (end < arrlen(all) && strcmp(all[end].file, all[first].file) == 0) end++;
        add_file(diagnosis, all + first, all + end);
    }
    check_report_free(&report);
}

// A mod that cannot be opened has that as the one finding of each of its open scripts.
static void add_open_documents(Diagnosis *diagnosis, const Error *error) {
    Finding failure = {.is_error = true, .kind = "unreadable", .file = "", .message = error->message};
    FOR_EACH (document, diagnosis->workspace->documents) {
        if (document->mod != diagnosis->mod || shget(diagnosis->uris, document->uri)) continue;
        cJSON *list = add_result(diagnosis, document->uri);
        if (!error_is_set(error)) continue;
        add_findings(list, document->text, &failure, &failure + 1);
        arrput(diagnosis->mod->flagged, mem_string(document->uri));
    }
}

static bool has_open_document(const Workspace *workspace, const OpenMod *mod) {
    FOR_EACH (document, workspace->documents)
        if (document->mod == mod) return true;
    return false;
}

// An editor may spell a file's URI otherwise than we do, so the findings that have gone are cleared first.
static void clear_others(Diagnosis *diagnosis, char **uris) {
    FOR_EACH (uri, uris) {
        if (shget(diagnosis->uris, *uri)) continue;
        add_result(diagnosis, *uri);
        cJSON *last = cJSON_DetachItemViaPointer(diagnosis->results, diagnosis->results->child->prev);
        cJSON_InsertItemInArray(diagnosis->results, 0, last);
    }
}

cJSON *diagnose_mod(const Workspace *workspace, OpenMod *mod) {
    Diagnosis diagnosis = {workspace, mod, .results = cJSON_CreateArray()};
    sh_new_strdup(diagnosis.uris);
    char **flagged_before = mod->flagged;
    mod->flagged = NULL;
    mod->needs_check = false;
    Error error = {0};
    if (has_open_document(workspace, mod)) diagnosis.files = workspace_view(workspace, mod, &error);
    if (diagnosis.files) add_report(&diagnosis);
    add_open_documents(&diagnosis, &error);
    clear_others(&diagnosis, flagged_before);
    strings_free(flagged_before);
    shfree(diagnosis.uris);
    files_close(diagnosis.files);
    return diagnosis.results;
}
