// Runs the editor's Lua, either as a look, which leaves no trace, or as a change, which is part of the battle
// from then on.
#include "editor/debug/state.h"

#include "base/words.h"
#include "dialect/syntax.h"
#include "session/snapshot.h"

// ---- What some Lua can do ----

static bool is_harmless_callee(const Syntax *callee) {
    if (callee->kind != SYNTAX_FIELD)
        return syntax_is_global(callee, "type") || syntax_is_global(callee, "tonumber");
    const char *name = callee->name->text;
    if (syntax_is_global(callee->object, "math")) return !starts_with(name, "random");
    // `gsub` calls what it is given, and `format` may use up one of tostring's numbers for tables.
    return syntax_is_global(callee->object, "string") && strcmp(name, "gsub") != 0 &&
           strcmp(name, "format") != 0;
}

static bool note_call(void *only_reads, const Syntax *node, const Syntax *parent) {
    (void)parent;
    if (node->kind == SYNTAX_METHOD_CALL || (node->kind == SYNTAX_CALL && !is_harmless_callee(node->object)))
        *(bool *)only_reads = false;
    return true;
}

SourceKind source_kind(const char *source) {
    char *chunk = mem_format("return %s", source);
    SyntaxTree tree;
    Limits limits = limits_default();
    bool only_reads = true,
         is_expression = syntax_parse_file(&tree, chunk, strlen(chunk), "", &limits, &(Error){0});
    if (is_expression) syntax_walk(tree.root, note_call, &only_reads);
    syntax_free(&tree);
    mem_free(chunk);
    if (!is_expression) return SOURCE_STATEMENTS;
    return only_reads ? SOURCE_READS : SOURCE_EXPRESSION;
}

// ---- Looking ----

// Some mistakes, such as an error in a script that was called, fail the battle rather than the Lua.
static bool ask(Session *session, const Question *question, Inspected **rows, Error *error) {
    bool had_failed = session_has_failed(session);
    bool is_answered = host_inspect(session->host, question, rows, error);
    if (!had_failed && session_has_failed(session)) {
        inspected_free(*rows);
        *rows = NULL;
        return error_set(error, "%s", error_text(&session->context->log.failure).text);
    }
    if (!is_answered) error->file[0] = '\0'; // it is the place of the stop, not of the mistake
    return is_answered;
}

static bool ask_and_undo(Debugger *debugger, const Question *question, bool keeps_success, Inspected **rows,
                         Error *error) {
    Session *session = debugged_session(debugger);
    Snapshot *before = session_allows_snapshots(session) ? session_snapshot(session) : NULL;
    debugger->is_looking = !keeps_success;
    bool is_answered = ask(session, question, rows, error);
    debugger->is_looking = false;
    if (before && !(is_answered && keeps_success)) session_undo(session, before);
    snapshot_free(before);
    work_restart_clock(session->context);
    return is_answered;
}

bool look_and_undo(Debugger *debugger, const Question *question, Inspected **rows, Error *error) {
    return ask_and_undo(debugger, question, false, rows, error);
}

// A snapshot takes milliseconds, and a breakpoint may be reached a thousand times in a frame.
bool look_at_snippet(Debugger *debugger, QuestionKind kind, const Snippet *snippet, Inspected **rows,
                     Error *error) {
    Question question = {kind, .level = 1, .only_reads = true};
    arrput(question.words, snippet->text);
    bool is_answered =
        snippet->kind == SOURCE_READS && host_inspect(debugged_host(debugger), &question, rows, NULL);
    question.only_reads = false;
    is_answered = is_answered || look_and_undo(debugger, &question, rows, error);
    arrfree(question.words);
    return is_answered;
}

// ---- Changing ----

char **copy_words(char **words) {
    char **copy = NULL;
    FOR_EACH (word, words) arrput(copy, mem_string(*word));
    return copy;
}

// The keys that were recorded after that frame were meant for another battle.
static void forget_later_frames(Debugger *debugger, int frame) {
    if (!launch_plays_replay(debugger->launch)) timeline_take_over(debugger->timeline);
    timeline_forget_from(debugger->timeline, frame);
}

bool make_change(Debugger *debugger, const Question *question, Inspected **rows, Error *error) {
    if (session_is_over(debugged_session(debugger)))
        return error_set(error, "the battle is over; step back before you change it");
    if (!debugger->is_in_step)
        return error_set(error, "pause the battle here in the editor before you change it");
    if (!ask_and_undo(debugger, question, true, rows, error)) return false;
    EditorChange change = {present_moment(debugger), debugger->line, *question};
    change.question.words = copy_words(question->words);
    arrput(debugger->changes, change);
    forget_later_frames(debugger, change.moment.frame);
    return true;
}

// If the mod has been edited since, the same count may now be of another line.
void repeat_changes(Debugger *debugger) {
    FOR_EACH (change, debugger->changes) {
        if (change->moment.step != present_moment(debugger).step || change->line != debugger->line) continue;
        Inspected *rows;
        host_inspect(debugged_host(debugger), &change->question, &rows, NULL);
        inspected_free(rows);
    }
}

void drop_changes_from(Debugger *debugger, int64_t step) {
    while (arrlen(debugger->changes) > 0 && arrlast(debugger->changes).moment.step >= step) {
        EditorChange change = arrpop(debugger->changes);
        timeline_forget_from(debugger->timeline,
                             min_int(change.moment.frame, present_moment(debugger).frame));
        strings_free(change.question.words);
    }
}

void changes_free(Debugger *debugger) {
    FOR_EACH (change, debugger->changes) strings_free(change->question.words);
    arrfree(debugger->changes);
}
