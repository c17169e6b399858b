#include "base/context.h"
#include "platform/os.h"
#include "platform/thread.h"
#include "support/test.h"

#include <time.h>

// Not clock(), which on Windows counts the wall's time.
static int64_t milliseconds_used(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void keep_busy(void *unused) {
    (void)unused;
    while (milliseconds_used() < 1500) continue;
}

TEST(a_frame_is_not_charged_for_the_time_of_other_threads) {
    Context *context = context_create(0);
    context->limits.most[LIMIT_TIME] = 1;
    work_renew(context);
    Thread *thread = thread_start(keep_busy, NULL);
    bool is_allowed = true;
    for (; !thread_is_done(thread); os_sleep(0.01)) is_allowed &= work_review(context, NULL);
    thread_join(thread);
    assert_true(is_allowed);
    context_destroy(context);
}

// Processor time, unlike the wall's, does not depend on what else the machine is doing.
TEST(a_frame_is_stopped_as_soon_as_its_time_is_used) {
    Context *context = context_create(0);
    context->limits.most[LIMIT_TIME] = 1;
    int64_t began = milliseconds_used();
    work_renew(context);
    while (work_review(context, NULL)) continue;
    assert_in_range(milliseconds_used() - began, 900, 1250);
    context_destroy(context);
}
