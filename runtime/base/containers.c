#include "base/containers.h"

// stb_ds's hashes shift bytes into an int's sign bit, which every supported compiler defines.
// NOLINTNEXTLINE(readability-redundant-declaration)
__attribute__((no_sanitize("shift"))) size_t stbds_hash_bytes(void *p, size_t len, size_t seed);
__attribute__((no_sanitize("shift"))) static size_t stbds_siphash_bytes(void *p, size_t len, size_t seed);
// Its arenas index past an array that ends a struct, into room that they have allocated.
// NOLINTNEXTLINE(readability-redundant-declaration)
__attribute__((no_sanitize("bounds"))) char *stbds_stralloc(stbds_string_arena *a, char *str);

#define STB_DS_IMPLEMENTATION
#include <stb_ds.h>

int strings_compare(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_free(char **strings) {
    FOR_EACH (string, strings) mem_free(*string);
    arrfree(strings);
}
