// An allocator that keeps its blocks and all its own bookkeeping in one range of addresses. A copy of the
// range (base/heap_image.h) is therefore a copy of every block, and putting it back keeps each pointer valid.
//
// base/memory.h sends allocations here. A heap belongs to the thread that created it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { HEAP_PAGE_SIZE = 8192 };

// Addresses that are reserved, but need not have memory behind them yet.
typedef struct HeapSpace {
    char *start; // aligned to a page
    size_t size;
    bool (*commit)(char *start, size_t size); // makes a part usable
} HeapSpace;

typedef struct Heap {
    HeapSpace space;
    size_t committed;
    struct Heap *next; // of this thread
} Heap;

// The Heap must stay where it is until heap_close. False if there is no memory.
bool heap_open(Heap *heap, HeapSpace space);
void heap_close(Heap *heap);

// As realloc, but NULL and no change when the heap is full. Blocks are aligned to 16 bytes.
void *heap_resize(Heap *heap, void *block, size_t size);
void heap_free(Heap *heap, void *block);

// The heap of this thread that holds an address, or NULL.
Heap *heap_of(const void *address);
// How much of the range is in use, counted from its start and rounded up to pages.
size_t heap_extent(const Heap *heap);
bool heap_is_empty(const Heap *heap);

// AddressSanitizer is told which bytes belong to no block. Copying a whole heap must happen between these.
void heap_begin_copy(const Heap *heap, size_t size);
void heap_end_copy(const Heap *heap);
