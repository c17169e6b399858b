// Objects that scripts may keep after removing them. A handle joins a slot with that slot's generation, so
// a stale one finds nothing. Items never move, and a retired item stays readable until pool_collect, which
// runs between frames: a pointer held across a script callback is therefore safe, whatever the script does.
#pragma once

#include "base/memory.h"

// All zeroes is no object.
typedef struct Handle {
    uint32_t slot, generation;
} Handle;

enum { POOL_PAGE_ITEMS = 256 };

typedef struct Pool {
    size_t item_size;
    char **pages;
    uint32_t *generations; // by slot; odd while the slot is in use
    uint32_t slot_count;
    uint32_t count; // of items not yet collected
    uint32_t *free_slots;
    Handle *retired;

    // Optional: told just before the retired items are dropped.
    void (*before_collect)(void *listener, const struct Pool *pool);
    void *listener;
} Pool;

#define POOL_OF(Type) ((Pool){.item_size = sizeof(Type)})

// Returns a zeroed item.
NEVER_NULL void *pool_add(Pool *pool, Handle *handle);
// Queues an item for the next pool_collect. Release what it owns first, and leave no dangling pointer in
// it: a script that still holds the object is given a byte copy, to answer the members that outlive it.
void pool_retire(Pool *pool, Handle handle);
void pool_collect(Pool *pool);
void pool_free(Pool *pool);

static inline void *pool_slot(const Pool *pool, uint32_t slot) {
    return pool->pages[slot / POOL_PAGE_ITEMS] + slot % POOL_PAGE_ITEMS * pool->item_size;
}

// The item in a slot below slot_count, or NULL if the slot is free. For walking a pool.
static inline void *pool_at(const Pool *pool, uint32_t slot) {
    return pool->generations[slot] & 1 ? pool_slot(pool, slot) : NULL;
}

static inline void *pool_get(const Pool *pool, Handle handle) {
    bool current = handle.slot < pool->slot_count && pool->generations[handle.slot] == handle.generation;
    return current ? pool_slot(pool, handle.slot) : NULL;
}

static inline bool handle_is_set(Handle handle) {
    return handle.generation != 0;
}
