// Turns presses and releases, which come at any time, into one set of keys a step, losing no tap.
// Start from `KeyLatch latch = {0};`.
#pragma once

#include "input/frame_input.h"

typedef struct KeyLatch {
    KeySet held;     // at this moment
    KeySet pressed;  // and not yet reported
    KeySet reported; // as down, in the last step
} KeyLatch;

void key_latch_set(KeyLatch *latch, Key key, bool down);
// The key counts as up until it is pressed again.
void key_latch_forget(KeyLatch *latch, Key key);
KeySet key_latch_take(KeyLatch *latch);
