#include "editor/debug/state.h"

#include "dialect/emitter.h"
#include "files/path.h"
#include "platform/os.h"

// ---- Setting them ----

static Snippet make_snippet(const char *text, size_t length, bool is_lua) {
    char *copy = mem_substring(text, length);
    return (Snippet){copy, is_lua, is_lua ? source_kind(copy) : SOURCE_READS};
}

// The brace that closes the one at `open`, or NULL.
static const char *closing_brace(const char *open) {
    int depth = 0;
    for (const char *at = open; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth == 0) return at;
    }
    return NULL;
}

// As in "x is {x}".
static Snippet *split_message(const char *text) {
    Snippet *pieces = NULL;
    for (const char *open, *close; (open = strchr(text, '{')) && (close = closing_brace(open));
         text = close + 1) {
        arrput(pieces, make_snippet(text, (size_t)(open - text), false));
        arrput(pieces, make_snippet(open + 1, (size_t)(close - open - 1), true));
    }
    if (text[0]) arrput(pieces, make_snippet(text, strlen(text), false));
    return pieces;
}

static void free_breakpoint(Breakpoint *breakpoint) {
    mem_free(breakpoint->real_path);
    mem_free(breakpoint->condition.text);
    FOR_EACH (piece, breakpoint->message) mem_free(piece->text);
    arrfree(breakpoint->message);
}

void breakpoints_free(Breakpoints *breakpoints) {
    FOR_EACH (breakpoint, breakpoints->all) free_breakpoint(breakpoint);
    arrfree(breakpoints->all);
    arrfree(breakpoints->by_line);
}

// A mod cannot have two files whose names differ only in case, and Windows' editors vary the drive's letter.
static bool is_in_file(const Breakpoint *breakpoint, const char *real_path) {
    return real_path && utf8_equal_ignoring_case(breakpoint->real_path, real_path);
}

static void remove_from_file(Breakpoints *breakpoints, const char *real_path) {
    for (ptrdiff_t i = arrlen(breakpoints->all) - 1; i >= 0; i--) {
        if (!is_in_file(&breakpoints->all[i], real_path)) continue;
        free_breakpoint(&breakpoints->all[i]);
        arrdel(breakpoints->all, i);
    }
}

static void index_by_line(Breakpoints *breakpoints) {
    arrclear(breakpoints->by_line);
    FOR_EACH (breakpoint, breakpoints->all) {
        while (arrlen(breakpoints->by_line) <= breakpoint->line) arrput(breakpoints->by_line, false);
        breakpoints->by_line[breakpoint->line] = true;
    }
}

// The lines of a file at which a script can stop. The error is set if the file cannot be used.
static int *read_stepped_lines(const char *real_path, Error *error) {
    Buffer source = {0};
    SyntaxTree tree = {0};
    Limits limits = limits_default();
    bool is_parsed =
        os_read_file(real_path, &source, error) &&
        syntax_parse_file(&tree, buffer_text(&source), source.length, path_name(real_path), &limits, error);
    int *lines = is_parsed ? emit_stepped_lines(&tree) : NULL;
    syntax_free(&tree);
    buffer_free(&source);
    return lines;
}

// 0 if there is none.
static int first_line_from(const int *lines, double wanted) {
    int first = 0;
    FOR_EACH (line, lines)
        if (*line >= wanted && (!first || *line < first)) first = *line;
    return first;
}

static int add_breakpoint(Breakpoints *breakpoints, const char *real_path, int line, const cJSON *wanted) {
    Breakpoint breakpoint = {++breakpoints->latest_id, line, mem_string(real_path),
                             .message = split_message(field_text(wanted, "logMessage"))};
    const char *condition = field_text(wanted, "condition");
    if (condition[0]) breakpoint.condition = make_snippet(condition, strlen(condition), true);
    arrput(breakpoints->all, breakpoint);
    return breakpoint.id;
}

static cJSON *place_breakpoint(Debugger *debugger, const char *real_path, const int *lines,
                               const cJSON *wanted, const Error *fault) {
    int line = first_line_from(lines, field_number(wanted, "line") + 1 - debugger->first_line);
    cJSON *placed = cJSON_CreateObject();
    cJSON_AddBoolToObject(placed, "verified", line > 0);
    if (line > 0) {
        cJSON_AddNumberToObject(placed, "id",
                                add_breakpoint(&debugger->breakpoints, real_path, line, wanted));
        cJSON_AddNumberToObject(placed, "line", line - 1 + debugger->first_line);
    } else {
        cJSON_AddItemToObject(
            placed, "message",
            json_text(error_is_set(fault) ? error_text(fault).text : "no code runs at or after this line"));
    }
    return placed;
}

bool on_set_breakpoints(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)error;
    Error fault = {0};
    char *real_path = os_absolute_path(field_text(field(arguments, "source"), "path"));
    int *lines = real_path ? read_stepped_lines(real_path, &fault) : NULL;
    if (!real_path) error_set(&fault, "there is no such file on disk; if the mod is an archive, unpack it");
    remove_from_file(&debugger->breakpoints, real_path);
    cJSON *placed = cJSON_AddArrayToObject(body, "breakpoints");
    FOR_EACH_ITEM (wanted, field(arguments, "breakpoints"))
        cJSON_AddItemToArray(placed, place_breakpoint(debugger, real_path, lines, wanted, &fault));
    index_by_line(&debugger->breakpoints);
    arrfree(lines);
    mem_free(real_path);
    return true;
}

// ---- Hitting them ----

// One that fails counts as true, so that the mistake is seen at once.
static bool condition_holds(Debugger *debugger, const Breakpoint *breakpoint, bool may_log) {
    if (!breakpoint->condition.text) return true;
    Inspected *rows;
    Error error;
    bool is_answered = look_at_snippet(debugger, QUESTION_TRUTH, &breakpoint->condition, &rows, &error);
    if (!is_answered && may_log)
        send_output(debugger, "stderr", "the condition %s failed: %s", breakpoint->condition.text,
                    error.message);
    bool holds = !is_answered || rows;
    inspected_free(rows);
    return holds;
}

static void log_message(Debugger *debugger, const Breakpoint *breakpoint) {
    Buffer text = {0};
    FOR_EACH (piece, breakpoint->message) {
        Inspected *rows = NULL;
        Error error;
        if (!piece->is_lua)
            buffer_add(&text, piece->text);
        else if (look_at_snippet(debugger, QUESTION_TEXT, piece, &rows, &error))
            buffer_add(&text, rows[0].text);
        else
            buffer_format(&text, "<%s>", error.message);
        inspected_free(rows);
    }
    send_output(debugger, "console", "%s", buffer_text(&text));
    buffer_free(&text);
}

int breakpoint_hit(Debugger *debugger, bool may_log) {
    const Breakpoints *breakpoints = &debugger->breakpoints;
    int line = debugger->line, hit = 0;
    if (line >= arrlen(breakpoints->by_line) || !breakpoints->by_line[line]) return 0;
    const char *real_path = source_real_path(debugger, host_running_file(debugged_host(debugger)));
    FOR_EACH (breakpoint, breakpoints->all) {
        bool applies = breakpoint->line == line && (may_log || !breakpoint->message) &&
                       is_in_file(breakpoint, real_path);
        if (!applies || !condition_holds(debugger, breakpoint, may_log)) continue;
        if (breakpoint->message)
            log_message(debugger, breakpoint);
        else
            hit = breakpoint->id;
    }
    return hit;
}
