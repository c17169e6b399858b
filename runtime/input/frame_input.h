// What the player is doing during one frame: all that a battle learns of keyboard, mouse and joysticks.
// It is plain integers, so that a replay holds it exactly. All zeroes is nothing down.
#pragma once

#include "input/keys.h"

enum {
    KEY_SET_WORDS = (KEY_COUNT + 63) / 64,
    AXIS_FULL = 100,    // an axis pushed all the way
    SCROLL_NOTCH = 100, // one click of the wheel
};

typedef struct KeySet {
    uint64_t words[KEY_SET_WORDS];
} KeySet;

typedef struct FrameInput {
    KeySet down;
    int16_t mouse_x, mouse_y;   // in screen space, and beyond it
    int16_t window_x, window_y; // the mouse in the same units, from the window's bottom-left corner
    int16_t scroll;             // during this frame; up is positive
    bool mouse_in_window;
    int8_t axes[AXIS_COUNT];
} FrameInput;

static inline bool key_set_has(const KeySet *set, Key key) {
    return set->words[(unsigned)key / 64] >> (unsigned)key % 64 & 1;
}

static inline void key_set_put(KeySet *set, Key key, bool present) {
    uint64_t *word = &set->words[(unsigned)key / 64], bit = (uint64_t)1 << (unsigned)key % 64;
    *word = present ? *word | bit : *word & ~bit;
}

static inline bool key_set_equal(const KeySet *a, const KeySet *b) {
    uint64_t difference = 0;
    for (int i = 0; i < KEY_SET_WORDS; i++) difference |= a->words[i] ^ b->words[i];
    return difference == 0;
}

// Holds down any key as its device would: the key of an axis pushes that axis all the way.
void frame_input_press(FrameInput *pressed, Key key);
// Holds down a button of one joystick, from 1, and with it that button of "any joystick".
void frame_input_press_button(FrameInput *pressed, int joystick, int button);
// Stores a position from -1 to 1, and presses or releases the axis's two keys to match.
void frame_input_set_axis(FrameInput *pressed, int axis, float position);
bool frame_input_equal(const FrameInput *a, const FrameInput *b);
