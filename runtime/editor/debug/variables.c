// The requests about a stopped battle's stack and variables. A frame's id is its level, from 1.
#include "editor/debug/state.h"

static int read_id(const cJSON *arguments, const char *name) {
    return truncate_to_int(field_number(arguments, name));
}

// ---- The stack ----

static cJSON *frame_json(Debugger *debugger, int level, const Inspected *frame) {
    cJSON *json = cJSON_CreateObject(), *source = frame->file[0] ? source_json(debugger, frame->file) : NULL;
    cJSON_AddNumberToObject(json, "id", level);
    cJSON_AddItemToObject(json, "name", json_text(frame->name[0] ? frame->name : "(function)"));
    cJSON_AddNumberToObject(json, "line", source ? max_int(frame->line, 1) - 1 + debugger->first_line : 0);
    cJSON_AddNumberToObject(json, "column", source ? debugger->first_column : 0);
    if (source) cJSON_AddItemToObject(json, "source", source);
    return json;
}

// Where no script is running, an editor still needs a frame to show variables for.
static cJSON *engine_frame_json(Debugger *debugger) {
    Log *log = &debugged_session(debugger)->context->log;
    Inspected frame = {.name = log->failed ? "(the engine)" : "(between frames)",
                       .file = log->failure.file,
                       .line = log->failure.line};
    return frame_json(debugger, 1, &frame);
}

bool on_stack_trace(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)error;
    Inspected *frames;
    host_inspect(debugged_host(debugger), &(Question){.kind = QUESTION_STACK}, &frames, NULL);
    int total = (int)arrlen(frames), first = max_int(read_id(arguments, "startFrame"), 0);
    int most = read_id(arguments, "levels");
    cJSON *list = cJSON_AddArrayToObject(body, "stackFrames");
    for (int i = first; i < total && (most <= 0 || i - first < most); i++)
        cJSON_AddItemToArray(list, frame_json(debugger, i + 1, &frames[i]));
    if (total == 0 && first == 0) cJSON_AddItemToArray(list, engine_frame_json(debugger));
    cJSON_AddNumberToObject(body, "totalFrames", max_int(total, 1));
    inspected_free(frames);
    return true;
}

// ---- Variables ----

void variable_lists_clear(Debugger *debugger) {
    FOR_EACH (list, debugger->variable_lists) strings_free(list->path);
    arrfree(debugger->variable_lists);
}

// Returns the reference for the parts of `name`, which lies in `parent`.
static int add_list(Debugger *debugger, VariableList parent, const char *name) {
    VariableList list = {parent.level, copy_words(parent.path)};
    arrput(list.path, mem_string(name));
    arrput(debugger->variable_lists, list);
    return (int)arrlen(debugger->variable_lists);
}

static bool find_list(const Debugger *debugger, const cJSON *arguments, VariableList *list, Error *error) {
    int reference = read_id(arguments, "variablesReference");
    bool exists = reference >= 1 && reference <= arrlen(debugger->variable_lists);
    if (exists) *list = debugger->variable_lists[reference - 1];
    if (!exists) error_set(error, "those variables are from before the battle last went on");
    return exists;
}

static void add_value(Debugger *debugger, cJSON *json, const char *text_field, VariableList parent,
                      const Inspected *value) {
    bool opens = value->has_parts && debugger->is_stopped;
    cJSON_AddItemToObject(json, text_field, json_text(value->text));
    if (value->type[0]) cJSON_AddStringToObject(json, "type", value->type);
    cJSON_AddNumberToObject(json, "variablesReference", opens ? add_list(debugger, parent, value->name) : 0);
}

bool on_scopes(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    static const char *const groups[] = {"Locals", "Upvalues", "Globals", "Engine"};
    (void)error;
    VariableList frame = {.level = read_id(arguments, "frameId")};
    cJSON *scopes = cJSON_AddArrayToObject(body, "scopes");
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        cJSON *scope = cJSON_CreateObject();
        cJSON_AddStringToObject(scope, "name", groups[i]);
        cJSON_AddNumberToObject(scope, "variablesReference", add_list(debugger, frame, groups[i]));
        cJSON_AddFalseToObject(scope, "expensive");
        if (i == 0) cJSON_AddStringToObject(scope, "presentationHint", "locals");
        cJSON_AddItemToArray(scopes, scope);
    }
    return true;
}

bool on_variables(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    VariableList list;
    Inspected *parts;
    if (!find_list(debugger, arguments, &list, error)) return false;
    Question question = {QUESTION_PARTS, list.level, list.path, .only_reads = list.path[0][0] != '='};
    if (!look_and_undo(debugger, &question, &parts, error)) return false;
    cJSON *variables = cJSON_AddArrayToObject(body, "variables");
    FOR_EACH (part, parts) {
        cJSON *variable = cJSON_CreateObject();
        cJSON_AddItemToObject(variable, "name", json_text(part->name));
        add_value(debugger, variable, "value", list, part);
        cJSON_AddItemToArray(variables, variable);
    }
    inspected_free(parts);
    return true;
}

bool on_set_variable(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    VariableList list;
    Inspected *value = NULL;
    if (!find_list(debugger, arguments, &list, error)) return false;
    Question question = {QUESTION_SET, list.level, .words = copy_words(list.path)};
    arrins(question.words, 0, mem_string(field_text(arguments, "name")));
    arrins(question.words, 0, mem_string(field_text(arguments, "value")));
    bool is_set = make_change(debugger, &question, &value, error);
    if (is_set) add_value(debugger, body, "value", list, value);
    inspected_free(value);
    strings_free(question.words);
    return is_set;
}

// What is typed in the console is meant to be done. Whatever the editor evaluates by itself, for a hover or a
// watch, is a look. So is anything after an error, when there is nothing left to change.
static bool is_change(const Debugger *debugger, const char *context, SourceKind kind) {
    if (kind == SOURCE_STATEMENTS) return !context[0] || strcmp(context, "repl") == 0;
    return kind == SOURCE_EXPRESSION && strcmp(context, "repl") == 0 &&
           !session_is_over(debugged_session(debugger));
}

bool on_evaluate(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    const char *source = field_text(arguments, "expression");
    bool changes = is_change(debugger, field_text(arguments, "context"), source_kind(source));
    VariableList frame = {.level = field(arguments, "frameId") ? read_id(arguments, "frameId")
                                                               : debugger->is_stopped};
    Question question = {changes ? QUESTION_RUN : QUESTION_VALUE, .level = frame.level};
    Inspected *result = NULL;
    arrput(question.words, mem_string(source));
    bool is_answered = (changes ? make_change : look_and_undo)(debugger, &question, &result, error);
    if (is_answered) add_value(debugger, body, "result", frame, result);
    inspected_free(result);
    strings_free(question.words);
    return is_answered;
}
