// The part of process.h that is the same on every system.
#include "platform/process.h"

bool process_poll(Process *process, Buffer *out) {
    while (process_wait(&process, 1, 0) == 0)
        if (!process_receive(process, out)) return false;
    return true;
}
