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
    free(thread);
}
