#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

char *buffer_extend(Buffer *buffer, size_t length) {
    size_t needed = buffer->length + length + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed + needed / 2 + 32;
        buffer->data = mem_resize_beside(buffer, buffer->data, buffer->capacity);
    }
    char *start = buffer->data + buffer->length;
    buffer->length += length;
    start[length] = '\0';
    return start;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    char *start = buffer_extend(buffer, length);
    if (length) memcpy(start, bytes, length);
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char c) {
    *buffer_extend(buffer, 1) = c;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length >= 0) vsnprintf(buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length >= buffer->length) return;
    buffer->length = length;
    buffer->data[length] = '\0';
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

char *buffer_take(Buffer *buffer) {
    char *data = buffer->data ? buffer->data : mem_string("");
    *buffer = (Buffer){0};
    return data;
}

void buffer_free(Buffer *buffer) {
    mem_free(buffer->data);
    *buffer = (Buffer){0};
}
