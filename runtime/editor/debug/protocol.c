// The messages that go to the editor.
#include "editor/debug/state.h"

#include "base/utf8.h"

static cJSON *begin_message(Debugger *debugger, const char *type) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddNumberToObject(message, "seq", ++debugger->sent);
    cJSON_AddStringToObject(message, "type", type);
    return message;
}

static void send_message(Debugger *debugger, cJSON *message, cJSON *body) {
    if (body) cJSON_AddItemToObject(message, "body", body);
    if (!message_write(debugger->out, message)) debugger->is_leaving = true;
}

void send_event(Debugger *debugger, const char *event, cJSON *body) {
    cJSON *message = begin_message(debugger, "event");
    cJSON_AddStringToObject(message, "event", event);
    send_message(debugger, message, body);
}

void send_response(Debugger *debugger, const cJSON *request, cJSON *body, const Error *error) {
    cJSON *message = begin_message(debugger, "response");
    cJSON_AddNumberToObject(message, "request_seq", field_number(request, "seq"));
    cJSON_AddItemToObject(message, "command", json_text(field_text(request, "command")));
    cJSON_AddBoolToObject(message, "success", !error);
    if (error) cJSON_AddItemToObject(message, "message", json_text(error_text(error).text));
    send_message(debugger, message, body);
}

// Editors obey escape sequences as a terminal does, so a mod's text may not hold any.
void send_output(Debugger *debugger, const char *category, const char *format, ...) {
    Buffer safe = {0};
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat_printable(&safe, format, arguments);
    va_end(arguments);
    buffer_add_char(&safe, '\n');
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "category", category);
    cJSON_AddStringToObject(body, "output", safe.data);
    send_event(debugger, "output", body);
    buffer_free(&safe);
}
