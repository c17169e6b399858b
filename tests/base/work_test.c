#include "base/context.h"
#include "platform/os.h"
#include "platform/thread.h"
#include "support/test.h"

#include <time.h>

static void keep_busy(void *unused) {
    (void)unused;
    for (clock_t began = clock(); clock() - began < 3 * CLOCKS_PER_SEC / 2;) continue;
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
    clock_t began = clock();
    work_renew(context);
    while (work_review(context, NULL)) continue;
    assert_in_range(clock() - began, CLOCKS_PER_SEC * 9 / 10, CLOCKS_PER_SEC * 5 / 4);
    context_destroy(context);
}
