#include "base/context.h"
#include "platform/os.h"
#include "platform/thread.h"
#include "support/test.h"

// The time limit may leave a frame's first second uncounted, and is looked at once a second.
static void keep_busy(void *unused) {
    (void)unused;
    for (clock_t began = clock(); clock() - began < 3 * CLOCKS_PER_SEC;) continue;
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
