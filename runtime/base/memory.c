#include "base/memory.h"

#include "base/buffer.h"
#include "base/heap.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static _Thread_local Heap *heap_in_use;

static void *checked(void *block) {
    if (block) return block;
    fputs("understudy: out of memory\n", stderr);
    exit(1);
}

Heap *mem_use_heap(Heap *heap) {
    Heap *before = heap_in_use;
    heap_in_use = heap;
    return before;
}

Heap *mem_heap(void) {
    return heap_in_use;
}

void *mem_zeroed(size_t count, size_t size) {
    if (!heap_in_use) return checked(calloc(count ? count : 1, size ? size : 1));
    if (size && count > SIZE_MAX / size) return checked(NULL);
    return memset(mem_resize(NULL, count * size), 0, count * size);
}

static void *resize_in(Heap *heap, void *block, size_t size) {
    return checked(heap ? heap_resize(heap, block, size) : realloc(block, size ? size : 1));
}

void *mem_resize(void *block, size_t size) {
    return resize_in(block ? heap_of(block) : heap_in_use, block, size);
}

void *mem_resize_beside(const void *owner, void *block, size_t size) {
    Heap *heap = block ? NULL : heap_of(owner);
    return heap ? resize_in(heap, NULL, size) : mem_resize(block, size);
}

void mem_free(void *block) {
    Heap *heap = heap_of(block);
    if (heap)
        heap_free(heap, block);
    else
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
