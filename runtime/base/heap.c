// Blocks lie end to end, each after a word that holds its size. Free ones are merged with their free
// neighbours and kept in lists by size. Beyond the last block is the top, which has never been handed out or
// has come back whole.
#include "base/heap.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

// These functions read the very bytes that they hide from everyone else.
#define UNCHECKED __attribute__((no_sanitize("address")))

enum {
    ALIGNMENT = 16,
    HEADER_SIZE = sizeof(size_t),
    SMALLEST_BLOCK = 32,
    IS_FREE = 1,      // these two are flags in the low bits of a size
    FOLLOWS_FREE = 2, // the block before is free, and ends with its size
    EXACT_BINS = 64,  // one for each size below 1,024; after those, eight for each power of two
    BIN_COUNT = 320,
    COMMIT_STEP = 1 << 20,
};

typedef struct Block {
    size_t header;
    struct Block *next, *previous; // while it is free
} Block;

// At the start of the range.
typedef struct Bins {
    char *top;
    uint64_t occupied[BIN_COUNT / 64];
    Block *first[BIN_COUNT];
} Bins;

static _Thread_local Heap *heaps;

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

static Bins *bins_of(const Heap *heap) {
    return (Bins *)heap->space.start;
}

static char *first_block(const Heap *heap) {
    return heap->space.start + round_up(sizeof(Bins), ALIGNMENT) + ALIGNMENT - HEADER_SIZE;
}

UNCHECKED static size_t size_of(const Block *block) {
    return block->header & ~(size_t)(ALIGNMENT - 1);
}

static Block *block_at(Block *block, size_t offset) {
    return (Block *)((char *)block + offset);
}

// ---- Free lists ----

static int bin_of(size_t size) {
    if (size < EXACT_BINS * ALIGNMENT) return (int)(size / ALIGNMENT);
    int power = 63 - __builtin_clzll(size);
    return EXACT_BINS + (power - 10) * 8 + (int)(size >> (power - 3) & 7);
}

UNCHECKED static void add_free_block(Bins *bins, Block *block, size_t size) {
    int bin = bin_of(size);
    *block = (Block){size | IS_FREE, bins->first[bin], NULL};
    if (block->next) block->next->previous = block;
    bins->first[bin] = block;
    bins->occupied[bin / 64] |= (uint64_t)1 << bin % 64;
    block_at(block, size - HEADER_SIZE)->header = size;
    block_at(block, size)->header |= FOLLOWS_FREE;
}

UNCHECKED static void remove_free_block(Bins *bins, Block *block) {
    if (block->next) block->next->previous = block->previous;
    if (block->previous) {
        block->previous->next = block->next;
        return;
    }
    int bin = bin_of(size_of(block));
    bins->first[bin] = block->next;
    if (!block->next) bins->occupied[bin / 64] &= ~((uint64_t)1 << bin % 64);
}

// Every block of a later bin is large enough, so only the first of the size's own bin is tried.
static Block *find_free_block(const Bins *bins, size_t size) {
    int bin = bin_of(size);
    if (bins->first[bin] && size_of(bins->first[bin]) >= size) return bins->first[bin];
    for (bin++; bin < BIN_COUNT; bin = (bin / 64 + 1) * 64) {
        uint64_t later = bins->occupied[bin / 64] >> bin % 64;
        if (later) return bins->first[bin + __builtin_ctzll(later)];
    }
    return NULL;
}

// ---- Blocks ----

static bool raise_top(Heap *heap, size_t size) {
    size_t needed = (size_t)(bins_of(heap)->top - heap->space.start) + size;
    if (needed > heap->committed) {
        size_t step = round_up(needed, COMMIT_STEP) - heap->committed;
        char *start = heap->space.start + heap->committed;
        if (heap->committed + step > heap->space.size || !heap->space.commit(start, step)) return false;
        ASAN_POISON_MEMORY_REGION(start, step);
        heap->committed += step;
    }
    bins_of(heap)->top += size;
    return true;
}

// Lengthens a block that is in use to `size`, out of the free one after it, which must be large enough.
UNCHECKED static void extend(Bins *bins, Block *block, Block *neighbour, size_t size) {
    size_t whole = (size_t)((char *)neighbour - (char *)block) + size_of(neighbour);
    remove_free_block(bins, neighbour);
    if (whole - size >= SMALLEST_BLOCK) {
        add_free_block(bins, block_at(block, size), whole - size);
    } else {
        size = whole;
        block_at(block, size)->header &= ~(size_t)FOLLOWS_FREE;
    }
    block->header = size | (block->header & FOLLOWS_FREE);
}

UNCHECKED static Block *allocate(Heap *heap, size_t size) {
    Block *block = find_free_block(bins_of(heap), size);
    if (block) {
        extend(bins_of(heap), block, block, size);
        return block;
    }
    block = (Block *)bins_of(heap)->top;
    if (!raise_top(heap, size)) return NULL;
    block->header = size;
    return block;
}

