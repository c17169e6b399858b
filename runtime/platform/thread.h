// Work that runs beside the main thread.
#pragma once

#include "base/memory.h"

typedef struct Thread Thread;

// If the system will not give a thread, the work is done before this returns.
NEVER_NULL Thread *thread_start(void (*work)(void *), void *argument);
// Whether thread_join would return at once.
bool thread_is_done(const Thread *thread);
// Waits for the work to end, and frees the thread.
void thread_join(Thread *thread);
