// Numbers to and from text, by .NET's rules. dialect_number_text is here too.
#pragma once

#include "base/buffer.h"

// Reads all of a NUL-terminated text as `tonumber` does.
bool number_parse(const char *text, size_t length, double *number);

// These add a finite number's magnitude, with `precision` digits after the point. They round its 15-digit
// decimal form, half away from zero, so 1.005 gives 1.01.
void number_add_fixed(Buffer *out, double number, int precision);
void number_add_scientific(Buffer *out, double number, int precision, char exponent_letter);
