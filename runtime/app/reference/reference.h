// Documents that are generated from the API's declarations.
#pragma once

#include "base/buffer.h"
#include "script/api/api.h"

// One Markdown page of the manual, and the page that lists them all. `example` is Lua, or NULL.
void reference_page(const ApiClass *owner, const char *example, Buffer *out);
void reference_index(Buffer *out);
// A definition file for lua-language-server.
void reference_definitions(Buffer *out);
