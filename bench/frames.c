// NOLINTNEXTLINE(bugprone-reserved-identifier): for RUSAGE_THREAD
#define _GNU_SOURCE

#include "frames.h"

#include "audio/output.h"
#include "base/containers.h"
#include "measure.h"
#include "platform/os.h"
#include "platform/pacer.h"
#include "render/software.h"
#include "scene/scene.h"

#include <sys/resource.h>

enum { MIXING_RATE = 44100, SAMPLES_IN_A_FRAME = MIXING_RATE / FRAMES_PER_SECOND };

// All that the window has, except the window.
typedef struct Booth {
    Output *output;
    SoftwareRenderer *renderer;
    DrawList list;
} Booth;

// Being made to give way to another program does not count.
static long count_waits(void) {
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) != 0) give_up("the system does not say when a thread waits");
    return usage.ru_nvcsw;
}

static double time_frame(Fixture *fixture, Booth *booth) {
    long waits = count_waits();
    double began = cpu_seconds(), began_on_clock = os_monotonic_seconds();
    fixture_step(fixture, 1);
    output_sync(booth->output);
    scene_draw(fixture->session->battle->scene, &booth->list);
    software_draw(booth->renderer, &booth->list, NULL);
    return count_waits() == waits ? cpu_seconds() - began : os_monotonic_seconds() - began_on_clock;
}

static void wait_for_step(Pacer *pacer) {
    do os_sleep(pacer_time_left(pacer, os_monotonic_seconds()));
    while (pacer_take_steps(pacer, os_monotonic_seconds()) == 0);
}

// Mixing is left out of the times, because OpenAL has a thread for it.
static double *play(Fixture *fixture, Booth *booth, int frames, Pace pace) {
    double *times = NULL;
    Pacer pacer = pacer_start(os_monotonic_seconds());
    for (int frame = 0; frame < frames && !session_is_over(fixture->session); frame++) {
        if (pace == REAL_TIME) wait_for_step(&pacer);
        arrput(times, time_frame(fixture, booth));
        float levels[2 * SAMPLES_IN_A_FRAME];
        output_render(booth->output, levels, SAMPLES_IN_A_FRAME);
    }
    return times;
}

// The battle is opened last, as in the window, so that the prefetcher has no more of a start than it has
// there.
double *time_frames(Launch launch, int frames, Pace pace, int *flushes) {
    Booth booth = {.output = output_create_loopback(MIXING_RATE), .renderer = software_create()};
    if (!booth.output) give_up("OpenAL cannot mix into memory");
    launch.setup.prefetcher = prefetcher_create(&launch.setup.start.limits);
    Fixture fixture = fixture_open(launch);
    if (flushes) fixture_count_flushes(&fixture, flushes);
    output_attach(booth.output, fixture.session->battle->audio);
    double *times = play(&fixture, &booth, frames, pace);
    draw_list_free(&booth.list);
    software_destroy(booth.renderer);
    output_destroy(booth.output);
    fixture_close(&fixture);
    prefetcher_destroy(launch.setup.prefetcher);
    return times;
}
