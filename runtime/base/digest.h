// A running 64-bit hash of battle state. Feed it values, never addresses or structs with padding.
#pragma once

#include "base/memory.h"

typedef struct Digest {
    uint64_t hash;
} Digest;

void digest_bytes(Digest *digest, const void *bytes, size_t length);
void digest_string(Digest *digest, const char *text); // may be NULL
void digest_int(Digest *digest, int64_t value);
void digest_number(Digest *digest, double value);
