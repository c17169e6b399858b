// C libraries disagree about the last bit of these functions, and glibc disagrees with itself from one
// processor to the next. So the program defines them, with newlib's code, and the linker gives them to the
// engine and to LuaJIT in place of the system's. The rest of <math.h> may be used only where the result is
// exact, as with sqrt, floor and fmod: tests/e2e/numbers_test.lua has the list.
#include <math.h>
#include <stdint.h>
#include <string.h>

#define FROM_NEWLIB(name, parameters, arguments)                                                             \
    double newlib_##name parameters;                                                                         \
    double name parameters {                                                                                 \
        return newlib_##name arguments;                                                                      \
    }

FROM_NEWLIB(acos, (double x), (x))
FROM_NEWLIB(asin, (double x), (x))
FROM_NEWLIB(atan, (double x), (x))
FROM_NEWLIB(atan2, (double y, double x), (y, x))
FROM_NEWLIB(cos, (double x), (x))
FROM_NEWLIB(cosh, (double x), (x))
FROM_NEWLIB(exp, (double x), (x))
FROM_NEWLIB(log, (double x), (x))
FROM_NEWLIB(sin, (double x), (x))
FROM_NEWLIB(sinh, (double x), (x))
FROM_NEWLIB(tan, (double x), (x))
FROM_NEWLIB(tanh, (double x), (x))

double newlib_pow(double x, double y);

// Inverted, so that an unused entry stands for a NaN that arithmetic never makes.
static uint64_t key_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return ~bits;
}

// Curves and easings cube the same few fractions on every frame, so recent results are kept.
double pow(double x, double y) {
    enum { INDEX_BITS = 9 };
    static _Thread_local struct Power {
        uint64_t x, y;
        double result;
    } recent[1 << INDEX_BITS];
    const uint64_t scrambler = 0x9E3779B97F4A7C15U, x_key = key_of(x), y_key = key_of(y);
    struct Power *power = &recent[(x_key ^ x_key >> 29 ^ y_key >> 13) * scrambler >> (64 - INDEX_BITS)];
    if (power->x != x_key || power->y != y_key) *power = (struct Power){x_key, y_key, newlib_pow(x, y)};
    return power->result;
}
