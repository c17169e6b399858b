// A server for the Language Server Protocol. It knows a mod's files and the engine; lua-language-server,
// which runs beside it, knows Lua.
#pragma once

#include "editor/lsp/workspace.h"

#include <stdio.h>

// Serves until the editor says `exit` or goes away. Fails unless it first asked for `shutdown`.
bool lsp_serve(FILE *in, FILE *out, const WorkspaceOptions *options, Error *error);
