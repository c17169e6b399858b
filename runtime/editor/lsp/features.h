// What the language server does for the editor.
#pragma once

#include "editor/lsp/mention.h"
#include "editor/lsp/workspace.h"

#include <cjson/cJSON.h>

// ---- diagnostics.c ----

// Checks the mod, with the unsaved text of its open scripts. Returns an array with the parameters of a
// publishDiagnostics for each file that is open, has findings, or had some before.
cJSON *diagnose_mod(const Workspace *workspace, OpenMod *mod);

// ---- decoding.c ----

// Decoding a large mod's images and sounds takes seconds, so it is done between messages, once for each
// file. This goes on until none is left, or `should_pause` says so.
void decode_assets(const Workspace *workspace, OpenMod *mod, bool (*should_pause)(void *), void *user);
bool is_known_bad(OpenMod *mod, const File *file);

// ---- completion.c, definition.c, hover.c ----

// A request about a place in a script.
typedef struct Query {
    const Workspace *workspace;
    const Document *document;
    Files *files;
    Mention mention;
    bool shows_markdown;
} Query;

// Each returns the request's result, or NULL if there is none.
cJSON *answer_completion(Query *query);
cJSON *answer_definition(Query *query);
cJSON *answer_hover(Query *query);

// ---- thumbnail.c ----

typedef struct Image Image;

// Adds a data: URI of a small picture of the image, on a background that shows both white and black.
void thumbnail_add_uri(const Image *image, Buffer *out);
