// How a function says why it failed: it fills the caller's Error and returns false or NULL.
// Nothing in the engine unwinds; a binding turns the Error into a Lua error after the engine has tidied up.
#pragma once

#include "base/memory.h"

typedef struct Error {
    char message[1024]; // empty while nothing is wrong
    char file[256];     // relative to the mod; empty when the calling script's line is the place
    int line;           // 0 when there is none
    bool is_limit;      // a limit was passed, so the battle ends even under pcall
    bool is_notice;     // raised as error(message, 0): the mod's own words to the player
} Error;

// These return false, for `return error_set(...)`. `error` may be NULL when the caller does not care why.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_at(Error *error, const char *file, int line, const char *format, ...) PRINTF_LIKE(4, 5);
bool error_append(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
// Keeps the message, and names the file as its place.
bool error_blame(Error *error, const char *file);

void error_clear(Error *error);

// "file:line: message", or as much of the place as there is. `error_text(&error).text` lasts for the call
// that it is passed to.
typedef struct ErrorText {
    char text[sizeof(Error) + sizeof ":2147483647: "];
} ErrorText;

ErrorText error_text(const Error *error);

static inline bool error_is_set(const Error *error) {
    return error->message[0] != '\0';
}
