// Between a test's Lua values and JSON.
#pragma once

#include "dialect/dialect.h"

#include <cjson/cJSON.h>

// An array of the values from `first` to the top of the stack. Never raises.
NEVER_NULL cJSON *json_from_stack(lua_State *lua, int first);
// Pushes a value that is fit for a mod; NULL gives nil. May raise.
void json_push(lua_State *lua, const cJSON *json);
