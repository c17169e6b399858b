#include "editor/lsp/server.h"

#include "base/containers.h"
#include "base/json.h"
#include "editor/inbox.h"
#include "editor/lsp/features.h"
#include "editor/lsp/positions.h"

enum { PARSE_ERROR = -32700, INVALID_REQUEST = -32600, METHOD_NOT_FOUND = -32601, NOT_INITIALIZED = -32002 };

// The "change" of 1 has the editor send a script's whole text.
static const char capabilities[] =
    "{\"serverInfo\": {\"name\": \"understudy\"}, \"capabilities\": {"
    "\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
    "\"completionProvider\": {\"triggerCharacters\": [\"\\\"\", \"'\", \"/\", \"[\", \":\"]},"
    "\"definitionProvider\": true, \"hoverProvider\": true}}";
static const char watch_files[] =
    "{\"registrations\": [{\"id\": \"files\", \"method\": \"workspace/didChangeWatchedFiles\", "
    "\"registerOptions\":"
    "{\"watchers\": [{\"globPattern\": \"**/{Lua,Sprites,Sounds,Audio,Shaders}/**\"},"
    "{\"globPattern\": \"**/understudy.json\"}]}}]}";

typedef struct Server {
    Inbox *inbox;
    FILE *out;
    Workspace workspace;
    enum { STARTING, SERVING, SHUT_DOWN } phase;
    bool shows_markdown, watches_files; // what the editor can do
} Server;

// Takes the value. An editor that has gone also closes our input, which ends the loop.
static void send_message(Server *server, const cJSON *id, const char *method, const char *key, cJSON *value) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    if (id || !method)
        cJSON_AddItemToObject(message, "id", id ? cJSON_Duplicate(id, true) : cJSON_CreateNull());
    if (method) cJSON_AddStringToObject(message, "method", method);
    cJSON_AddItemToObject(message, key, value ? value : cJSON_CreateNull());
    message_write(server->out, message);
}

static void send_error(Server *server, const cJSON *id, int code, const char *text) {
    cJSON *error = cJSON_CreateObject();
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", text);
    send_message(server, id, NULL, "error", error);
}

static bool has_method(const cJSON *message, const char *method) {
    return strcmp(field_text(message, "method"), method) == 0;
}

static const char *document_uri(const cJSON *parameters) {
    return field_text(field(parameters, "textDocument"), "uri");
}

// ---- Requests ----

static cJSON *initialize(Server *server, const cJSON *parameters) {
    const cJSON *editor = field(parameters, "capabilities");
    const cJSON *formats = field(field(field(editor, "textDocument"), "hover"), "contentFormat");
    server->shows_markdown = !formats;
    FOR_EACH_ITEM (format, formats)
        server->shows_markdown |= cJSON_IsString(format) && strcmp(format->valuestring, "markdown") == 0;
    server->watches_files = cJSON_IsTrue(
        field(field(field(editor, "workspace"), "didChangeWatchedFiles"), "dynamicRegistration"));
    server->phase = SERVING;
    return cJSON_Parse(capabilities);
}

static cJSON *shut_down(Server *server, const cJSON *parameters) {
    (void)parameters;
    server->phase = SHUT_DOWN;
    return NULL;
}

static cJSON *ask(Server *server, const cJSON *parameters, cJSON *(*answer)(Query *)) {
    const Document *document = workspace_find(&server->workspace, document_uri(parameters));
    if (!document) return NULL;
    Query query = {&server->workspace, document, .shows_markdown = server->shows_markdown};
    query.mention = mention_at(document->text, position_in(document->text, field(parameters, "position")));
    if (query.mention.kind) query.files = workspace_view(&server->workspace, document->mod, NULL);
    cJSON *result = query.files ? answer(&query) : NULL;
    files_close(query.files);
    return result;
}

static cJSON *complete(Server *server, const cJSON *parameters) {
    return ask(server, parameters, answer_completion);
}

static cJSON *define(Server *server, const cJSON *parameters) {
    return ask(server, parameters, answer_definition);
}

static cJSON *hover(Server *server, const cJSON *parameters) {
    return ask(server, parameters, answer_hover);
}

static const struct {
    const char *method;
    cJSON *(*handle)(Server *server, const cJSON *parameters);
} requests[] = {
    {"initialize", initialize},          {"shutdown", shut_down},       {"textDocument/completion", complete},
    {"textDocument/definition", define}, {"textDocument/hover", hover},
};

