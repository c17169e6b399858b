// A seeded generator (SplitMix64) that gives the same sequence on every machine.
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state; // any value is a good seed
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline float random_between(Random *random, float low, float high) {
    return (float)(low + (high - low) * random_unit(random));
}

// From 0 to count - 1.
static inline int random_below(Random *random, int count) {
    return (int)(random_unit(random) * count);
}
