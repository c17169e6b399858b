// Allocation. None of it returns NULL: the limits keep a mod far below what the machine has, so
// running out ends the process with a message. Release with mem_free.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(Type) ((Type *)mem_zeroed(1, sizeof(Type)))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

NEVER_NULL void *mem_zeroed(size_t count, size_t size);
NEVER_NULL void *mem_resize(void *block, size_t size);
void mem_free(void *block);
NEVER_NULL char *mem_string(const char *text);
NEVER_NULL char *mem_substring(const char *text, size_t length);
NEVER_NULL char *mem_format(const char *format, ...) PRINTF_LIKE(1, 2);

// Asks the processor to bring memory into its cache, for a use that is some way off.
static inline void mem_prefetch(const void *block, size_t size) {
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)block + at);
}