static void handle_request(Server *server, const cJSON *message) {
    const cJSON *id = field(message, "id");
    size_t i = 0;
    while (i < COUNT_OF(requests) && !has_method(message, requests[i].method)) i++;
    if (server->phase == STARTING && !has_method(message, "initialize"))
        send_error(server, id, NOT_INITIALIZED, "the first request must be initialize");
    else if (server->phase == SHUT_DOWN)
        send_error(server, id, INVALID_REQUEST, "only exit may follow shutdown");
    else if (i == COUNT_OF(requests))
        send_error(server, id, METHOD_NOT_FOUND, "this server has no such method");
    else
        send_message(server, id, NULL, "result", requests[i].handle(server, field(message, "params")));
}

// ---- Notifications ----

static void on_initialized(Server *server, const cJSON *parameters) {
    (void)parameters;
    if (!server->watches_files) return;
    cJSON *id = cJSON_CreateString("watch");
    send_message(server, id, "client/registerCapability", "params", cJSON_Parse(watch_files));
    cJSON_Delete(id);
}

static void on_open(Server *server, const cJSON *parameters) {
    const cJSON *opened = field(parameters, "textDocument");
    Document *document = workspace_open(&server->workspace, document_uri(parameters));
    if (document) document_set_text(document, field_text(opened, "text"), field_int(opened, "version"));
}

static void on_change(Server *server, const cJSON *parameters) {
    Document *document = workspace_find(&server->workspace, document_uri(parameters));
    int version = field_int(field(parameters, "textDocument"), "version");
    if (!document) return;
    FOR_EACH_ITEM (change, field(parameters, "contentChanges"))
        document_set_text(document, field_text(change, "text"), version);
}

static void on_close(Server *server, const cJSON *parameters) {
    workspace_close(&server->workspace, document_uri(parameters));
}

static void on_disk_change(Server *server, const cJSON *parameters) {
    (void)parameters;
    FOR_EACH (document, server->workspace.documents) open_mod_refresh(document->mod);
}

static const struct {
    const char *method;
    void (*handle)(Server *server, const cJSON *parameters);
} notifications[] = {
    {"initialized", on_initialized},          {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change},    {"textDocument/didClose", on_close},
    {"textDocument/didSave", on_disk_change}, {"workspace/didChangeWatchedFiles", on_disk_change},
};

// The protocol has unknown notifications ignored. A message with no method is the editor's reply to ours.
static void handle_message(Server *server, const cJSON *message) {
    if (!message) {
        send_error(server, NULL, PARSE_ERROR, "the message is not JSON");
    } else if (!cJSON_IsObject(message)) {
        send_error(server, NULL, INVALID_REQUEST, "a message must be an object");
    } else if (field(message, "id")) {
        if (field(message, "method")) handle_request(server, message);
    } else if (server->phase == SERVING) {
        for (size_t i = 0; i < COUNT_OF(notifications); i++)
            if (has_method(message, notifications[i].method))
                notifications[i].handle(server, field(message, "params"));
    }
}

// ---- Between messages ----

static void publish_findings(Server *server, OpenMod *mod) {
    cJSON *results = diagnose_mod(&server->workspace, mod);
    while (results->child)
        send_message(server, NULL, "textDocument/publishDiagnostics", "params",
                     cJSON_DetachItemViaPointer(results, results->child));
    cJSON_Delete(results);
}

static bool has_message(void *inbox) {
    return !inbox_is_empty(inbox);
}

// While the author types faster than a check runs, only the latest text is checked.
static void catch_up(Server *server) {
    if (server->phase != SERVING || has_method(inbox_peek(server->inbox), "textDocument/didChange")) return;
    FOR_EACH (mod, server->workspace.mods)
        if ((*mod)->needs_check) publish_findings(server, *mod);
    FOR_EACH (mod, server->workspace.mods) {
        if (!(*mod)->needs_decoding || has_message(server->inbox)) continue;
        decode_assets(&server->workspace, *mod, has_message, server->inbox);
        if ((*mod)->needs_check) publish_findings(server, *mod);
    }
}

static bool is_exit(const cJSON *message) {
    return has_method(message, "exit");
}

bool lsp_serve(FILE *in, FILE *out, const WorkspaceOptions *options, Error *error) {
    Server server = {.inbox = inbox_open(in, is_exit), .out = out, .workspace.options = *options};
    cJSON *message;
    MessageStatus status;
    while ((status = inbox_take(server.inbox, &message, error)) == MESSAGE_READ ||
           status == MESSAGE_NOT_JSON) {
        handle_message(&server, message);
        cJSON_Delete(message);
        catch_up(&server);
    }
    inbox_close(server.inbox);
    workspace_free(&server.workspace);
    if (status == MESSAGE_BROKEN) return false;
    return server.phase == SHUT_DOWN || error_set(error, "the editor left without asking for shutdown");
}
