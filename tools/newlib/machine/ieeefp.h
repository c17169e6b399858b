// newlib's maths sources include this to learn about the machine. It fits them to any C library, and makes
// them take the same steps on every processor.
#pragma once

#include <stdint.h>

#define __IEEE_LITTLE_ENDIAN
#define __int32_t int32_t
#define __uint32_t uint32_t

#define __OBSOLETE_MATH 0
#define HAVE_FAST_FMA 0
#define HAVE_FAST_LROUND 0
#define HAVE_FAST_ROUND 0

// runtime/base/maths.c gives these their usual names back.
double newlib_atan(double), newlib_exp(double), newlib_expm1(double);
#define atan newlib_atan
#define cos newlib_cos
#define exp newlib_exp
#define expm1 newlib_expm1
#define log newlib_log
#define pow newlib_pow
#define sin newlib_sin
#define tan newlib_tan
#define tanh newlib_tanh
#define __ieee754_acos newlib_acos
#define __ieee754_asin newlib_asin
#define __ieee754_atan2 newlib_atan2
#define __ieee754_cosh newlib_cosh
#define __ieee754_sinh newlib_sinh

#define __ieee754_sqrt sqrt // which is exact in every library
