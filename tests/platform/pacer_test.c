#include "platform/pacer.h"

#include "base/random.h"
#include "support/test.h"

#define STEP (1.0 / FRAMES_PER_SECOND)

typedef struct StepCounts {
    int steps, uneven_frames; // frames with other than one step
} StepCounts;

// A minute of a loop that a screen wakes, up to half a millisecond early or late.
static StepCounts run_on_screen(double refresh_rate, double phase) {
    Random random = {0};
    Pacer pacer = pacer_start(0);
    StepCounts counts = {0};
    for (int frame = 0; frame < 60 * refresh_rate; frame++) {
        int steps =
            pacer_take_steps(&pacer, phase + frame / refresh_rate + random_between(&random, -5e-4F, 5e-4F));
        counts.steps += steps;
        counts.uneven_frames += steps != 1;
    }
    return counts;
}

TEST(a_minute_is_3600_steps_at_any_refresh_rate) {
    const double rates[] = {24, 30, 50, 59.94, 60, 75, 120, 144, 240, 6000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        assert_in_range(run_on_screen(rates[i], 0).steps, 3597, 3601);
}

TEST(a_60_hz_screen_settles_on_one_step_a_frame_whatever_its_phase) {
    for (int i = -100; i <= 100; i++) assert_in_range(run_on_screen(60, i * STEP / 50).uneven_frames, 0, 2);
}

TEST(a_screen_that_is_slightly_slow_makes_up_each_step_once) {
    assert_in_range(run_on_screen(59.94, 0).uneven_frames, 3, 4);
}

TEST(a_short_stall_is_made_up_and_a_long_one_dropped) {
    Pacer pacer = pacer_start(100);
    assert_int_equal(pacer_take_steps(&pacer, 100), 1);
    assert_int_equal(pacer_take_steps(&pacer, 100 + 11 * STEP), 10);
    assert_int_equal(pacer_take_steps(&pacer, 100 + 11 * STEP), 1);
    assert_int_equal(pacer_take_steps(&pacer, 100 + 11 * STEP), 0);

    assert_int_equal(pacer_take_steps(&pacer, 105), 1);
    assert_int_equal(pacer_take_steps(&pacer, 105), 0);
    assert_near(pacer_time_left(&pacer, 105), STEP);
    assert_near(pacer_time_left(&pacer, 106), 0);
}

static int steps_in_a_minute_at(int speed) {
    Pacer pacer = pacer_start(0);
    float owed = 0;
    int steps = 0;
    for (int frame = 0; frame < 3600; frame++)
        steps += pacer_at_speed(pacer_take_steps(&pacer, frame * STEP), speed, &owed);
    return steps;
}

TEST(each_speed_doubles_the_steps_of_the_one_below) {
    assert_int_equal(steps_in_a_minute_at(-3), 450);
    assert_int_equal(steps_in_a_minute_at(0), 3600);
    assert_int_equal(steps_in_a_minute_at(1), 7200);
    assert_int_equal(steps_in_a_minute_at(4), 57600);
}
