#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Formats aside first, so that the arguments may quote the message being replaced.
PRINTF_LIKE(4, 0)
static void fill(Error *error, const char *file, int line, const char *format, va_list arguments) {
    Error filled = {.line = line};
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    snprintf(filled.file, sizeof filled.file, "%s", file);
    if (error) *error = filled;
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, "", 0, format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(Error *error, const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, file, line, format, arguments);
    va_end(arguments);
    return false;
}

bool error_append(Error *error, const char *format, ...) {
    if (!error) return false;
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return false;
}

bool error_blame(Error *error, const char *file) {
    return error && error_at(error, file, 0, "%s", error->message);
}

void error_clear(Error *error) {
    error->message[0] = error->file[0] = '\0';
    error->line = 0;
    error->is_limit = error->is_notice = false;
}

ErrorText error_text(const Error *error) {
    ErrorText out;
    if (error->file[0] && error->line > 0)
        snprintf(out.text, sizeof out.text, "%s:%d: %s", error->file, error->line, error->message);
    else
        snprintf(out.text, sizeof out.text, "%s%s%s", error->file, error->file[0] ? ": " : "",
                 error->message);
    return out;
}
