#include "platform/interrupt.h"

#include "base/memory.h"

#include <signal.h>

#ifdef SIGHUP // the terminal was closed
static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
#else
static const int signals[] = {SIGINT, SIGTERM};
#endif
static volatile sig_atomic_t pending;

static void note(int number) {
    pending = number;
    signal(number, SIG_DFL);
}

// A signal that is ignored, as it is for a script's background job, stays so.
static void handle_all(void (*handler)(int)) {
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], handler) == SIG_IGN) signal(signals[i], SIG_IGN);
}

void interrupt_defer(void) {
    handle_all(note);
}

bool interrupt_is_pending(void) {
    return pending != 0;
}

void interrupt_resume(void) {
    handle_all(SIG_DFL);
    if (pending) raise(pending);
}
