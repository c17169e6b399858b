// Lua that is still being typed, cut into tokens. Unlike the dialect's lexer, this accepts any text.
#pragma once

#include "text/slice.h"

// The kind of any other token is its one character.
enum { LUA_WORD = 'a', LUA_STRING = '"', LUA_END = '\0' };

typedef struct LuaToken {
    char kind;
    const char *start, *end;
    Slice text;     // for a string, what is between its quotes
    bool is_closed; // a string that is not runs to the end of its line
} LuaToken;

// The first token from `at` on, passing over spaces and comments.
LuaToken lua_token_next(const char *at);
