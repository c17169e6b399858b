// Writes Lua expressions for a member's arguments. Most are of the declared type, so that calls get past the
// checks; many are extreme, and a few are of the wrong type.
#pragma once

#include "script/api/signature.h"

typedef struct ValueWriter {
    Buffer *out;
    Random *random;
    const ApiMember *member; // whose documentation names the words that it accepts
} ValueWriter;

void write_argument(ValueWriter *writer, const ApiParameter *parameter);
// Any that a step has seen, whether or not it is still there.
void write_object(ValueWriter *writer, const ApiClass *class);

static inline bool one_in(Random *random, int count) {
    return random_below(random, count) == 0;
}
