#include "footprint.h"

#include "battle/observe.h"
#include "dialect/dialect.h"

#include <malloc.h>

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);

size_t footprint_of_heap(void) {
    return __sanitizer_get_current_allocated_bytes();
}
#elif defined _WIN32
size_t footprint_of_heap(void) {
    size_t used = 0;
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        if (block._useflag == _USEDENTRY) used += block._size;
    return used;
}
#else
// glibc keeps a few freed blocks of each small size, and counts them as in use. Full, that is a constant.
static void fill_block_cache(void) {
    enum { STEP = 16, LARGEST = 1040, PLENTY = 32 };
    for (size_t size = STEP; size <= LARGEST; size += STEP) {
        void *blocks[PLENTY];
        for (int i = 0; i < PLENTY; i++) blocks[i] = mem_resize(NULL, size);
        for (int i = 0; i < PLENTY; i++) free(blocks[i]);
    }
}

size_t footprint_of_heap(void) {
    fill_block_cache();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#endif

// The report lists every turn, so this is the one thing that has to grow with them.
static size_t size_of_turns(const Turns *turns) {
    return arrcap(turns->all) * sizeof *turns->all + arrcap(turns->waves) * sizeof *turns->waves;
}

// What a finaliser lets go of is freed by the next collection.
size_t footprint_of_battle(const Session *session) {
    enum { COLLECTIONS = 3 };
    lua_State *lua = dialect_lua(host_dialect(session->host));
    for (int i = 0; i < COLLECTIONS; i++) lua_gc(lua, LUA_GCCOLLECT, 0);
    return footprint_of_heap() + (size_t)lua_gc(lua, LUA_GCCOUNT, 0) * 1024 +
           (size_t)lua_gc(lua, LUA_GCCOUNTB, 0) - size_of_turns(battle_turns(session->battle));
}
