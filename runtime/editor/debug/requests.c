// Hands each of the editor's requests to its handler. Those about the connection itself are here too.
#include "editor/debug/state.h"

static void add_error_filter(cJSON *body) {
    cJSON *filter = cJSON_CreateObject();
    cJSON_AddStringToObject(filter, "filter", "error");
    cJSON_AddStringToObject(filter, "label", "Errors that end the battle");
    cJSON_AddTrueToObject(filter, "default");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(body, "exceptionBreakpointFilters"), filter);
}

static bool on_initialize(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    static const char *const capabilities[] = {
        "supportsConfigurationDoneRequest",
        "supportsConditionalBreakpoints",
        "supportsLogPoints",
        "supportsEvaluateForHovers",
        "supportsSetVariable",
        "supportsStepBack",
        "supportsExceptionInfoRequest",
        "supportsTerminateRequest",
    };
    if (strcmp(field_text(arguments, "pathFormat"), "uri") == 0)
        return error_set(error, "files must be named by their paths, not by URIs");
    debugger->first_line = !cJSON_IsFalse(field(arguments, "linesStartAt1"));
    debugger->first_column = !cJSON_IsFalse(field(arguments, "columnsStartAt1"));
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) cJSON_AddTrueToObject(body, capabilities[i]);
    add_error_filter(body);
    return true;
}

static bool on_set_exception_breakpoints(Debugger *debugger, const cJSON *arguments, cJSON *body,
                                         Error *error) {
    (void)body, (void)error;
    debugger->ignores_errors = cJSON_GetArraySize(field(arguments, "filters")) == 0;
    return true;
}

static bool on_configuration_done(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    debugger->is_configured = true;
    return true;
}

static bool on_threads(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)debugger, (void)arguments, (void)error;
    cJSON *thread = cJSON_CreateObject();
    cJSON_AddNumberToObject(thread, "id", THREAD_ID);
    cJSON_AddStringToObject(thread, "name", "Battle");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(body, "threads"), thread);
    return true;
}

static bool on_exception_info(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments;
    const Log *log = &debugged_session(debugger)->context->log;
    if (!log->failed) return error_set(error, "there has been no error");
    cJSON_AddStringToObject(body, "exceptionId", log->failure.is_limit ? "limit" : "error");
    cJSON_AddItemToObject(body, "description", json_text(log->failure.message));
    cJSON_AddStringToObject(body, "breakMode", "unhandled");
    return true;
}

static bool on_terminate(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments, (void)body, (void)error;
    debugger->is_leaving = true;
    return true;
}

static bool on_disconnect(Debugger *debugger, const cJSON *arguments, cJSON *body, Error *error) {
    debugger->has_disconnected = true;
    return on_terminate(debugger, arguments, body, error);
}

typedef enum Need { NEEDS_NOTHING, NEEDS_BATTLE, NEEDS_STOP } Need;

static const struct {
    const char *command;
    RequestHandler *handle;
    Need need;
} requests[] = {
    {"initialize", on_initialize, NEEDS_NOTHING},
    {"setBreakpoints", on_set_breakpoints, NEEDS_NOTHING},
    {"setExceptionBreakpoints", on_set_exception_breakpoints, NEEDS_NOTHING},
    {"configurationDone", on_configuration_done, NEEDS_NOTHING},
    {"threads", on_threads, NEEDS_NOTHING},
    {"terminate", on_terminate, NEEDS_NOTHING},
    {"disconnect", on_disconnect, NEEDS_NOTHING},
    {"pause", on_pause, NEEDS_NOTHING},
    {"source", on_source, NEEDS_BATTLE},
    {"evaluate", on_evaluate, NEEDS_BATTLE},
    {"continue", on_continue, NEEDS_STOP},
    {"next", on_next, NEEDS_STOP},
    {"stepIn", on_step_in, NEEDS_STOP},
    {"stepOut", on_step_out, NEEDS_STOP},
    {"stepBack", on_step_back, NEEDS_STOP},
    {"reverseContinue", on_reverse_continue, NEEDS_STOP},
    {"stackTrace", on_stack_trace, NEEDS_STOP},
    {"scopes", on_scopes, NEEDS_STOP},
    {"variables", on_variables, NEEDS_STOP},
    {"setVariable", on_set_variable, NEEDS_STOP},
    {"exceptionInfo", on_exception_info, NEEDS_STOP},
};

static bool is_met(const Debugger *debugger, Need need, Error *error) {
    if (need == NEEDS_NOTHING) return true;
    if (!debugger->timeline) return error_set(error, "no battle is running");
    if (debugger->only_runs) return error_set(error, "the battle was started without debugging");
    return need == NEEDS_BATTLE || debugger->is_stopped ||
           error_set(error, "the battle must be paused first");
}

static bool handle(Debugger *debugger, const cJSON *request, cJSON *body, Error *error) {
    const char *command = field_text(request, "command");
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        if (strcmp(requests[i].command, command) == 0)
            return is_met(debugger, requests[i].need, error) &&
                   requests[i].handle(debugger, field(request, "arguments"), body, error);
    return error_set(error, "there is no request \"%s\"", command);
}

// A good launch is answered by debugger_accept_launch or debugger_refuse_launch.
static void answer(Debugger *debugger, const cJSON *request) {
    const char *command = field_text(request, "command");
    Error error = {0};
    if (strcmp(command, "launch") == 0) {
        if (read_launch_request(debugger, field(request, "arguments"), &error))
            debugger->launch_message = cJSON_Duplicate(request, true);
        else
            send_response(debugger, request, NULL, &error);
        return;
    }
    cJSON *body = cJSON_CreateObject();
    bool succeeded = handle(debugger, request, body, &error);
    send_response(debugger, request, body, succeeded ? NULL : &error);
    if (succeeded && strcmp(command, "initialize") == 0) send_event(debugger, "initialized", NULL);
}

void take_request(Debugger *debugger) {
    cJSON *message;
    MessageStatus status = inbox_take(debugger->inbox, &message, &debugger->broken_input);
    if (status == MESSAGE_END || status == MESSAGE_BROKEN)
        debugger->is_leaving = debugger->has_disconnected = true;
    else if (status == MESSAGE_NOT_JSON)
        send_output(debugger, "stderr", "a message from the editor is not JSON");
    else if (strcmp(field_text(message, "type"), "request") == 0)
        answer(debugger, message);
    cJSON_Delete(message);
}

void take_waiting_requests(Debugger *debugger) {
    debugger->unpolled_steps = 0;
    while (!debugger->has_disconnected && !inbox_is_empty(debugger->inbox)) take_request(debugger);
}
