// How a script's number becomes an argument.
#pragma once

#include "script/api/signature.h"

#include <float.h>
#include <math.h>

static inline double argument_number(ApiBase base, double number) {
    if (base == API_FLOAT) return fabs(number) > FLT_MAX ? copysign(INFINITY, number) : (float)number;
    return base == API_INTEGER ? truncate_to_int(number) : number;
}
