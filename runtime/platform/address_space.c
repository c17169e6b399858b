#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS

#include "platform/address_space.h"

#include <stdint.h>

#ifdef _WIN32

#include <windows.h>

static bool commit(char *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

HeapSpace address_space_reserve(size_t size) {
    return (HeapSpace){VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS), size, commit};
}

void address_space_release(HeapSpace space) {
    if (space.start) VirtualFree(space.start, 0, MEM_RELEASE);
}

#else

#include <sys/mman.h>

static bool commit(char *start, size_t size) {
    return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

// Linux on ARM hands out addresses of 48 bits, unless it is asked for a lower one that is free.
HeapSpace address_space_reserve(size_t size) {
    const uintptr_t end = (uintptr_t)1 << 47, step = (uintptr_t)1 << 40;
    for (uintptr_t wanted = 0; wanted < end; wanted += step) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        char *start = mmap((void *)wanted, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start == MAP_FAILED) break;
        if ((uintptr_t)start + size <= end) return (HeapSpace){start, size, commit};
        munmap(start, size);
    }
    return (HeapSpace){0};
}

void address_space_release(HeapSpace space) {
    if (space.start) munmap(space.start, space.size);
}

#endif
