// The slowest frames of a battle.
#include "base/containers.h"
#include "benchmarks.h"
#include "frames.h"
#include "measure.h"

static void add_hitches(const char *work, Rig rig, int frames) {
    double *times = NULL;
    time_frames(&rig, frames, true, &times);
    if (arrlen(times) < frames) give_up("%s: the battle ended", work);
    char *usual = mem_format("%s: 99th percentile", work), *worst = mem_format("%s: worst", work);
    table_add(usual, result_of(percentile(times, 0.99), FRAME_SECONDS), at_most(1));
    table_add(worst, result_of(percentile(times, 1), FRAME_SECONDS), at_most(1));
    free(usual);
    free(worst);
    arrfree(times);
    rig_close(&rig);
}

void bench_hitches(void) {
    enum { BACKDROPS = 5 };
    table_begin("One frame, drawn", "1/60 s", SECONDS);
    add_hitches("The example", rig_open(rig_endless_example()), 60 * FRAMES_PER_SECOND);
    add_hitches("2,000 bullets", rig_open_wave("swarm", 2000), 20 * FRAMES_PER_SECOND);
    for (int i = 1; i <= BACKDROPS; i++) write_backdrop(i, SCREEN_WIDTH, SCREEN_HEIGHT);
    add_hitches("New 640×480 images", rig_open_wave("slides", BACKDROPS), FRAMES_PER_SECOND);
    write_backdrop(1, 1920, 1080);
    add_hitches("A new 1920×1080 image", rig_open_wave("slides", 1), 2 * FRAMES_PER_SECOND);
}
