#include "platform/thread.h"

#include <pthread.h>
#include <stdatomic.h>

struct Thread {
    void (*work)(void *);
    void *argument;
    pthread_t id;
    bool has_id;
    atomic_bool done;
};

static void *run(void *self) {
    Thread *thread = self;
    thread->work(thread->argument);
    thread->done = true;
    return NULL;
}

Thread *thread_start(void (*work)(void *), void *argument) {
    Thread *thread = NEW(Thread);
    thread->work = work;
    thread->argument = argument;
    thread->has_id = pthread_create(&thread->id, NULL, run, thread) == 0;
    if (!thread->has_id) run(thread);
    return thread;
}

bool thread_is_done(const Thread *thread) {
    return thread->done;
}

void thread_join(Thread *thread) {
    if (thread->has_id) pthread_join(thread->id, NULL);
    mem_free(thread);
}

struct Lock {
    pthread_mutex_t mutex;
    pthread_cond_t change;
};

Lock *lock_create(void) {
    Lock *lock = NEW(Lock);
    pthread_mutex_init(&lock->mutex, NULL);
    pthread_cond_init(&lock->change, NULL);
    return lock;
}

void lock_destroy(Lock *lock) {
    pthread_cond_destroy(&lock->change);
    pthread_mutex_destroy(&lock->mutex);
    mem_free(lock);
}

void lock_acquire(Lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void lock_wait(Lock *lock) {
    pthread_cond_wait(&lock->change, &lock->mutex); // NOLINT(bugprone-spuriously-wake-up-functions)
}

void lock_wake_all(Lock *lock) {
    pthread_cond_broadcast(&lock->change);
}