UNCHECKED static void release(Bins *bins, Block *block) {
    size_t size = size_of(block);
    assert(!(block->header & IS_FREE));
    ASAN_POISON_MEMORY_REGION(block, size);
    Block *after = block_at(block, size);
    if (block->header & FOLLOWS_FREE) {
        size_t before = ((size_t *)block)[-1];
        block = (Block *)((char *)block - before);
        remove_free_block(bins, block);
        size += before;
    }
    if ((char *)after == bins->top) {
        bins->top = (char *)block;
        return;
    }
    if (after->header & IS_FREE) {
        remove_free_block(bins, after);
        size += size_of(after);
    }
    add_free_block(bins, block, size);
}

UNCHECKED static void shorten(Bins *bins, Block *block, size_t size) {
    size_t spare = size_of(block) - size;
    if (spare < SMALLEST_BLOCK) return;
    block->header -= spare;
    block_at(block, size)->header = spare;
    release(bins, block_at(block, size));
}

UNCHECKED static bool resize_in_place(Heap *heap, Block *block, size_t size) {
    size_t old_size = size_of(block);
    Block *after = block_at(block, old_size);
    if (size <= old_size) {
        shorten(bins_of(heap), block, size);
    } else if ((char *)after == bins_of(heap)->top) {
        if (!raise_top(heap, size - old_size)) return false;
        block->header += size - old_size;
    } else {
        if (!(after->header & IS_FREE) || old_size + size_of(after) < size) return false;
        extend(bins_of(heap), block, after, size);
    }
    return true;
}

static char *contents_of(Block *block) {
    return (char *)block + HEADER_SIZE;
}

static Block *block_of(void *contents) {
    return (Block *)((char *)contents - HEADER_SIZE);
}

static void *hand_out(Block *block, size_t size) {
    ASAN_POISON_MEMORY_REGION(block, size_of(block));
    ASAN_UNPOISON_MEMORY_REGION(contents_of(block), size);
    return contents_of(block);
}

void *heap_resize(Heap *heap, void *contents, size_t size) {
    if (size > heap->space.size) return NULL;
    size_t block_size =
        size < SMALLEST_BLOCK - HEADER_SIZE ? SMALLEST_BLOCK : round_up(size + HEADER_SIZE, ALIGNMENT);
    Block *old = contents ? block_of(contents) : NULL;
    if (old && resize_in_place(heap, old, block_size)) return hand_out(old, size);
    Block *block = allocate(heap, block_size);
    if (!block) return NULL;
    hand_out(block, size);
    if (old) {
        size_t old_size = size_of(old) - HEADER_SIZE;
        memcpy(contents_of(block), hand_out(old, old_size), old_size);
        release(bins_of(heap), old);
    }
    return contents_of(block);
}

void heap_free(Heap *heap, void *contents) {
    if (contents) release(bins_of(heap), block_of(contents));
}

// ---- Whole heaps ----

bool heap_open(Heap *heap, HeapSpace space) {
    if (space.size < COMMIT_STEP || !space.commit(space.start, COMMIT_STEP)) return false;
    *heap = (Heap){space, COMMIT_STEP, heaps};
    heaps = heap;
    *bins_of(heap) = (Bins){.top = first_block(heap)};
    heap_end_copy(heap);
    return true;
}

void heap_close(Heap *heap) {
    heap_begin_copy(heap, heap->committed);
    Heap **link = &heaps;
    while (*link != heap) link = &(*link)->next;
    *link = heap->next;
}

Heap *heap_of(const void *address) {
    Heap *heap = heaps;
    while (heap && (uintptr_t)address - (uintptr_t)heap->space.start >= heap->space.size) heap = heap->next;
    return heap;
}

size_t heap_extent(const Heap *heap) {
    return round_up((size_t)(bins_of(heap)->top - heap->space.start), HEAP_PAGE_SIZE);
}

bool heap_is_empty(const Heap *heap) {
    return bins_of(heap)->top == first_block(heap);
}

void heap_begin_copy(const Heap *heap, size_t size) {
    assert(size <= heap->committed);
    ASAN_UNPOISON_MEMORY_REGION(heap->space.start, size);
}

UNCHECKED void heap_end_copy(const Heap *heap) {
#ifdef __SANITIZE_ADDRESS__
    char *at = first_block(heap), *top = bins_of(heap)->top;
    for (; at < top; at += size_of((Block *)at))
        ASAN_POISON_MEMORY_REGION(at, ((Block *)at)->header & IS_FREE ? size_of((Block *)at) : HEADER_SIZE);
    ASAN_POISON_MEMORY_REGION(top, heap->committed - (size_t)(top - heap->space.start));
#else
    (void)heap;
#endif
}
