// A growing run of bytes that is always followed by a NUL. Start from `Buffer buffer = {0};`.
#pragma once

#include "base/memory.h"

#include <stdarg.h>

typedef struct Buffer {
    char *data; // NULL until something is added
    size_t length, capacity;
} Buffer;

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char c);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Lengthens the buffer and returns the new bytes, for the caller to fill.
NEVER_NULL char *buffer_extend(Buffer *buffer, size_t length);
void buffer_truncate(Buffer *buffer, size_t length);

NEVER_NULL const char *buffer_text(const Buffer *buffer);
// Hands the bytes to the caller, who frees them, and leaves the buffer empty.
NEVER_NULL char *buffer_take(Buffer *buffer);
void buffer_free(Buffer *buffer);
