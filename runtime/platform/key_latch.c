#include "platform/key_latch.h"

void key_latch_set(KeyLatch *latch, Key key, bool down) {
    key_set_put(&latch->held, key, down);
    if (down) key_set_put(&latch->pressed, key, true);
}

void key_latch_forget(KeyLatch *latch, Key key) {
    key_set_put(&latch->held, key, false);
    key_set_put(&latch->pressed, key, false);
}

KeySet key_latch_take(KeyLatch *latch) {
    for (int i = 0; i < KEY_SET_WORDS; i++) {
        // A key that came up and went down again between two steps would look held. It is reported as up,
        // and its press waits for the next step.
        uint64_t postponed = latch->pressed.words[i] & latch->reported.words[i];
        latch->reported.words[i] = (latch->held.words[i] | latch->pressed.words[i]) & ~postponed;
        latch->pressed.words[i] = postponed;
    }
    return latch->reported;
}
