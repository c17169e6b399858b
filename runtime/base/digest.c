#include "base/digest.h"

#include <math.h>
#include <string.h>

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

void digest_bytes(Digest *digest, const void *bytes, size_t length) {
    digest->hash = XXH64(bytes, length, digest->hash);
}

void digest_string(Digest *digest, const char *text) {
    digest_bytes(digest, text ? text : "", text ? strlen(text) + 1 : 0);
}

void digest_int(Digest *digest, int64_t value) {
    digest_bytes(digest, &value, sizeof value);
}

// Compiled and interpreted Lua may differ in the sign of a zero or a NaN, which no script can print.
void digest_number(Digest *digest, double value) {
    if (isnan(value)) value = NAN;
    if (value == 0) value = 0;
    digest_bytes(digest, &value, sizeof value);
}
