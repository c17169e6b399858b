// C libraries disagree about the last bit of these functions, and glibc disagrees with itself from one
// processor to the next. So the program defines them, with newlib's code, and the linker gives them to the
// engine and to LuaJIT in place of the system's. The rest of <math.h> may be used only where the result is
// exact, as with sqrt, floor and fmod: tests/e2e/numbers_test.lua has the list.
#include <math.h>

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
FROM_NEWLIB(pow, (double x, double y), (x, y))
FROM_NEWLIB(sin, (double x), (x))
FROM_NEWLIB(sinh, (double x), (x))
FROM_NEWLIB(tan, (double x), (x))
FROM_NEWLIB(tanh, (double x), (x))
