#include "platform/pacer.h"

#include <math.h>

#define STEP (1.0 / FRAMES_PER_SECOND)

// A 60 Hz screen wakes the loop about when a step is due, and noise decides on which side. So that this
// never turns into a run of no step, two steps, no step..., a step may run a little early, and a second
// runs only once it is half a step late. The difference is carried over, which keeps the rate exact.
#define EARLINESS (STEP / 8)

Pacer pacer_start(double now) {
    return (Pacer){now};
}

int pacer_take_steps(Pacer *pacer, double now) {
    double late = now - pacer->next_step;
    if (late < -EARLINESS) return 0;
    if (late > MOST_MISSED_STEPS * STEP) {
        pacer->next_step = now + STEP;
        return 1;
    }
    int steps = (int)fmax(1, round(late / STEP));
    pacer->next_step += steps * STEP;
    return steps;
}

int pacer_at_speed(int steps, int speed, float *owed) {
    float whole;
    *owed = modff(*owed + ldexpf((float)steps, speed), &whole);
    return (int)whole;
}

double pacer_time_left(const Pacer *pacer, double now) {
    return fmax(0, pacer->next_step - now);
}
