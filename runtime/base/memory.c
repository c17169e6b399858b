#include "base/memory.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

static void *checked(void *block) {
    if (block) return block;
    fputs("understudy: out of memory\n", stderr);
    exit(1);
}

void *mem_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *mem_resize(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

void mem_free(void *block) {
    free(block);
}

char *mem_string(const char *text) {
    return mem_substring(text, strlen(text));
}

char *mem_substring(const char *text, size_t length) {
    char *copy = mem_resize(NULL, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *mem_format(const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    return buffer_take(&buffer);
}
