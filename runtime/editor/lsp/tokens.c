#include "editor/lsp/tokens.h"

#include "base/words.h"
#include "editor/lsp/positions.h"

#include <ctype.h>

static LuaToken string_token(const char *start, const char *inside, const char *close, size_t close_length) {
    return (LuaToken){
        LUA_STRING, start, close + close_length, {inside, (int)(close - inside)}, close_length > 0};
}

static LuaToken read_quoted(const char *start) {
    const char *at = start + 1;
    while (*at && *at != *start && *at != '\n' && *at != '\r') {
        if (starts_with(at, "\\\r\n")) at++;
        at += at[1] && (at[0] == '\\' || at[0] == '\r') ? 2 : 1;
    }
    return string_token(start, start + 1, at, *at == *start);
}

// For [[ or [==[, the length of that bracket; otherwise 0.
static size_t long_bracket(const char *at, char side) {
    size_t level = at[0] == side ? strspn(at + 1, "=") : 0;
    return at[0] == side && at[level + 1] == side ? level + 2 : 0;
}

static LuaToken read_long(const char *start) {
    size_t length = long_bracket(start, '[');
    const char *at = start + length;
    while (*at && long_bracket(at, ']') != length) at++;
    return string_token(start, start + length, at, *at ? length : 0);
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        while (isspace((unsigned char)*at)) at++;
        if (!skip_prefix(&at, "--")) return at;
        at = long_bracket(at, '[') ? read_long(at).end : line_end(at);
    }
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

LuaToken lua_token_next(const char *at) {
    const char *start = skip_blanks(at), *end = start;
    if (*start == '"' || *start == '\'') return read_quoted(start);
    if (long_bracket(start, '[')) return read_long(start);
    while (is_in_word(*end)) end++;
    char kind = (char)(end > start ? LUA_WORD : *start);
    if (end == start && *start) end++;
    return (LuaToken){kind, start, end, {start, (int)(end - start)}, true};
}
