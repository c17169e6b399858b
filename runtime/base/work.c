#include "base/work.h"

#include "base/context.h"

enum { WORK_BETWEEN_REVIEWS = 1024 };

static void put_off_review(Work *work) {
    work->next_review = work->left > WORK_BETWEEN_REVIEWS ? work->left - WORK_BETWEEN_REVIEWS : 0;
}

void work_renew(Context *context) {
    context->work = (Work){.left = context->limits.most[LIMIT_WORK], .last_review = time(NULL), .began = -1};
    put_off_review(&context->work);
}

// Of this thread alone, so that a script is not charged for what is read ahead beside it.
static double processor_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Asking for processor time is slow, so it is done once a second, and a frame's first second may go
// uncounted. Unlike the clock on the wall, it stands still while the machine sleeps or is busy elsewhere.
static int64_t seconds_used(Work *work) {
    time_t now = time(NULL), before = work->last_review;
    work->last_review = now;
    if (now == before) return 0;
    if (work->began < 0) work->began = processor_seconds();
    return (int64_t)(processor_seconds() - work->began);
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
