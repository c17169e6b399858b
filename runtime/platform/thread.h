// Work that runs beside the main thread.
#pragma once

#include "base/memory.h"

typedef struct Thread Thread;

// If no thread can be started, the work is done before this returns.
NEVER_NULL Thread *thread_start(void (*work)(void *), void *argument);
// Whether thread_join would return at once.
bool thread_is_done(const Thread *thread);
// Waits for the work to end, and frees the thread.
void thread_join(Thread *thread);

// Guards what threads share, and lets one of them wait for another to change it.
typedef struct Lock Lock;

NEVER_NULL Lock *lock_create(void);
void lock_destroy(Lock *lock);
void lock_acquire(Lock *lock);
void lock_release(Lock *lock);
// Releases the lock until lock_wake_all. It may return sooner, so call it in a loop.
void lock_wait(Lock *lock);
void lock_wake_all(Lock *lock);
