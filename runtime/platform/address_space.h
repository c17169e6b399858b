// Ranges of addresses that are set aside first, and given memory as it is needed.
#pragma once

#include "base/heap.h"

// Its `start` is NULL if the system refuses. Every address is below 2^47, as LuaJIT needs.
HeapSpace address_space_reserve(size_t size);
void address_space_release(HeapSpace space);
