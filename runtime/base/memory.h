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

typedef struct Heap Heap;

// From now on this thread's new blocks come from `heap`, or with NULL from the system. A block stays where it
// was made, however it is resized. Returns the heap that was in use, to be put back afterwards.
//
// A battle that can be snapshot runs with its own heap in use. Code that it calls and that keeps something
// outside the battle, such as a cache, must switch to NULL meanwhile.
Heap *mem_use_heap(Heap *heap);
Heap *mem_heap(void);
// Like mem_resize, but a new block goes in the same heap as `owner`, if that is in one.
NEVER_NULL void *mem_resize_beside(const void *owner, void *block, size_t size);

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
