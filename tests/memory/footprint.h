// Counts the bytes in use, for this suite and for the benchmarks.
#pragma once

#include "session/session.h"

// What the whole process has from malloc. Lua has an allocator of its own.
size_t footprint_of_heap(void);
// That and Lua's, once the garbage has been collected.
size_t footprint_of_battle(const Session *session);
