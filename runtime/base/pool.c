#include "base/pool.h"

#include "base/containers.h"

static uint32_t take_slot(Pool *pool) {
    if (arrlen(pool->free_slots) > 0) return arrpop(pool->free_slots);
    if (pool->slot_count % POOL_PAGE_ITEMS == 0)
        arrput(pool->pages, mem_resize(NULL, POOL_PAGE_ITEMS * pool->item_size));
    arrput(pool->generations, 0);
    return pool->slot_count++;
}

void *pool_add(Pool *pool, Handle *handle) {
    uint32_t slot = take_slot(pool);
    *handle = (Handle){slot, ++pool->generations[slot]};
    pool->count++;
    return memset(pool_slot(pool, slot), 0, pool->item_size);
}

void pool_retire(Pool *pool, Handle handle) {
    arrput(pool->retired, handle);
}

void pool_collect(Pool *pool) {
    if (arrlen(pool->retired) == 0) return;
    if (pool->before_collect) pool->before_collect(pool->listener, pool);
    // Backwards, so that slots are taken again in the order they were given up. Objects that a script
    // replaces as it walks a list then stay in the list's order in memory.
    for (ptrdiff_t i = arrlen(pool->retired) - 1; i >= 0; i--) {
        const Handle *handle = &pool->retired[i];
        if (!pool_get(pool, *handle)) continue; // retired twice
        pool->generations[handle->slot]++;
        pool->count--;
        arrput(pool->free_slots, handle->slot);
    }
    arrclear(pool->retired);
}

void pool_free(Pool *pool) {
    strings_free(pool->pages);
    arrfree(pool->generations);
    arrfree(pool->free_slots);
    arrfree(pool->retired);
    *pool = (Pool){.item_size = pool->item_size};
}
