// Turns a clock into 60 steps a second, whatever the screen's refresh rate. Times are in seconds.
//
//     Pacer pacer = pacer_start(now);
//     loop: window_wait(window, pacer_time_left(&pacer, now));
//           for (int steps = pacer_take_steps(&pacer, now); steps > 0; steps--) ...
#pragma once

#include "base/context.h"

enum { MOST_MISSED_STEPS = 15 }; // a longer stall is dropped, not made up

typedef struct Pacer {
    double next_step; // when it is due
} Pacer;

// The first step is due at once. Start anew after a pause.
Pacer pacer_start(double now);
// How many steps to run before the next picture; 0 if it is too early.
int pacer_take_steps(Pacer *pacer, double now);
// The same steps at a speed, which is a power of two: -1 is half. `owed` carries a fraction between calls.
int pacer_at_speed(int steps, int speed, float *owed);
// Until the next step is due; never negative.
double pacer_time_left(const Pacer *pacer, double now);
