#include "base/work.h"

#include "base/context.h"

#include <time.h>

#define SECONDS_BETWEEN_TIMINGS 0.02

enum { WORK_BETWEEN_REVIEWS = 1024 };

static void put_off_review(Work *work) {
    work->next_review = work->left > WORK_BETWEEN_REVIEWS ? work->left - WORK_BETWEEN_REVIEWS : 0;
}

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void work_restart_clock(Context *context) {
    context->work.last_timed = seconds_on(CLOCK_MONOTONIC);
    context->work.began = -1;
}

void work_renew(Context *context) {
    context->work.left = context->limits.most[LIMIT_WORK];
    work_restart_clock(context);
    put_off_review(&context->work);
}

// Processor time stands still while the machine sleeps or is busy elsewhere, and this thread's leaves out
// what is read ahead beside it. Asking for it is slow, so a frame of ordinary length never does.
static int64_t seconds_used(Work *work) {
    double now = seconds_on(CLOCK_MONOTONIC);
    if (now - work->last_timed < SECONDS_BETWEEN_TIMINGS) return 0;
    work->last_timed = now;
    double used = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    if (work->began < 0) work->began = used;
    return (int64_t)(used - work->began);
}

static bool may_keep_going(const Context *context, Error *error) {
    Heap *heap = mem_use_heap(NULL);
    bool may = context->keep_going(context->supervisor, error);
    mem_use_heap(heap);
    return may;
}

bool work_review_time(Context *context, Error *error) {
    if (seconds_used(&context->work) >= context->limits.most[LIMIT_TIME])
        return limit_exceeded(&context->limits, LIMIT_TIME, "the script", error);
    if (!context->keep_going || may_keep_going(context, error)) return true;
    if (error) error->is_limit = true;
    return false;
}

bool work_review(Context *context, Error *error) {
    if (context->work.left < 0) return limit_exceeded(&context->limits, LIMIT_WORK, "the script", error);
    put_off_review(&context->work);
    return work_review_time(context, error);
}
